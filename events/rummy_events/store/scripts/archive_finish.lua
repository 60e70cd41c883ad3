-- Replace a game with a mark that says which copy in the archive is its head. Returns 1 if it did.
-- KEYS: the stream, the mark, the key that holds it here, the one that says whose move it is, its
--       metadata.
-- ARGV: the copy's seq, its hash, the digest of its metadata, the mark, the mark's seconds or 0,
--       the move's token.
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not head or head[1] ~= ARGV[1] .. '-0' or head[2][12] ~= ARGV[2] then return 0 end
if redis.call('EXISTS', KEYS[3]) == 1 or redis.call('GET', KEYS[4]) ~= ARGV[6] then return 0 end
if select(2, last_written(KEYS[1])) or digest(5) ~= ARGV[3] then return 0 end
redis.call('SET', KEYS[2], ARGV[4])
if ARGV[5] ~= '0' then redis.call('EXPIRE', KEYS[2], ARGV[5]) end
redis.call('UNLINK', KEYS[1], unpack(KEYS, 4))
return 1
