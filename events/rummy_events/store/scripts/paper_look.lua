-- The digest of the paper in KEYS[1], for paper_write.lua.
return digest(1)
