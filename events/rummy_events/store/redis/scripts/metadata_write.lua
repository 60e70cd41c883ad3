-- Write one key of a stream's metadata. Returns 0 if the stream is not in Redis, or the key has
-- changed.
-- KEYS: the stream, the key.
-- ARGV: the key's digest as it was read or '', then commands as in commands.lua.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if ARGV[1] ~= '' and digest(2) ~= ARGV[1] then return 0 end
run_commands(2)
return 1
