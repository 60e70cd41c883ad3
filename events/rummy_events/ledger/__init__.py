"""Loading and writing games, and the agenda of when each next needs the server."""
