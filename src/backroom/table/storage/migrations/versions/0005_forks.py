"""Where each fork branched off, and how many strikes each table has had."""

import json
from itertools import takewhile
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_tables = sa.table(
    "tables",
    *map(sa.column, ("id", "created_at", "forked_from", "forked_at")),
)
_states = sa.table("states", sa.column("table_id"), sa.column("attendance", sa.JSON))
_entries = sa.table(
    "entries",
    *map(sa.column, ("table_id", "number")),
    sa.column("entry", sa.JSON),
)


def upgrade() -> None:
    op.add_column("tables", sa.Column("forked_from", sa.String(32)))
    op.add_column("tables", sa.Column("forked_at", sa.Integer))
    op.create_index("ix_tables_forked_from", "tables", ["forked_from"])
    op.add_column("states", sa.Column("strikes", sa.Integer, nullable=False, server_default="0"))
    _trace_forks(op.get_bind())


def _trace_forks(connection: sa.Connection) -> None:
    """A fork came from the earlier table that has the longest past in common with it."""
    query = (
        sa.select(_tables.c.id, _states.c.attendance, _entries.c.entry)
        .join(_states, _states.c.table_id == _tables.c.id)
        .join(_entries, _entries.c.table_id == _tables.c.id)
        .where(_entries.c.number == 0)
        .order_by(_tables.c.created_at)
    )
    by_deal: dict[str, list[str]] = {}
    for table_id, attendance, set_up in connection.execute(query).all():
        earlier = by_deal.setdefault(json.dumps(set_up["chance"]), [])
        if earlier and set_up["chance"] and (attendance or {}).get("lobby", {}).get("is_fork"):
            own = _history(connection, table_id)
            shared = {other: _last_shared(own, _history(connection, other)) for other in earlier}
            origin = max(shared, key=shared.__getitem__)
            is_this = _tables.c.id == table_id
            connection.execute(
                _tables.update().where(is_this).values(forked_from=origin, forked_at=shared[origin])
            )
        earlier.append(table_id)


def _history(connection: sa.Connection, table_id: str) -> list[Any]:
    query = sa.select(_entries.c.entry).where(_entries.c.table_id == table_id)
    return list(connection.scalars(query.order_by(_entries.c.number)))


def _last_shared(first: list[Any], second: list[Any]) -> int:
    """The number of the last move that two histories with the same deal have in common."""
    return len(list(takewhile(bool, map(_is_same_move, first, second)))) - 1


def _is_same_move(first: Any, second: Any) -> bool:
    is_same_value = first["value"] == second["value"] or "[struck]" in (
        first["value"],
        second["value"],
    )
    return is_same_value and all(first[key] == second[key] for key in ("seat", "action", "chance"))
