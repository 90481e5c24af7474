"""Looks for damage, in a database's file and in its tables. None of this needs a game's rules."""

from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from backroom.table.errors import Damaged, DamagedFile, NotFound
from backroom.table.storage.failures import translating_failures
from backroom.table.storage.rows import decoding
from backroom.table.storage.schema import states, tables
from backroom.table.storage.store import Store

_WAYS_TO_LIST = (
    sa.select(states.c.table_id),
    sa.select(states.c.table_id, sa.cast(states.c.outcome, sa.Text).is_(None)),  # by no index
    sa.select(tables.c.id),
)


class Findings(NamedTuple):
    is_file_damaged: bool
    sound: list[str]
    damaged: list[str]


def check_database(store: Store) -> Findings:
    ids = all_table_ids(store)
    damaged = damaged_among(store, ids)
    sound = sorted({*ids} - {*damaged})
    return Findings(is_file_damaged(store, thorough=True), sound, damaged)


def is_file_damaged(store: Store, *, thorough: bool = False) -> bool:
    """SQLite reads every page, while other threads run. PostgreSQL has no such check.

    A `thorough` check takes longer, and also compares each index with its rows.
    """
    check = "integrity_check" if thorough else "quick_check"
    if store.engine.dialect.name != "sqlite":
        return False
    try:
        with store.reading() as connection:
            connection.exec_driver_sql("PRAGMA shrink_memory")  # so that it reads the file itself
            return connection.exec_driver_sql(f"PRAGMA {check}(1)").scalar() != "ok"
    except DamagedFile:
        return True


def all_table_ids(store: Store) -> list[str]:
    with store.reading() as connection:
        table_ids = listed_ids(connection)
        connection.rollback()  # SQLite commits nothing that has met damage, not even a read
    return table_ids


def listed_ids(connection: sa.Connection) -> list[str]:
    """They are stored in several places, so one damaged page hides none."""
    for query in _WAYS_TO_LIST:
        with suppress(DamagedFile), translating_failures(), connection.begin_nested():
            return sorted(map(str, connection.scalars(query)))
    raise DamagedFile("The database is so damaged that its tables cannot be listed.")


def damaged_among(store: Store, table_ids: list[str]) -> list[str]:
    return [table_id for table_id in table_ids if is_damaged(store, table_id)]


def is_damaged(store: Store, table_id: str) -> bool:
    """It reads all of the table. One that is not there is not damaged."""
    try:
        with decoding():
            return bool(store.versions([table_id])) and not _is_whole(store, table_id)
    except Damaged:
        return True


def _is_whole(store: Store, table_id: str) -> bool:
    try:
        table = store.load(table_id)
    except NotFound:
        return not store.versions([table_id])  # it has just been deleted
    table.entries()
    setup = table.setup.to_json()
    notes = store.read_notes(table_id, -1, table.note_count - 1)
    has_its_notes = [note["number"] for note in notes] == list(range(table.note_count))
    return has_its_notes and setup.keys() >= {"game", "rules_version", "options"}
