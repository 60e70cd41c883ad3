-- Record how some attempts went.
-- KEYS: the webhook.
-- ARGV: the app; the salt of the webhook that they went to; the time now; the time of the last
--       delivery among them, or ''; the last error, or ''; then each entry, followed by the time of
--       its next attempt or by '' if it needs none.
local app = ARGV[1]
if not is_on(app) or redis.call('HGET', KEYS[1], 'salt') ~= ARGV[2] then return end
if ARGV[4] ~= '' then redis.call('HSET', KEYS[1], 'delivered_at', ARGV[4]) end
if ARGV[5] ~= '' then redis.call('HSET', KEYS[1], 'error', ARGV[5]) end
for i = 6, #ARGV, 2 do
  local entry, retry_at = ARGV[i], ARGV[i + 1]
  if retry_at == '' then
    remove_entry(app, entry)
  -- A need may have been met while its delivery was failing.
  elseif redis.call('ZSCORE', outbox(app, 'waiting'), entry) then
    redis.call('ZREM', outbox(app, 'new'), entry)
    redis.call('ZADD', outbox(app, 'retries'), retry_at, entry)
    redis.call('HSETNX', outbox(app, 'failed'), entry, ARGV[3])
  end
end
