"""Leave each query only one index that it can use.

The new `lists` and `totals` are filled by `game_index.fill_after_upgrade`, in the same transaction.
"""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.drop_table("members")
    for index in ("age", "visibility", "status", "ruleset", "series"):
        op.drop_index(f"games_by_{index}")
    with op.batch_alter_table("games") as games:
        for column in ("created", "seq", "status", "ruleset", "is_public", "host", "series"):
            games.drop_column(column)
    op.create_table(
        "lists",
        sa.Column("list", sa.LargeBinary, primary_key=True),
        sa.Column("created", sa.BigInteger, primary_key=True),
        sa.Column("game", sa.String, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "totals",
        sa.Column("sheet", sa.LargeBinary, primary_key=True),
        sa.Column("line", sa.String, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("resigned", sa.Integer, nullable=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    for name, table, columns, condition in (
        ("results_in_order", "results", "ruleset ended game", "ended >= 0"),
        ("results_by_player", "results", "player ruleset ended game", "games IS NOT NULL"),
        ("ratings_in_order", "ratings", "ruleset hundredths player", "games >= 0"),
    ):
        op.drop_index(name)
        where = sa.text(condition)
        op.create_index(name, table, columns.split(), sqlite_where=where, postgresql_where=where)
