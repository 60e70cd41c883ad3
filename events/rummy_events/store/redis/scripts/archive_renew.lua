-- Give an archived stream a new mark, unless it has moved or changed since the old one was read.
-- KEYS: the stream, the mark. ARGV: the old mark or '', the new mark, its lifetime in seconds or 0.
if redis.call('EXISTS', KEYS[1]) == 1 or (redis.call('GET', KEYS[2]) or '') ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[2], ARGV[2])
if ARGV[3] ~= '0' then redis.call('EXPIRE', KEYS[2], ARGV[3]) end
return 1
