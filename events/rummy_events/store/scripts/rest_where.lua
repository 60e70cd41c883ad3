-- 1 if a game's stream (KEYS[1]) is here. Otherwise its mark (KEYS[2]), or ''.
if redis.call('EXISTS', KEYS[1]) == 1 then return 1 end
return redis.call('GET', KEYS[2]) or ''
