-- Write one of a game's papers. Returns 0 if the game is not in Redis, or the paper has changed.
-- KEYS: the stream, the paper.
-- ARGV: the paper's digest as it was read or '', then commands, each after its number of words.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if ARGV[1] ~= '' and digest(2) ~= ARGV[1] then return 0 end
run_commands(2)
return 1
