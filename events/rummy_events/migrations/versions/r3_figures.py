"""Ended games' figures, for the reports on luck and partners."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "figures",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
