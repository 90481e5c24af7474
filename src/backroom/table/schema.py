"""The database's tables as the latest migration leaves them."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True)


tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("pace", sa.String(16), nullable=False),
    sa.Column("rematch_id", sa.String(32)),
)
seats = sa.Table(
    "seats",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("token_hash", sa.String(64)),
)
entries = sa.Table(
    "entries",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("entry", sa.JSON, nullable=False),
)
# Apart from `tables`, so that a move does not rewrite the cards.
states = sa.Table(
    "states",
    metadata,
    _table_id(),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("outcome", sa.JSON),
)
