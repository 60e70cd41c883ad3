-- Check that a write is on this server, then make a dummy write for WAIT to wait on.
-- WAIT covers only what its own connection wrote. The check is needed because a failover may have
-- come since the caller's write.
-- KEYS: the key to look for. ARGV: for a stream, a seq and its hash.
if ARGV[1] then
  local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
  if not entry or hash_of(entry) ~= ARGV[2] then return 0 end
elseif redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
-- The write changes nothing. It uses no second key, since a slot that is moving would refuse that.
local expiry = redis.call('PEXPIRETIME', KEYS[1])
redis.call('PEXPIREAT', KEYS[1], expiry > 0 and expiry or '99999999999999')
if expiry < 0 then redis.call('PERSIST', KEYS[1]) end
return 1
