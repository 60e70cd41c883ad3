"""BaseStore: events in Redis streams and the SQL archive, and the projections that follow them."""
