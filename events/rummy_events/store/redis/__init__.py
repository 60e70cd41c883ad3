"""All that is particular to Redis: every key and script, connections, replicas and snapshots."""
