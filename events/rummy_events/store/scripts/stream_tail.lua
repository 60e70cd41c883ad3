-- A stream's entries from ARGV[1] on; none if there is any sign of damage before them.
-- KEYS: the stream, and the key that marks it as suspect.
local tail = redis.call('XRANGE', KEYS[1], ARGV[1], '+')
local head = ARGV[1] - 1 + #tail
local whole = redis.call('XLEN', KEYS[1]) == head and last_written(KEYS[1]) == head
return whole and redis.call('EXISTS', KEYS[2]) == 0 and tail or {}
