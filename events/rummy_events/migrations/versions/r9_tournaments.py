"""The list of tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("director", sa.String, nullable=False, index=True),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("listing", sa.LargeBinary, nullable=False),
        sa.Index("tournaments_in_order", "created", "id"),
    )
    op.create_table(
        "tournament_members",
        sa.Column("member", sa.String, primary_key=True),
        sa.Column("tournament", sa.String, primary_key=True, index=True),
    )
