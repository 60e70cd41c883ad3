"""Data derived from the games for quick reading. All of it can be rebuilt from the ledger."""
