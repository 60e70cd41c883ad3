"""`rummy mirror`: a verified copy of a server's log and games. Start at `run.py`."""
