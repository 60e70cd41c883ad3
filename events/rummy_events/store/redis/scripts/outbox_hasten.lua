-- Make a page of an outbox's retries due now. Returns how many it changed.
-- KEYS: the outbox's retries.
-- ARGV: the app, the time now, the size of a page.
local entries = redis.call('ZRANGE', KEYS[1], '+inf', '(' .. ARGV[2], 'BYSCORE', 'REV', 'LIMIT', 0, ARGV[3])
for _, entry in ipairs(entries) do redis.call('ZADD', KEYS[1], ARGV[2], entry) end
redis.call('ZADD', SCHEDULE, 'XX', 'LT', ARGV[2], ARGV[1])
return #entries
