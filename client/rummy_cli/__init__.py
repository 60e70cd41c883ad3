"""The `rummy` command, with the subcommands that need no server of their own."""
