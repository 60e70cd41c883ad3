-- Store a replay's request (ARGV[1]) and upload (ARGV[2]) for ARGV[3] seconds, unless it exists.
if redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call('HSET', KEYS[1], 'request', ARGV[1], 'upload', ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
