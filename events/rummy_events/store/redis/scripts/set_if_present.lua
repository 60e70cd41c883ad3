-- Set a hash's field, but never bring an expired hash back as a key that does not expire.
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
