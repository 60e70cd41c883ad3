-- Set when a claimed item is next due, or drop it. Does nothing if it has been hurried since.
-- KEYS: the schedule's due key.
-- ARGV: the item, the time that its claim postponed it to, and its new time or ''.
local item, claimed, due = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if tonumber(redis.call('ZSCORE', KEYS[1], item)) ~= claimed then return end
if due == '' then redis.call('ZREM', KEYS[1], item) else redis.call('ZADD', KEYS[1], due, item) end
