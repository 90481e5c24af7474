"""Versions' earlier saves, pictures, the workshop's jobs, and playtests with their feedback."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True)


def upgrade() -> None:
    op.add_column("versions", sa.Column("revision", sa.Integer, nullable=False, server_default="1"))
    op.add_column("tables", sa.Column("version_name", sa.Text, nullable=False, server_default=""))
    op.add_column("tables", sa.Column("playtest_id", sa.String(32)))
    op.create_index("ix_tables_playtest_id", "tables", ["playtest_id"])
    op.create_table(
        "earlier_saves",
        sa.Column("version_id", sa.String(32), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
    )
    op.create_table(
        "pictures",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("added_at", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("order", sa.JSON, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("status", sa.JSON, nullable=False),
        sa.Column("server_id", sa.String(32), nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("crashes", sa.Integer, nullable=False),
        sa.Column("is_closed", sa.Boolean, nullable=False),
        sa.Column("cures", sa.JSON, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "job_files",
        sa.Column("job_id", sa.String(32), primary_key=True),
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("piece", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "playtests",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("version_id", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("content", sa.Text),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("questions", sa.JSON, nullable=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.UniqueConstraint("game", "version_id", "revision"),
    )
    op.create_table(
        "feedback",
        _table_id(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("stand_in", sa.Integer, primary_key=True),
        sa.Column("id", sa.String(40), primary_key=True),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("said", sa.JSON, nullable=False),
    )
    op.create_table(
        "timings",
        _table_id(),
        sa.Column("move", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("task", sa.Text, nullable=False),
        sa.Column("is_resignation", sa.Boolean, nullable=False),
    )
