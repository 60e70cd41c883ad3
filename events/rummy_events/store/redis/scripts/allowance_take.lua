-- Take a cost from every allowance, or from none.
-- KEYS: the allowances. Each holds the time at which it will be full again.
-- ARGV: 1 to take the cost even on credit, then each key's period and cost in milliseconds.
-- Returns the milliseconds until all could pay.
local clock = redis.call('TIME')
local now, wait, whole_at = clock[1] * 1000 + clock[2] / 1000, 0, {}
for i, key in ipairs(KEYS) do
  local period, was = tonumber(ARGV[2 * i]), tonumber(redis.call('GET', key) or 0)
  -- A time this far ahead was written before the clock was put back.
  if was < now or was > now + 2 * period then was = now end
  -- Cap a debt at one allowance, or the check above would take it for a clock change and forgive
  -- it.
  whole_at[i] = math.min(was + ARGV[2 * i + 1], now + 2 * period - 1)
  wait = math.max(wait, whole_at[i] - now - period)
end
if wait == 0 or ARGV[1] == '1' then
  for i, key in ipairs(KEYS) do
    local left = math.max(1, math.ceil(whole_at[i] - now))
    redis.call('SET', key, string.format('%.3f', whole_at[i]), 'PX', left)
  end
end
return math.ceil(wait)
