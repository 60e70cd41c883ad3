-- WAIT covers only what its own connection wrote, so this writes something. And it looks first,
-- because a failover may have come between the caller's write and this connection.
-- KEYS: the key to look for, a marker. ARGV: for a stream, a seq and its hash.
if ARGV[1] then
  local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
  if not entry or entry[2][12] ~= ARGV[2] then return 0 end
elseif redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
redis.call('SET', KEYS[2], '', 'PX', 1000)
return 1
