"""What a seat checks for itself. No network, and no disk."""
