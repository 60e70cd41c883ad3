-- Run the commands from ARGV[at] on, each of which stands after its number of words.
local function run_commands(at)
  while at <= #ARGV do
    local words = tonumber(ARGV[at])
    redis.call(unpack(ARGV, at + 1, at + words))
    at = at + words + 1
  end
end
