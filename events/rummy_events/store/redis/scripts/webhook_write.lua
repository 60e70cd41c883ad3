-- Change a webhook, if its settings are still as the caller read them. Returns 1 if they were.
-- KEYS: the webhook.
-- ARGV: the app; the settings as read, or '' for none; 'set', 'turn off' or 'remove'; the new
--       settings; a salt for the ids of its deliveries.
local app, action = ARGV[1], ARGV[3]
if (redis.call('HGET', KEYS[1], 'settings') or '') ~= ARGV[2] then return 0 end

if action == 'set' then
  redis.call('HSET', KEYS[1], 'settings', ARGV[4])
  redis.call('HSETNX', KEYS[1], 'salt', ARGV[5])
  -- The needs that the feed has already are copied by a worker, a page at a time.
  if redis.call('HSETNX', KEYS[1], 'on', 1) == 1 then redis.call('HSET', KEYS[1], 'copied_to', 0) end
  wake(app)
  return 1
end

if action == 'remove' then redis.call('DEL', KEYS[1]) else redis.call('HDEL', KEYS[1], 'on', 'copied_to') end
for _, part in ipairs({'waiting', 'new', 'retries', 'failed'}) do redis.call('UNLINK', outbox(app, part)) end
redis.call('ZREM', SCHEDULE, app)
return 1
