-- Write one more piece of a key that is on its way back from the archive.
-- KEYS: the temporary key. ARGV: its seconds, then commands, each after its number of words.
run_commands(2)
redis.call('EXPIRE', KEYS[1], ARGV[1])
