"""The public log, and ratings that follow it. Both are filled before a server starts."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    log_id = secrets.token_hex(16)
    _add_log(log_id)
    for table in ("results", "ratings", "bookmarks"):
        op.drop_table(table)
    _add_ratings(log_id)


def _add_log(log_id: str) -> None:
    position = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "log",
        sa.Column("position", position, primary_key=True, autoincrement=False),
        sa.Column("stream", sa.String, nullable=False, index=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("is_public", sa.Boolean, nullable=False),
        sa.Column("effect", sa.String),
    )
    op.create_table(
        "log_nodes",
        sa.Column("level", sa.Integer, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    head = op.create_table(
        "log_head",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("generation", sa.Integer, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("edge", sa.LargeBinary, nullable=False),
        sa.Column("is_complete", sa.Boolean, nullable=False),
        sa.Column("successions", sa.Integer, nullable=False),
        sa.Column("run", sa.String, nullable=False),
    )
    op.execute(head.insert().values((log_id, 0, 0, b"", False, 0, "")))


def _add_ratings(log_id: str) -> None:
    op.create_table(
        "results",
        sa.Column("hash", sa.LargeBinary, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "rating_changes",
        sa.Column("hash", sa.LargeBinary, primary_key=True),
        sa.Column("ruling", sa.Integer, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    where = sa.text("games >= 0")
    op.create_table(
        "ratings",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("ruleset", sa.String, primary_key=True),
        sa.Column("standing", sa.Integer, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("opponents", sa.LargeBinary, nullable=False),
        sa.Index(
            "ratings_in_order",
            *("ruleset", "standing", "player"),
            sqlite_where=where,
            postgresql_where=where,
        ),
    )
    cursor = op.create_table(
        "rated_through",
        sa.Column("log", sa.String, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
    )
    op.execute(cursor.insert().values((log_id, 0)))
