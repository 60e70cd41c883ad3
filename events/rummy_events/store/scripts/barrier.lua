-- WAIT covers only what its own connection wrote, so this writes something. And it looks first,
-- because a failover may have come between the caller's write and this connection.
-- KEYS: the key to look for. ARGV: for a stream, a seq and its hash.
if ARGV[1] then
  local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
  if not entry or entry[2][12] ~= ARGV[2] then return 0 end
elseif redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
-- The write changes nothing, and needs no other key, which a slot that is moving would refuse.
local expiry = redis.call('PEXPIRETIME', KEYS[1])
redis.call('PEXPIREAT', KEYS[1], expiry > 0 and expiry or '99999999999999')
if expiry < 0 then redis.call('PERSIST', KEYS[1]) end
return 1
