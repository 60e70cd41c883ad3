"""Alembic's revisions of the archive. `pairing` runs them at each start."""
