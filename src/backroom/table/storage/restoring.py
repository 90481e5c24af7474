"""Writes a checked backup into a database, in transactions so short that no move waits long.

A table exists only once its `states` row is written, and that comes last. So a restore that is
interrupted leaves each table whole or absent, and the next one adds those that are absent.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from backroom.core.data import JsonObject
from backroom.table.errors import WriteConflict
from backroom.table.packing import as_line
from backroom.table.setups import PackedContent
from backroom.table.storage import sqlite_file
from backroom.table.storage.adding import AlreadyThere, keep_content
from backroom.table.storage.checking import all_table_ids, is_damaged
from backroom.table.storage.copying import Rows, parts_of_a_table, rows_of
from backroom.table.storage.database import insert_if_new
from backroom.table.storage.lineage import link_as_before
from backroom.table.storage.rows import stored_size
from backroom.table.storage.schema import (
    contents,
    deletions,
    device_seats,
    devices,
    earlier_saves,
    feedback,
    metadata,
    notes,
    notices,
    packs,
    pictures,
    playtests,
    push_keys,
    push_subscriptions,
    seats,
    states,
    tables,
    timings,
    versions,
)
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id

_BYTES_IN_A_TRANSACTION = 256_000
_BYTES_FOR_ANY_ROW = 2000
"""What a row costs to write, apart from its length."""
_OF_DEVICES = (devices, device_seats, push_keys, push_subscriptions)
_HAS_STATE = sa.select(states.c.table_id).where(states.c.table_id == sa.bindparam("id"))
_DELETE = {
    part: part.delete().where(part.c.table_id == sa.bindparam("id"))
    for part in (states, seats, packs, notes, notices, deletions, feedback, timings)
}
_ADD = {part: part.insert() for part in (states, seats, packs, notes, feedback, timings)}


@dataclass
class Restored:
    written: int = 0
    kept: int = 0
    """Those that the database still had."""
    mended: list[str] = field(default_factory=list)
    """Those among the written that took the place of a damaged table."""


class _Step(NamedTuple):
    statement: sa.Executable
    values: JsonObject
    size: int = 0


def restore_into(target: Store, backup: Store, *, replace: bool) -> Restored:
    """Tables that are there and sound are kept, unless `replace`."""
    restored = Restored()
    with sqlite_file.without_flushing(target.engine), target.write_ahead_log.tending():
        _mend_contents(target, backup)
        for part in (pictures, playtests, earlier_saves):
            _add_missing_rows(target, backup, part)
        for table_id in all_table_ids(backup):
            _restore_if_wanted(target, backup, table_id, restored, replace=replace)
        _restore_versions(target, backup, replace=replace)
        _restore_devices_and_deletions(target, backup)
    target.try_a_write()  # which flushes all the earlier ones
    return restored


def _all_rows(store: Store, part: sa.Table) -> Iterator[JsonObject]:
    with store.reading() as connection:
        yield from map(dict, connection.execute(part.select()).mappings())


def _mend_contents(target: Store, backup: Store) -> None:
    """First, so that no table is rolled back only because the cards that it shares are damaged."""
    for row in _all_rows(backup, contents):
        differs = (contents.c.id == row["id"]) & (contents.c.data != row["data"])
        with target.writing_and_then_pausing() as connection:
            connection.execute(contents.update().where(differs).values(data=row["data"]))


def _restore_if_wanted(
    target: Store, backup: Store, table_id: str, restored: Restored, *, replace: bool
) -> None:
    is_mending = not replace and is_damaged(target, table_id)
    if not (replace or is_mending) and target.versions([table_id]):
        restored.kept += 1
        return
    try:
        with backup.reading() as reading:
            _write_table(target, reading, table_id, replace=replace or is_mending)
    except AlreadyThere:
        restored.kept += 1
    else:
        restored.written += 1
        restored.mended += [table_id] * is_mending


def _write_table(target: Store, backup: sa.Connection, table_id: str, *, replace: bool) -> None:
    rows = rows_of(backup, parts_of_a_table(metadata), table_id)
    [own_row], [state] = rows[tables], rows[states]
    its_content = contents.select().where(contents.c.id == own_row["content_id"])
    content = PackedContent(*backup.execute(its_content).one())
    its_id = {"id": table_id}
    batches = list(_in_batches([*_erasing(target, table_id), *_adding(rows)]))
    for number, batch in enumerate(batches, start=1):
        with target.writing_and_then_pausing() as connection:
            if number == 1:
                if replace:  # the state first, as a move does, so that neither waits for ever
                    connection.execute(_DELETE[states], its_id)
                connection.execute(_DELETE[deletions], its_id)
                keep_content(connection, content)
            is_last = number == len(batches)
            # An old table that is half written would be taken for abandoned, and cleared away.
            _claim(connection, own_row if is_last else own_row | {"created_at": datetime.now(UTC)})
            _run(connection, batch)
            if is_last:
                if number > 1:
                    _check_is_complete(connection, rows)
                # A running server sees the new edition, and loads the table afresh.
                connection.execute(_ADD[states], state | {"edition": new_id()})
                link_as_before(backup, connection, table_id)


def _claim(connection: sa.Connection, own_row: JsonObject) -> None:
    """It locks the table's row, and makes sure that nobody is playing there."""
    connection.execute(_overwriting(connection.dialect.name, tables, ("id",)), own_row)
    if connection.scalar(_HAS_STATE, {"id": own_row["id"]}):
        raise AlreadyThere


