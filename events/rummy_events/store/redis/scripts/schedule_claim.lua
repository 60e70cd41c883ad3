-- Return the streams that are due, and postpone them so that no other caller takes them meanwhile.
-- KEYS: the schedule's due and expected keys.
-- ARGV: the time now, the time to postpone them to, the most streams to return.
local streams = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, stream in ipairs(streams) do redis.call('ZADD', KEYS[1], ARGV[2], stream) end
return streams
