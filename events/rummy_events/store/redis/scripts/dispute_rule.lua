-- Add a ruling to a dispute, unless it has one with the same idempotency key.
-- ARGV: the ruling, the idempotency key or '', the request's fingerprint.
-- Returns the earlier request's fingerprint for a repeated key, or 0 if the dispute is not in
-- Redis.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if ARGV[2] ~= '' then
  for _, entry in ipairs(redis.call('XRANGE', KEYS[1], '-', '+')) do
    if entry[2][6] == ARGV[2] then return entry[2][8] end
  end
end
redis.call('XADD', KEYS[1], '*', 'type', 'ruling', 'data', ARGV[1], 'key', ARGV[2], 'request', ARGV[3])
