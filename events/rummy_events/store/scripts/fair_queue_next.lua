-- Take the first game from the line. KEYS: as in fair_queue_join.lua.
local game, place = unpack(redis.call('ZPOPMIN', KEYS[1]))
if not game then return false end
-- Those who join from now on go behind all who have this place.
redis.call('SET', KEYS[3], place + 0.001)
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', place)
return game
