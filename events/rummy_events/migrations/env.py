"""Alembic runs this, inside the transaction that `pairing` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
