"""How the public log is kept. `projections/public_log.py` says what goes into it."""
