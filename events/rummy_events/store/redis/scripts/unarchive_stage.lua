-- Write one more piece of a key that is on its way back from the archive.
-- KEYS: the temporary key. ARGV: its lifetime in seconds, then commands as in commands.lua.
run_commands(2)
redis.call('EXPIRE', KEYS[1], ARGV[1])
