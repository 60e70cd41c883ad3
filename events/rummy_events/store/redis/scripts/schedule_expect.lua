-- Put a stream on the schedule, and keep it there until event `seq` is seen or `expiry` passes.
-- KEYS: the schedule's due and expected keys.
local stream, seq, due, expiry = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local expected = tonumber(string.match(redis.call('HGET', KEYS[2], stream) or '0', '^%d+'))
redis.call('ZADD', KEYS[1], 'LT', due, stream)
if seq >= expected then redis.call('HSET', KEYS[2], stream, seq .. ' ' .. expiry) end
