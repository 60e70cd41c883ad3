-- Remove a stream's suspect mark, after a full read has found it intact.
if select(2, last_written(KEYS[1])) then redis.call('XGROUP', 'DESTROY', KEYS[1], 'suspect') end
