-- A stream's entries from ARGV[1] on; none if there is any sign of damage before them.
local tail = redis.call('XRANGE', KEYS[1], ARGV[1], '+')
local head, written, is_suspect = ARGV[1] - 1 + #tail, last_written(KEYS[1])
return redis.call('XLEN', KEYS[1]) == head and written == head and not is_suspect and tail or {}
