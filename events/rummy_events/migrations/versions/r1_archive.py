"""Copies of games, disputes, and the lists."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table("identity", sa.Column("id", sa.String, primary_key=True))
    op.create_table(
        "copies",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("is_over", sa.Boolean, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Column("papers", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "requests",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("until", sa.BigInteger, nullable=False, index=True),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "disputes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False, index=True),
        sa.Column("is_ruled", sa.Boolean, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Index("disputes_in_queue", "is_ruled", "id"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("ruleset", sa.String, nullable=False),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("host", sa.String, nullable=False),
        sa.Column("series", sa.String),
        sa.Column("listing", sa.LargeBinary, nullable=False),
        sa.Index("games_by_age", "created", "id"),
        sa.Index("games_by_visibility", "is_public", "created", "id"),
        sa.Index("games_by_status", "status", "created", "id"),
        sa.Index("games_by_ruleset", "ruleset", "created", "id"),
        sa.Index("games_by_series", "series", "created", "id"),
    )
    op.create_table(
        "members",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("created", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("ruleset", sa.String, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("is_busy", sa.Boolean, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("resigned", sa.Boolean, nullable=False),
        sa.Index("members_by_status", "player", "status", "created", "game"),
        sqlite_with_rowid=False,
    )
