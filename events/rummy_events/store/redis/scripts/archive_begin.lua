-- Begin an attempt to archive a stream, which cancels any earlier attempt.
-- KEYS: the key with the token of the latest attempt, then the stream's metadata.
-- ARGV: this attempt's token.
-- Returns the digest of the metadata.
redis.call('SET', KEYS[1], ARGV[1], 'EX', 600)
return digest(2)
