-- Bring a stream back from the archive, unless it has moved or changed since its mark was read.
-- KEYS: the stream, the mark, the key that holds a returned stream in Redis, the temporary keys of
--       its stream and of its idempotency keys.
-- ARGV: the mark or '', the seconds to hold it, the length of each temporary key, then commands as
--       in commands.lua.
-- Returns 1 if it did, 0 if the mark is out of date, or -1 if a temporary key has lost a piece.
if redis.call('EXISTS', KEYS[1]) == 1 or (redis.call('GET', KEYS[2]) or '') ~= ARGV[1] then
  return 0
end
local events, requests = redis.call('XLEN', KEYS[4]), redis.call('HLEN', KEYS[5])
if events ~= tonumber(ARGV[3]) or requests ~= tonumber(ARGV[4]) then return -1 end
redis.call('SET', KEYS[3], 1, 'EX', ARGV[2])
run_commands(5)
redis.call('DEL', KEYS[2])
return 1
