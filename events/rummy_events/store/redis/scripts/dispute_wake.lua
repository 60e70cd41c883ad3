-- Write a dispute's stream unless it exists. ARGV: commands, as in commands.lua.
if redis.call('EXISTS', KEYS[1]) == 1 then return end
run_commands(1)
