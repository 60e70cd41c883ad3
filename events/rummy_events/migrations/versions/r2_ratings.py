"""The results of rated games, and the ratings that follow from them."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("ruleset", sa.String, nullable=False),
        sa.Column("ended", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Integer),
        sa.Column("side", sa.Integer),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
        sa.Column("games", sa.Integer),
        sa.Index("results_in_order", "ruleset", "ended", "game"),
        sa.Index("results_by_player", "player", "ruleset", "ended", "game"),
    )
    op.create_table(
        "ratings",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("ruleset", sa.String, primary_key=True),
        sa.Column("hundredths", sa.Integer, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Index("ratings_in_order", "ruleset", "hundredths", "player"),
    )
    op.create_table(
        "bookmarks",
        sa.Column("ruleset", sa.String, primary_key=True),
        sa.Column("ended", sa.BigInteger),
        sa.Column("game", sa.String),
    )
