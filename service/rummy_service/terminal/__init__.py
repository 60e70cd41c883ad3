"""The `rummy` command."""
