-- Keep a game in Redis for ARGV[1] seconds. Returns 0 if it is not there.
-- KEYS: the stream, the key that holds it here.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('SET', KEYS[2], 1, 'EX', ARGV[1])
return 1
