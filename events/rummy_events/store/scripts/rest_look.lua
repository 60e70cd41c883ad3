-- KEYS: a game's papers.
return digest(1)
