-- The size of each shelf in KEYS.
local sizes = {}
for i, shelf in ipairs(KEYS) do sizes[i] = redis.call('ZCARD', shelf) end
return sizes
