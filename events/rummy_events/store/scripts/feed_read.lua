-- KEYS: a reader's needs, news and presence, and the newest place of any notice.
-- ARGV: the place after which to read needs; that for news, or '' for none; how many of each at
--       most; the time.
-- Only somebody who has lately asked for a match has a presence to keep up.
redis.call('SET', KEYS[3], ARGV[4], 'XX', 'KEEPTTL')
return {
  redis.call('GET', KEYS[4]) or '0',
  redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[3], 'WITHSCORES'),
  ARGV[2] == '' and {} or redis.call('XRANGE', KEYS[2], ARGV[2] .. '-1', '+', 'COUNT', ARGV[3]),
}
