-- Add each of ARGV to its readers' news. KEYS: any of the feed's.
for _, notice in ipairs(ARGV) do announce(notice) end