def _check_is_complete(connection: sa.Connection, rows: Rows) -> None:
    for part in (packs, notes, seats):
        stored = sa.select(sa.func.count()).where(part.c.table_id == rows[tables][0]["id"])
        if connection.scalar(stored) != len(rows[part]):
            raise WriteConflict("Another restore is writing the same tables. Let it finish.")


def _erasing(target: Store, table_id: str) -> Iterator[_Step]:
    """The rows of the table that is replaced, or those that an interrupted restore has left."""
    its_id = {"id": table_id}
    for number, bulk in ((packs.c.last_move, packs.c.data), (notes.c.number, notes.c.note)):
        part = number.table
        with target.reading() as connection:
            query = sa.select(number, stored_size(bulk)).where(part.c.table_id == table_id)
            old_rows = connection.execute(query).all()
        one_row = _DELETE[part].where(number == sa.bindparam("place"))
        for place, size in old_rows:
            yield _Step(one_row, its_id | {"place": place}, size or 0)
    for part in (packs, notes, seats, notices, feedback, timings):
        yield _Step(_DELETE[part], its_id)


def _adding(rows: Rows) -> Iterator[_Step]:
    yield from (_Step(_ADD[packs], row, len(row["data"])) for row in rows[packs])
    yield from (_Step(_ADD[notes], row, len(as_line(row["note"]))) for row in rows[notes])
    for part in (seats, feedback, timings):
        yield from (_Step(_ADD[part], row) for row in rows[part])


def _in_batches(steps: Iterable[_Step]) -> Iterator[list[_Step]]:
    batch: list[_Step] = []
    size = 0
    for step in steps:
        if size >= _BYTES_IN_A_TRANSACTION:
            yield batch
            batch, size = [], 0
        batch.append(step)
        size += _BYTES_FOR_ANY_ROW + step.size
    if batch:
        yield batch


def _run(connection: sa.Connection, batch: list[_Step]) -> None:
    for statement, steps in groupby(batch, key=lambda step: step.statement):
        connection.execute(statement, [step.values for step in steps])


@cache
def _overwriting(dialect: str, part: sa.Table, key: tuple[str, ...]) -> sa.Insert:
    insert = sqlite.insert(part) if dialect == "sqlite" else postgresql.insert(part)
    rest = {it.name: insert.excluded[it.name] for it in part.c if it.name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=rest)


def _add_missing_rows(target: Store, backup: Store, part: sa.Table) -> None:
    for row in _all_rows(backup, part):
        with target.writing_and_then_pausing() as connection:
            connection.execute(insert_if_new(connection, part), row)


def _restore_versions(target: Store, backup: Store, *, replace: bool) -> None:
    for row in _all_rows(backup, versions):
        with target.writing_and_then_pausing() as connection:
            _keep_both_saves(connection, row)
            overwriting = _overwriting(connection.dialect.name, versions, ("game", "name"))
            connection.execute(overwriting if replace else insert_if_new(connection, versions), row)


def _keep_both_saves(connection: sa.Connection, theirs: JsonObject) -> None:
    """Whichever is not to be the latest stays in the history, so its number is never used again."""
    ours = connection.execute(versions.select().filter_by(id=theirs["id"])).mappings().first()
    if ours is not None and ours["revision"] != theirs["revision"]:
        for save in (ours, theirs):
            kept = {it: save[it] for it in ("revision", "saved_at", "options", "content")}
            insert = insert_if_new(connection, earlier_saves)
            connection.execute(insert, kept | {"version_id": theirs["id"]})


def _restore_devices_and_deletions(target: Store, backup: Store) -> None:
    """What a device has done since the backup stands, even when its tables are rolled back."""
    present = set(all_table_ids(target))
    rows = {part: list(_all_rows(backup, part)) for part in _OF_DEVICES}
    rows[deletions] = [it for it in _all_rows(backup, deletions) if it["table_id"] not in present]
    for part, found in rows.items():
        with target.reading() as connection:
            insert = insert_if_new(connection, part)
        for batch in _in_batches(_Step(insert, row) for row in found):
            with target.writing_and_then_pausing() as connection:
                _run(connection, batch)
