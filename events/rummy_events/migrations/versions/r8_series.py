"""Count each series' games in `totals`, which `game_index.fill_after_upgrade` then fills again."""

from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.execute("DELETE FROM totals")
