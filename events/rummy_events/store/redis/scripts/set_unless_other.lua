-- Set KEYS[1] to ARGV[1], unless KEYS[2] exists. Returns 1 if it did.
if redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
redis.call('SET', KEYS[1], ARGV[1])
return 1
