-- Update the feeds with what one game needs now. Of two writers, the one with the later seq wins.
-- KEYS: the game's last update.
-- ARGV: the game's seq; 'live', 'ended' or 'ended long ago'; then its notices. The notices of a
--       live game are needs, and those of an ended game are news.
local seq, stage = tonumber(ARGV[1]), ARGV[2]
local kept = redis.call('GET', KEYS[1])
local was = kept and cjson.decode(kept) or {seq = 0, needs = {}}
if seq < was.seq or (stage ~= 'live' and seq == was.seq) then return end
if stage == 'ended long ago' and not kept then return end

local needs, changed = {}, not kept
for i = 3, #ARGV do
  if stage == 'live' then needs[ARGV[i]] = true else announce(ARGV[i]) end
end
for notice in pairs(was.needs) do
  if not needs[notice] then
    for _, reader in ipairs(readers(notice)) do redis.call('ZREM', '{feed}:needs:' .. reader, notice) end
  end
end
for notice in pairs(needs) do
  for _, reader in ipairs(readers(notice)) do
    local key = '{feed}:needs:' .. reader
    if not redis.call('ZSCORE', key, notice) then
      changed = true
      redis.call('ZADD', key, next_place(), notice)
      redis.pcall('PUBLISH', 'games', 'feed:' .. reader)
    end
  end
end
if changed or seq > was.seq then redis.call('SET', KEYS[1], cjson.encode({seq = seq, needs = needs})) end
-- The key outlives the game only so that a late writer's stale update is ignored.
if stage ~= 'live' then redis.call('EXPIRE', KEYS[1], 3600) end
