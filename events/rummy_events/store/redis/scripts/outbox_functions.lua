-- An app's outbox holds the notices that its webhook has yet to deliver. An entry is a need's
-- notice, or for news "PLACE VERSION NOTICE". The parts of an outbox are:
--   waiting  every entry, scored by its place. A need's score is negated, so that the oldest need
--            and the oldest news can each be found without a scan.
--   new      the entries that have not failed, scored by their place.
--   retries  the others, scored by the time of their next attempt.
--   failed   a hash with the time of each retry's first failure.
--   lease    the id of the worker's task that is delivering them.
-- All these keys share the hash tag {feed}, so an outbox changes together with its feed.

local SCHEDULE, PAUSED = '{feed}:webhooks-due', '{feed}:webhooks-paused'

local function webhook(app) return '{feed}:webhook:' .. app end

local function outbox(app, part) return '{feed}:outbox:' .. app .. ':' .. part end

local function is_on(app) return redis.call('HEXISTS', webhook(app), 'on') == 1 end

-- The holder of a lease finds new work by itself, so a leased outbox only has to stay scheduled.
local function wake(app)
  local is_leased = redis.call('EXISTS', outbox(app, 'lease')) == 1
  redis.call('ZADD', SCHEDULE, is_leased and 'NX' or 'LT', 0, app)
end

local function add_entry(app, entry, place, is_need)
  if redis.call('ZADD', outbox(app, 'waiting'), 'NX', is_need and '-' .. place or place, entry) == 1 then
    redis.call('ZADD', outbox(app, 'new'), place, entry)
    wake(app)
  end
end

local function remove_entry(app, entry)
  if redis.call('ZREM', outbox(app, 'waiting'), entry) == 1 then
    redis.call('ZREM', outbox(app, 'new'), entry)
    redis.call('ZREM', outbox(app, 'retries'), entry)
    redis.call('HDEL', outbox(app, 'failed'), entry)
  end
end

local function drop_oldest_news(app, most_kept)
  local waiting = outbox(app, 'waiting')
  if redis.call('ZCOUNT', waiting, 0, '+inf') > most_kept then
    remove_entry(app, redis.call('ZRANGE', waiting, 0, '+inf', 'BYSCORE', 'LIMIT', 0, 1)[1])
  end
end
