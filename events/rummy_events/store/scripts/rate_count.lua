-- Add ARGV[1] to a count that lasts ARGV[2] seconds. Returns it, and the seconds that it has left.
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2], 'NX')
return {count, redis.call('TTL', KEYS[1])}
