"""Loading and writing games, and the schedule of when each next needs the server."""
