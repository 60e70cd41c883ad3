-- Set KEYS[1] to ARGV[2] if it is still ARGV[1], which is empty for a key that does not exist.
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
return 1
