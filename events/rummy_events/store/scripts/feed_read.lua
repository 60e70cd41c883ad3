-- KEYS: a reader's needs, news and presence, and the newest place of any notice.
-- ARGV: the place after which to read needs; that for news, or '' for none; how many of each at
--       most; for how many seconds reading counts as being present.
redis.call('EXPIRE', KEYS[3], ARGV[4])
return {
  redis.call('GET', KEYS[4]) or '0',
  redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[3], 'WITHSCORES'),
  ARGV[2] == '' and {} or redis.call('XRANGE', KEYS[2], ARGV[2] .. '-1', '+', 'COUNT', ARGV[3]),
}
