-- Begin a game's move to the archive, and void any other that has begun.
-- KEYS: the key that says whose move it is, then the game's metadata. ARGV: a token for this one.
redis.call('SET', KEYS[1], ARGV[1], 'EX', 600)
return digest(2)
