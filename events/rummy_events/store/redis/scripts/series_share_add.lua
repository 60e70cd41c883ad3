-- Add the share ARGV[1] to the host's sorted set in KEYS[1], unless it is there already.
-- ARGV[2..3] bound the members that are this share, and ARGV[4..5] those of its series.
-- A series may have ARGV[6] shares, and a host ARGV[7]. Returns which of those is full, if either.
if redis.call('ZLEXCOUNT', KEYS[1], ARGV[2], ARGV[3]) > 0 then return end
if redis.call('ZLEXCOUNT', KEYS[1], ARGV[4], ARGV[5]) >= tonumber(ARGV[6]) then return 'series' end
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[7]) then return 'host' end
redis.call('ZADD', KEYS[1], 0, ARGV[1])
