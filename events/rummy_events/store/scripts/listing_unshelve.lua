-- Take a game off a shelf, unless its listing has changed.
-- KEYS: the listings, the shelf. ARGV: the game, its place, the listing that was read.
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') == ARGV[3] then
  redis.call('ZREM', KEYS[2], ARGV[2])
end
