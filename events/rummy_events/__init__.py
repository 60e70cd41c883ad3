"""The ledger: a game's events as a hash chain in a Redis stream, and the one way to add to it."""
