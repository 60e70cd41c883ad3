"""Games as clients are shown them: tables, finished hands and reviews. No Redis."""
