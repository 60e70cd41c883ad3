"""Tournaments, as an aggregate of the event store."""
