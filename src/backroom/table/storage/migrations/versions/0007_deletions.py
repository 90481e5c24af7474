"""The ids of the tables that have been deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "deletions",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("is_cleared", sa.Boolean, nullable=False),
    )
    op.create_index("ix_deletions_is_cleared", "deletions", ["is_cleared"])
