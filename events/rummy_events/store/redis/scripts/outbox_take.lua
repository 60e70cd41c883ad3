-- Renew the lease on an outbox, and return its first new entries and its first due retries.
-- Returns nil if the lease is lost. Entries stay in the outbox until they are settled.
-- KEYS: the app's needs.
-- ARGV: the app, the id of the lease, its length in seconds, the time now, the most new entries to
--       return, the most retries.
local app, seconds, now = ARGV[1], tonumber(ARGV[3]), ARGV[4]
local lease = outbox(app, 'lease')
if redis.call('GET', lease) ~= ARGV[2] then return nil end
-- Each write is synced to disk, so the lease is renewed only once a second.
if redis.call('PTTL', lease) < (seconds - 1) * 1000 then
  redis.call('EXPIRE', lease, seconds)
  redis.call('ZADD', SCHEDULE, now + seconds, app)
end

local copied_to = redis.call('HGET', webhook(app), 'copied_to')
if copied_to then
  local needs = redis.call('ZRANGE', KEYS[1], '(' .. copied_to, '+inf', 'BYSCORE', 'LIMIT', 0, 200, 'WITHSCORES')
  for i = 1, #needs, 2 do add_entry(app, needs[i], needs[i + 1], true) end
  if #needs > 0 then
    redis.call('HSET', webhook(app), 'copied_to', needs[#needs])
  else
    redis.call('HDEL', webhook(app), 'copied_to')
  end
end

-- Each entry comes with its score in `waiting`, and the time of its first failure or ''.
local function first(part, up_to, most)
  local found = redis.call('ZRANGE', outbox(app, part), '-inf', up_to, 'BYSCORE', 'LIMIT', 0, most)
  for i, entry in ipairs(found) do
    local failed_at = redis.call('HGET', outbox(app, 'failed'), entry)
    found[i] = {entry, redis.call('ZSCORE', outbox(app, 'waiting'), entry), failed_at or ''}
  end
  return found
end
return {first('new', '+inf', ARGV[5]), first('retries', now, ARGV[6])}
