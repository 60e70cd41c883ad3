-- Take a payer's oldest task. A payer who has more goes to the back of the queue.
-- KEYS: as in audit_join.lua. ARGV: the payer, the time.
local task = redis.call('ZPOPMIN', KEYS[2])[1]
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
else
  redis.call('ZREM', KEYS[1], ARGV[1])
end
return task
