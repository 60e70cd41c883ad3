-- Record a heartbeat, which says that moves can be taken now.
-- KEYS: the last beat, the outages, the clock setbacks.
-- ARGV: the time in seconds, or '' only to read; the longest gap between beats that is no outage;
--       how far ahead the last beat may be before the clock counts as put back.
-- Returns the last beat, and the latest outages and setbacks.
local function note(list, first, second)
  redis.call('RPUSH', list, string.format('%.3f %.3f', first, second))
  redis.call('LTRIM', list, -100, -1)
end
local function listed(list) return redis.call('LRANGE', list, 0, -1) end

local now, last = tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[1]))
-- Every API process beats, so skip the write if another has just made one.
if now and not (last and math.abs(now - last) < 0.25) then
  if not last or now - last > tonumber(ARGV[2]) then
    note(KEYS[2], last or now, now)
  elseif last - now > tonumber(ARGV[3]) then
    local outages = listed(KEYS[2])
    redis.call('DEL', KEYS[2])
    for _, outage in ipairs(outages) do
      local down, up = string.match(outage, '(.+) (.+)')
      if tonumber(down) < now then note(KEYS[2], down, math.min(up, now)) end
    end
    note(KEYS[2], now, now)
    note(KEYS[3], now, last - now)
  end
  redis.call('SET', KEYS[1], ARGV[1])
end
local beat = redis.call('GET', KEYS[1]) or '0'
return {beat, table.concat(listed(KEYS[2]), ','), table.concat(listed(KEYS[3]), ',')}
