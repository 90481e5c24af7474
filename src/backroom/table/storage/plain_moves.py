"""Writes moves to SQLite through its driver alone, which takes half the time that SQLAlchemy does.

It serves only changes that are a move and nothing else. `store.py` writes the same rows for others.
"""

from contextlib import closing
from typing import Any

import sqlalchemy as sa

from backroom.table.replies import as_json
from backroom.table.storage.packs import MOVES_BETWEEN_MERGES
from backroom.table.storage.rows import attendance_as_json
from backroom.table.storage.stored import Writes

_UPDATE_IF_UNCHANGED = """
    UPDATE states
    SET revision = ?, changed_at = ?, attendance = ?, moves = ?, position = ?, history_bytes = ?
    WHERE table_id = ? AND revision = ? AND edition = ?
"""
_ADD_PACK = "INSERT INTO packs (table_id, first_move, last_move, size, data) VALUES (?, ?, ?, ?, ?)"


def is_plain_move(writes: Writes) -> bool:
    others = (writes.seats, writes.outcome, writes.rematch, writes.settings, writes.setup)
    return (
        writes.entry is not None
        and writes.entry.last_move % MOVES_BETWEEN_MERGES != 0
        and not (writes.notes or writes.reseating or writes.revocation or writes.timing)
        and all(other is None for other in others)
    )


def write_plain_moves(engine: sa.Engine, batch: list[Writes]) -> list[bool]:
    """In one transaction. Gives whether each table was as expected, and so has been written."""
    with closing(engine.raw_connection()) as pooled:  # closing rolls back whatever is left open
        connection: Any = pooled.driver_connection
        connection.execute("BEGIN IMMEDIATE")
        written = [_write(connection, writes) for writes in batch]
        connection.execute("COMMIT")
    return written


def _write(connection: Any, writes: Writes) -> bool:
    progress, entry = writes.progress, writes.entry
    assert entry is not None
    values = (
        progress.version.revision,
        progress.changed_at,
        as_json(attendance_as_json(progress.attendance), ensure_ascii=True),
        entry.last_move,
        writes.position,
        progress.history_bytes,
        writes.table_id,
        *writes.expected,
    )
    if connection.execute(_UPDATE_IF_UNCHANGED, values).rowcount == 0:
        return False
    connection.execute(_ADD_PACK, (writes.table_id, *entry))
    return True
