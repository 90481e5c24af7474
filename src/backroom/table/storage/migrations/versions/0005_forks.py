"""Where each fork branched off, and how many strikes each table has had."""

import json
from itertools import takewhile
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_tables = sa.table(
    "tables", *map(sa.column, ("id", "created_at", "is_upload", "forked_from", "forked_at"))
)
_entries = sa.table(
    "entries", sa.column("table_id"), sa.column("number"), sa.column("entry", sa.JSON)
)


def upgrade() -> None:
    op.add_column("tables", sa.Column("forked_from", sa.String(32)))
    op.add_column("tables", sa.Column("forked_at", sa.Integer))
    op.create_index("ix_tables_forked_from", "tables", ["forked_from"])
    op.add_column("states", sa.Column("strikes", sa.Integer, nullable=False, server_default="0"))
    _trace_forks(op.get_bind())


def _trace_forks(connection: sa.Connection) -> None:
    """A fork came from the earlier table that has the longest past in common with it.

    Two games may begin alike by chance, so that past must hold some words.
    """
    query = (
        sa.select(_tables.c.id, _tables.c.is_upload, _entries.c.entry)
        .join(_entries, _entries.c.table_id == _tables.c.id)
        .where(_entries.c.number == 0)
        .order_by(_tables.c.created_at)
    )
    by_deal: dict[str, list[str]] = {}
    for table_id, is_upload, set_up in connection.execute(query).all():
        earlier = by_deal.setdefault(json.dumps(set_up["chance"]), [])
        if earlier and not is_upload and _holds_words(own := _history(connection, table_id)):
            pasts = {other: _in_common(own, _history(connection, other)) for other in earlier}
            origin, past = max(pasts.items(), key=lambda pair: len(pair[1]))
            if _holds_words(past):
                update = _tables.update().where(_tables.c.id == table_id)
                connection.execute(update.values(forked_from=origin, forked_at=len(past) - 1))
        earlier.append(table_id)


def _history(connection: sa.Connection, table_id: str) -> list[Any]:
    query = sa.select(_entries.c.entry).where(_entries.c.table_id == table_id)
    return list(connection.scalars(query.order_by(_entries.c.number)))


def _holds_words(history: list[Any]) -> bool:
    return " " in json.dumps([entry["value"] for entry in history], separators=(",", ":"))


def _in_common(first: list[Any], second: list[Any]) -> list[Any]:
    return first[: len(list(takewhile(bool, map(_is_same_move, first, second))))]


def _is_same_move(first: Any, second: Any) -> bool:
    values = first["value"], second["value"]
    is_same_value = values[0] == values[1] or "[struck]" in values
    return is_same_value and all(first[key] == second[key] for key in ("seat", "action", "chance"))
