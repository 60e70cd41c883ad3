"""The database in which games rest, and in which lists and records are looked up."""
