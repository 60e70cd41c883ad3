-- A stream has been found whole, so it is no longer suspect.
if select(2, last_written(KEYS[1])) then redis.call('XGROUP', 'DESTROY', KEYS[1], 'suspect') end
