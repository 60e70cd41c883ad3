"""What a caller can do, in plain functions that know nothing of HTTP."""
