-- Append all of one request's events to a stream, or none.
-- KEYS: the stream, its hash of idempotency keys if there is a key, and for a new stream its
--       archive mark and its labels.
-- ARGV: the stream's id, expected seq, expected head hash, key name ('' for none), the note to
--       store under the key, its lifetime in seconds, a new stream's labels, then six values for
--       each entry.
-- Returns 1 if appended, 0 if the stream has moved on or may be damaged, 2 if it is not in Redis,
-- or the note kept under a repeated key.
local stream, keys = KEYS[1], KEYS[2]
local id, seq, head_hash, key, note, lifetime, labels = unpack(ARGV, 1, 7)
seq = tonumber(seq)

if key ~= '' then
  local kept = redis.call('HGET', keys, key)
  if kept then return kept end
end

-- The hash is compared too: after a restore, one seq can stand for two histories.
local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if head then
  if head[1] ~= seq .. '-0' or hash_of(head) ~= head_hash then return 0 end
  local written, is_suspect = last_written(stream)
  if written ~= seq or is_suspect or redis.call('XLEN', stream) ~= seq then return 0 end
elseif seq ~= 0 or redis.call('EXISTS', KEYS[#KEYS - 1]) == 1 then
  return 2
else
  redis.call('SET', KEYS[#KEYS], labels)
end

-- Every entry has the same fields, so Redis stores their names once for many entries.
for i = 8, #ARGV, 6 do
  seq = seq + 1
  redis.call('XADD', stream, seq .. '-0', 'type', ARGV[i], 'data', ARGV[i + 1],
    'private', ARGV[i + 2], 'at', ARGV[i + 3], 'last', ARGV[i + 4], 'hash', ARGV[i + 5])
end
if key ~= '' then
  redis.call('HSET', keys, key, note)
  redis.call('EXPIRE', keys, lifetime)
end
-- A script is not rolled back, so nothing after the writes may fail it.
redis.pcall('PUBLISH', 'games', id .. ' ' .. seq)
return 1
