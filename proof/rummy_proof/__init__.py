"""What a stranger needs to check a game offline: its chain, the auditor, views and statistics."""
