-- Return the games that are due, and put off their next look.
-- KEYS: the schedule's due and expected keys.
-- ARGV: now, the next look, how many at most.
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
