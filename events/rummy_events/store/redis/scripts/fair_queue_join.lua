-- Put a game in the queue, unless it is there already. Returns 1 if it was added.
-- KEYS: the games by their place, each owner's next place, the place being served, the game's
--       payer.
-- ARGV: the game, its owner, how far this moves the owner back, and how far it moves the payer
--       back.
if redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
local served = tonumber(redis.call('GET', KEYS[3]) or 0)
local function next_place(owner) return math.max(served, redis.call('ZSCORE', KEYS[2], owner) or 0) end
local place, payer = next_place(ARGV[2]), redis.call('HGET', KEYS[4], 'payer')
if payer then
  local shared = next_place('paid by ' .. payer)
  redis.call('ZADD', KEYS[2], shared + ARGV[4], 'paid by ' .. payer)
  place = math.max(place, shared)
end
redis.call('ZADD', KEYS[1], place, ARGV[1])
redis.call('ZADD', KEYS[2], place + ARGV[3], ARGV[2])
return 1
