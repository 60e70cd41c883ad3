"""The subcommands of `rummy` that run a server and look after its data."""
