-- Note that moves can be taken now (ARGV[1], in seconds), unless ARGV[1] is empty. A silence of
-- more than ARGV[2] seconds before it was an outage. Returns the last beat, and the latest outages.
-- KEYS: the beat, the outages.
local now, last = tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[1]))
-- Every API process beats, and one write of them is enough.
if now and not (last and math.abs(now - last) < 0.25) then
  if not last or now - last > tonumber(ARGV[2]) then
    redis.call('RPUSH', KEYS[2], string.format('%.3f %.3f', last or now, now))
    redis.call('LTRIM', KEYS[2], -100, -1)
  end
  redis.call('SET', KEYS[1], ARGV[1])
end
return {redis.call('GET', KEYS[1]) or '0', table.concat(redis.call('LRANGE', KEYS[2], 0, -1), ',')}
