"""The event store for any aggregate: Redis streams, and the SQL archive."""
