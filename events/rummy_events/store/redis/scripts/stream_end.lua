-- The seq last written to the stream in KEYS[1], or 0.
return last_written(KEYS[1])
