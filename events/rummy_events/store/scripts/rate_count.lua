-- Add one to each count. ARGV: for each key, the most that it may reach and the seconds it lasts.
-- Returns nothing, or which count is over (from 1) and the seconds that it has left.
for i, key in ipairs(KEYS) do
  local count = redis.call('INCR', key)
  -- A count that lasts longer than it should began before the clock was put back.
  redis.call('EXPIRE', key, ARGV[2 * i], 'LT')
  if count > tonumber(ARGV[2 * i - 1]) then return {i, redis.call('TTL', key)} end
end
