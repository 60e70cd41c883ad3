-- Take the first game from the queue. KEYS: as in fair_queue_join.lua.
local game, place = unpack(redis.call('ZPOPMIN', KEYS[1]))
if not game then return false end
-- Games that join from now on go behind all the games that have this place.
redis.call('SET', KEYS[3], place + 0.001)
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', place)
return game
