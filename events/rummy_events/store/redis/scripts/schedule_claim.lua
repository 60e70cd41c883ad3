-- Return the games that are due, and postpone them so that no other caller takes them meanwhile.
-- KEYS: the schedule's due and expected keys.
-- ARGV: the time now, the time to postpone them to, the most games to return.
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
