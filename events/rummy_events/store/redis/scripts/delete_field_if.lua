-- Delete field ARGV[1] of the hash in KEYS[1], if its value is still ARGV[2].
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[1], ARGV[1]) end
