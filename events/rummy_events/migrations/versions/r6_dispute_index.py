"""The lists of disputes. `upgrade.py` fills them, as it turns old disputes into streams."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "dispute_index",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False, index=True),
        sa.Column("player", sa.String, index=True),
        sa.Column("is_ruled", sa.Boolean, nullable=False),
        sa.Index("dispute_index_in_queue", "is_ruled", "id"),
    )
