-- Returns how many entries an outbox has, and the places of its oldest news and its oldest need.
-- KEYS: the outbox's waiting entries.
local news = redis.call('ZRANGE', KEYS[1], 0, '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')
local need = redis.call('ZRANGE', KEYS[1], 0, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, 1, 'WITHSCORES')
return {redis.call('ZCARD', KEYS[1]), news[2] or '', need[2] or ''}
