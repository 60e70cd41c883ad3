-- All feed keys share the hash tag {feed}, so these scripts may use keys that are not in KEYS.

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
    local key, place = '{feed}:news:' .. reader, next_place()
    local month = 30 * 24 * 3600
    redis.call('XADD', key, 'MAXLEN', '~', number == 1 and 1000 or 100000, place .. '-0', '', notice)
    redis.call('XTRIM', key, 'MINID', '~', string.format('%.0f', place - month * 1e6))
    redis.call('EXPIRE', key, month)
    redis.pcall('PUBLISH', 'games', 'feed:' .. reader)
  end
end
