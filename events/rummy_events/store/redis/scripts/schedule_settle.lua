-- Set when a stream is next due, or drop it. Does nothing while a later event than `seen` is
-- expected.
-- KEYS: the schedule's due and expected keys.
local stream, seen, due, now = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local expected, expiry = string.match(redis.call('HGET', KEYS[2], stream) or '0 0', '(%d+) (.+)')
if seen < tonumber(expected) and now < tonumber(expiry) then return end
if due == '' then
  redis.call('ZREM', KEYS[1], stream)
  redis.call('HDEL', KEYS[2], stream)
else
  redis.call('ZADD', KEYS[1], due, stream)
end
