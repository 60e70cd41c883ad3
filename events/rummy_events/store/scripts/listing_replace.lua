-- Replace a game's listing and move it between shelves. Returns 0 if the listing has changed.
-- KEYS: the listings, the shelves to leave, then the shelves to join.
local game, place, old, new, leaving = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
if (redis.call('HGET', KEYS[1], game) or '') ~= old then return 0 end
redis.call('HSET', KEYS[1], game, new)
for i = 2, 1 + leaving do redis.call('ZREM', KEYS[i], place) end
for i = 2 + leaving, #KEYS do redis.call('ZADD', KEYS[i], 0, place) end
return 1
