-- Add each notice in ARGV to its readers' news. KEYS: any feed key, to pick the cluster node.
for _, notice in ipairs(ARGV) do announce(notice) end
