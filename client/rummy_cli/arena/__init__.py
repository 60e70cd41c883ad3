"""`rummy arena`."""
