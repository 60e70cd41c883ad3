-- Store a replay's request (ARGV[1]) for ARGV[2] seconds. Returns 0 if there is one already.
if redis.call('HSETNX', KEYS[1], 'request', ARGV[1]) == 0 then return 0 end
return redis.call('EXPIRE', KEYS[1], ARGV[2])
