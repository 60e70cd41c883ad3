"""The routes. Each calls one action, from the file of the same name in `actions`."""
