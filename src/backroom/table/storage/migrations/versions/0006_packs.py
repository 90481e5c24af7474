"""Moves, positions and cards are compressed, and tables with the same cards share one copy.
The ids of deleted tables are kept.

Stored text is carried over unread wherever it can be, so a damaged table stops no other.
"""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_BYTES_IN_A_PACK = 64_000

_tables = sa.table("tables", sa.column("id"), sa.column("setup", sa.JSON), sa.column("content_id"))
_entries = sa.table("entries", *map(sa.column, ("table_id", "number", "entry", "is_struck")))
_states = sa.table(
    "states",
    *map(sa.column, ("table_id", "state", "moves", "history_bytes")),
    sa.column("position", sa.LargeBinary),
    sa.column("struck", sa.JSON),
)


def upgrade() -> None:
    contents = op.create_table(
        "contents",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    packs = op.create_table(
        "packs",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("last_move", sa.Integer, primary_key=True),
        sa.Column("first_move", sa.Integer, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "deletions",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("is_cleared", sa.Boolean, nullable=False),
    )
    op.create_index("ix_deletions_is_cleared", "deletions", ["is_cleared"])
    # Alembic would add the foreign key in a second statement, which SQLite does not have.
    op.execute("ALTER TABLE tables ADD COLUMN content_id VARCHAR(64) REFERENCES contents (id)")
    op.create_index("ix_tables_content_id", "tables", ["content_id"])
    op.create_index("ix_tables_rematch_id", "tables", ["rematch_id"])
    op.create_index("ix_device_seats_table_id", "device_seats", ["table_id"])
    op.add_column("states", sa.Column("moves", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "states", sa.Column("history_bytes", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("states", sa.Column("struck", sa.JSON))
    op.add_column("states", sa.Column("position", sa.LargeBinary))
    connection = op.get_bind()
    for table_id in connection.scalars(sa.select(_tables.c.id)).all():
        _share_content(connection, contents, table_id)
        _pack_moves_and_position(connection, packs, table_id)
    op.drop_table("entries")
    op.drop_column("states", "state")


def _stored_text(connection: sa.Connection, column: sa.ColumnClause[Any]) -> Any:
    """As bytes, since damaged text may not be UTF-8."""
    if connection.dialect.name == "sqlite":
        return sa.cast(column, sa.LargeBinary)
    return sa.func.convert_to(sa.cast(column, sa.Text), "UTF8")


def _as_line(content: Any) -> bytes:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")  # which is JSON's way to write a lone surrogate


def _share_content(connection: sa.Connection, contents: sa.Table, table_id: str) -> None:
    """A set-up that cannot be read stays as it is, with no content, and so is found damaged."""
    is_ours = _tables.c.id == table_id
    stored = connection.scalar(sa.select(_stored_text(connection, _tables.c.setup)).where(is_ours))
    try:
        setup = json.loads(stored or b"")
        line = _as_line(setup.pop("content"))
    except (ValueError, LookupError, TypeError, AttributeError):
        return
    content_id = hashlib.sha256(line).hexdigest()
    if connection.scalar(sa.select(contents.c.id).where(contents.c.id == content_id)) is None:
        row = {"id": content_id, "size": len(line), "data": zlib.compress(line)}
        connection.execute(contents.insert().values(row))
    connection.execute(_tables.update().where(is_ours).values(setup=setup, content_id=content_id))


def _pack_moves_and_position(connection: sa.Connection, packs: sa.Table, table_id: str) -> None:
    moves = connection.execute(
        sa.select(
            _entries.c.number,
            _stored_text(connection, _entries.c.entry).label("line"),
            _entries.c.is_struck,
        )
        .where(_entries.c.table_id == table_id)
        .order_by(_entries.c.number)
    ).all()
    for run in _runs(moves):
        text = b"\n".join(move.line.replace(b"\n", b" ") for move in run)
        row = {"first_move": run[0].number, "last_move": run[-1].number, "size": len(text)}
        connection.execute(
            packs.insert().values(table_id=table_id, data=zlib.compress(text), **row)
        )
    is_ours = _states.c.table_id == table_id
    query = sa.select(_stored_text(connection, _states.c.state)).where(is_ours)
    position = connection.scalar(query) or b""
    moves_made = max(len(moves) - 1, 0)
    with suppress(ValueError, LookupError, TypeError):
        moves_made = int(json.loads(position)["moves_made"])
    progress = {
        "moves": moves_made,
        "history_bytes": sum(len(move.line) + 1 for move in moves),
        "struck": [move.number for move in moves if move.is_struck],
        "position": zlib.compress(position),
    }
    connection.execute(_states.update().where(is_ours).values(progress))


def _runs(moves: Any) -> Iterator[list[Any]]:
    run: list[Any] = []
    size = 0
    for move in moves:
        if run and size + len(move.line) > _BYTES_IN_A_PACK:
            yield run
            run, size = [], 0
        run.append(move)
        size += len(move.line) + 1
    if run:
        yield run
