"""What is kept for quick reading. All of it can be rebuilt from the ledger."""
