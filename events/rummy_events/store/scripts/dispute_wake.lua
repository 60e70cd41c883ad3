-- Write a dispute's stream unless it is there. ARGV: commands, each after its number of words.
if redis.call('EXISTS', KEYS[1]) == 1 then return end
run_commands(1)
