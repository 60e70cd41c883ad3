-- The digest of KEYS[1], for metadata_write.lua.
return digest(1)
