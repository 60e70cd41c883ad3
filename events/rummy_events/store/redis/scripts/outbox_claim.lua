-- Lease the outboxes that are due, and return their apps. If the holder dies, each is due again.
-- KEYS: the schedule of outboxes.
-- ARGV: the time now, the id of the lease, its length in seconds.
local now, seconds, apps = tonumber(ARGV[1]), tonumber(ARGV[3]), {}
if redis.call('EXISTS', PAUSED) == 1 then return apps end
for _, app in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE')) do
  local is_leased = redis.call('SET', outbox(app, 'lease'), ARGV[2], 'NX', 'EX', seconds)
  if is_leased then apps[#apps + 1] = app end
  redis.call('ZADD', KEYS[1], now + (is_leased and seconds or 1), app)
end
return apps
