"""Records for players who question a game: disputes, replays and refused commands."""
