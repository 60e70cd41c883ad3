"""A game as a hash chain: its records, their fold, receipts and the export file. No Redis."""
