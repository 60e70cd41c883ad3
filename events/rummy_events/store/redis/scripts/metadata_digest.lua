-- A digest of the keys from KEYS[first] on, which changes when any of them does.
local function digest(first)
  local parts = {}
  for i = first, #KEYS do parts[#parts + 1] = redis.sha1hex(redis.call('DUMP', KEYS[i]) or '') end
  return redis.sha1hex(table.concat(parts))
end
