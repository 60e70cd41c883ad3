-- The hash of a stream entry. It is the value of the last of the entry's six fields.
local function hash_of(entry)
  return entry[2][12]
end

-- Returns the seq last written to a stream, and whether the stream is marked as suspect. Redis
-- remembers that seq even if the entry has been deleted.
local function last_written(stream)
  if redis.call('EXISTS', stream) == 0 then return 0, false end
  local listed, info = redis.call('XINFO', 'STREAM', stream), {}
  for i = 1, #listed, 2 do info[listed[i]] = listed[i + 1] end
  for _, group in ipairs(info['groups'] > 0 and redis.call('XINFO', 'GROUPS', stream) or {}) do
    info.is_suspect = info.is_suspect or group[2] == 'suspect'
  end
  return tonumber(string.match(info['last-generated-id'], '%d+')), info.is_suspect
end
