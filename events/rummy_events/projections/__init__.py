"""What is kept for quick reading, and can be rebuilt from the streams. `wiring.py` lists them."""
