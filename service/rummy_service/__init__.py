"""The REST API and the `rummy` command."""
