-- Read a page of a feed. Returns the newest place of any notice, the needs, and the news.
-- KEYS: a reader's needs, news and presence, and the newest place of any notice.
-- ARGV: the place after which to read needs, the same for news or '' to read none, the most to read
--       of each, the time.
-- The presence key is refreshed only if it exists, which means that the reader lately asked for a
-- match.
redis.call('SET', KEYS[3], ARGV[4], 'XX', 'KEEPTTL')
return {
  redis.call('GET', KEYS[4]) or '0',
  redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[3], 'WITHSCORES'),
  ARGV[2] == '' and {} or redis.call('XRANGE', KEYS[2], ARGV[2] .. '-1', '+', 'COUNT', ARGV[3]),
}
