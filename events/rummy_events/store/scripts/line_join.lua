-- Put a game in the line, unless it is there. Returns 1 if it was not.
-- KEYS: the games by their place, each owner's next place, the place being served.
-- ARGV: the game, its owner, how far this moves the owner back.
if redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
local place = math.max(redis.call('GET', KEYS[3]) or 0, redis.call('ZSCORE', KEYS[2], ARGV[2]) or 0)
redis.call('ZADD', KEYS[1], place, ARGV[1])
redis.call('ZADD', KEYS[2], place + ARGV[3], ARGV[2])
return 1
