-- Bring a game back from the archive, unless it has moved since its mark was read.
-- KEYS: the stream, the mark, the key that holds it here.
-- ARGV: the mark or '', the seconds to hold it, then commands, each after its number of words.
if redis.call('EXISTS', KEYS[1]) == 1 or (redis.call('GET', KEYS[2]) or '') ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[3], 1, 'EX', ARGV[2])
run_commands(3)
redis.call('DEL', KEYS[2])
return 1
