"""The SQL database that holds quiet games, and in which lists and records are looked up."""
