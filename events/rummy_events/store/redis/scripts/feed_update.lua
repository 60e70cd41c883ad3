-- Update the feeds with what one game needs now. Of two writers, the one with the later seq wins.
-- KEYS: the game's last update.
-- ARGV: the game's seq; 'live', 'ended' or 'ended long ago'; for how many seconds to remember an
--       end; the ids of any apps for which a notice is meant, as hosts or directors; then its
--       notices. Those of a live game are needs, and those of an ended game are news.
-- All feed keys share the hash tag {feed}, so this script may use keys that are not in KEYS.

-- Each notice's place is a time in microseconds, so that cursors stay good after a restore.
local function next_place()
  local time = redis.call('TIME')
  local place = math.max(time[1] * 1e6 + time[2], (redis.call('GET', '{feed}:place') or 0) + 1)
  place = string.format('%.0f', place)
  redis.call('SET', '{feed}:place', place)
  return place
end

-- A notice is a JSON array whose second item is its player. It goes to them and to their app.
local function readers(notice)
  local player = cjson.decode(notice)[2]
  return {player, redis.call('HGET', '{feed}:apps', player) or nil}
end

local function announce(notice)
  for number, reader in ipairs(readers(notice)) do
    local is_an_app = number == 2 or string.find(ARGV[4], reader, 1, true)
    local key, place = '{feed}:news:' .. reader, next_place()
    local month, most_kept = 30 * 24 * 3600, is_an_app and 100000 or 1000
    redis.call('XADD', key, 'MAXLEN', '~', most_kept, place .. '-0', '', notice)
    redis.call('XTRIM', key, 'MINID', '~', string.format('%.0f', place - month * 1e6))
    redis.call('EXPIRE', key, month)
    if is_an_app and is_on(reader) then
      add_entry(reader, place .. ' ' .. ARGV[1] .. ' ' .. notice, place, false)
      drop_oldest_news(reader, most_kept)
    end
    redis.pcall('PUBLISH', 'games', 'feed:' .. reader)
  end
end

local seq, stage = tonumber(ARGV[1]), ARGV[2]
local kept = redis.call('GET', KEYS[1])
local was = kept and cjson.decode(kept) or {seq = 0, needs = {}}
if seq < was.seq or (stage ~= 'live' and seq == was.seq) then return end
if stage == 'ended long ago' and not kept then return end

local needs, changed = {}, not kept
for i = 5, #ARGV do
  if stage == 'live' then needs[ARGV[i]] = true else announce(ARGV[i]) end
end
for notice in pairs(was.needs) do
  if not needs[notice] then
    for number, reader in ipairs(readers(notice)) do
      redis.call('ZREM', '{feed}:needs:' .. reader, notice)
      if number == 2 then remove_entry(reader, notice) end
    end
  end
end
for notice in pairs(needs) do
  for number, reader in ipairs(readers(notice)) do
    local key = '{feed}:needs:' .. reader
    if not redis.call('ZSCORE', key, notice) then
      changed = true
      local place = next_place()
      redis.call('ZADD', key, place, notice)
      if number == 2 and is_on(reader) then add_entry(reader, notice, place, true) end
      redis.pcall('PUBLISH', 'games', 'feed:' .. reader)
    end
  end
end
if changed or seq > was.seq then redis.call('SET', KEYS[1], cjson.encode({seq = seq, needs = needs})) end
-- The key outlives the game only so that a late writer's stale update is ignored.
if stage ~= 'live' then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
