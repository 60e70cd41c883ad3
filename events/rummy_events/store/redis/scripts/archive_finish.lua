-- Replace a stream in Redis with a mark that names its archived copy. Returns 1 if it did.
-- KEYS: the stream, the mark, the key that holds a returned stream in Redis, the key with the
--       token of the latest archiving attempt, then the stream's metadata.
-- ARGV: the seq and hash at which the stream must end, the digest of its metadata, the mark, the
--       mark's lifetime in seconds or 0, this attempt's token.
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not head or head[1] ~= ARGV[1] .. '-0' or hash_of(head) ~= ARGV[2] then return 0 end
if redis.call('EXISTS', KEYS[3]) == 1 or redis.call('GET', KEYS[4]) ~= ARGV[6] then return 0 end
if select(2, last_written(KEYS[1])) or digest(5) ~= ARGV[3] then return 0 end
redis.call('SET', KEYS[2], ARGV[4])
if ARGV[5] ~= '0' then redis.call('EXPIRE', KEYS[2], ARGV[5]) end
redis.call('UNLINK', KEYS[1], unpack(KEYS, 4))
return 1
