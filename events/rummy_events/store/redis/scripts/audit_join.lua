-- Put a replay or a dispute in its queue, unless it is there already.
-- KEYS: the payers who are waiting, this payer's tasks. ARGV: the payer, the task, the time.
redis.call('ZADD', KEYS[1], 'NX', ARGV[3], ARGV[1])
redis.call('ZADD', KEYS[2], 'NX', ARGV[3], ARGV[2])
