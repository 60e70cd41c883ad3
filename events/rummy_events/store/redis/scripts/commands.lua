-- Run the commands in ARGV from index `at` on. Each is preceded by its length.
local function run_commands(at)
  while at <= #ARGV do
    local words = tonumber(ARGV[at])
    redis.call(unpack(ARGV, at + 1, at + words))
    at = at + words + 1
  end
end
