-- Delete a dispute's stream if it still has ARGV[1] entries.
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
return redis.call('DEL', KEYS[1])
