-- Give up the lease on an outbox, and schedule whatever is left in it.
-- KEYS: the schedule of outboxes.
-- ARGV: the app, the id of the lease.
local app = ARGV[1]
if redis.call('GET', outbox(app, 'lease')) ~= ARGV[2] then return end
redis.call('DEL', outbox(app, 'lease'))
local due = redis.call('ZRANGE', outbox(app, 'retries'), 0, 0, 'WITHSCORES')[2]
if redis.call('EXISTS', outbox(app, 'new')) == 1 or redis.call('HEXISTS', webhook(app), 'copied_to') == 1 then
  due = 0
end
if due then redis.call('ZADD', KEYS[1], due, app) else redis.call('ZREM', KEYS[1], app) end
