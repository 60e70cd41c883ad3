-- Add one to each rate limit's count.
-- ARGV: for each key, its limit and its lifetime in seconds.
-- Returns nothing, or the index (from 1) of the first count over its limit and its seconds left.
for i, key in ipairs(KEYS) do
  local count = redis.call('INCR', key)
  -- A count that lasts longer than it should began before the clock was put back.
  redis.call('EXPIRE', key, ARGV[2 * i], 'LT')
  if count > tonumber(ARGV[2 * i - 1]) then return {i, redis.call('TTL', key)} end
end
