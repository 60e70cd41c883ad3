-- The newest places on each shelf.
-- KEYS: the shelves. ARGV: the bound to start from, how many of each.
local places = {}
for _, shelf in ipairs(KEYS) do
  for _, place in ipairs(redis.call('ZREVRANGEBYLEX', shelf, ARGV[1], '-', 'LIMIT', 0, ARGV[2])) do
    places[#places + 1] = place
  end
end
return places
