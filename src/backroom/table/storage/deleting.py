"""Deletes tables, in transactions so short that no move waits long.

`delete_table` ends a table at one instant, and `clear_away` then erases its rows. If the process
stops between the two, the next `clear_away` finishes the work.
"""

import logging
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from backroom.table.errors import StorageError
from backroom.table.logs import short_id
from backroom.table.storage.adding import table_exists
from backroom.table.storage.database import insert_if_new, upsert
from backroom.table.storage.lineage import link_past
from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.rows import stored_size
from backroom.table.storage.schema import (
    contents,
    deletions,
    device_seats,
    feedback,
    notes,
    notices,
    packs,
    seats,
    servers,
    states,
    tables,
    timings,
)
from backroom.table.storage.store import Store
from backroom.table.storage.stored import TableVersion

_LONGEST_WRITING = timedelta(hours=1)
_DELETION_LOCK = 8207
_LATER_THAN_ANY_REVISION = 2**31
_BYTES_IN_A_TRANSACTION = 256_000
_ROWS_IN_A_TRANSACTION = 200

_log = logging.getLogger(__name__)


def delete_table(
    store: Store,
    table_id: str,
    asked_by: str,
    *,
    version: TableVersion | None = None,
    changed_at: float | None = None,
) -> bool:
    """Returns whether it did. Given a `version` or `changed_at`, a table with another is spared."""
    is_meant = states.c.table_id == table_id
    if version is not None:
        is_meant &= (states.c.revision == version.revision) & (states.c.edition == version.edition)
    if changed_at is not None:
        is_meant &= states.c.changed_at == changed_at
    with store.writing_and_then_pausing() as connection:
        if connection.dialect.name == "postgresql":  # or two relatives could link to each other
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_DELETION_LOCK)))
        if connection.execute(states.delete().where(is_meant)).rowcount == 0:
            return False
        noted = upsert(connection, deletions).values(table_id=table_id, is_cleared=False)
        connection.execute(
            noted.on_conflict_do_update(index_elements=["table_id"], set_={"is_cleared": False})
        )
        link_past(connection, table_id)
        _pass_on_kept_seats(connection, table_id)
        for part in (device_seats, notices, seats):
            connection.execute(part.delete().where(part.c.table_id == table_id))
        _drop_presence(connection, table_id)
        notify_of_change(connection, table_id, _LATER_THAN_ANY_REVISION)
    _log.info("Table %s was deleted by %s.", short_id(table_id), asked_by)
    return True


def clear_away(store: Store) -> None:
    """Erase what is left of all deleted tables. One that fails does not hold back the others."""
    _give_up_half_written_tables(store)
    with store.reading() as connection:
        waiting = sa.select(deletions.c.table_id).where(deletions.c.is_cleared == sa.false())
        table_ids = connection.scalars(waiting).all()
    with ExitStack() as steps:
        steps.callback(store.write_ahead_log.clear)
        for table_id in table_ids:
            steps.callback(clear_rows, store, table_id)


def _give_up_half_written_tables(store: Store) -> None:
    """A process was killed as it wrote them, before their seats. Nobody was told their ids."""
    query = sa.select(tables.c.id).where(
        tables.c.created_at < datetime.now(UTC) - _LONGEST_WRITING,
        *(~sa.exists().where(it.c.table_id == tables.c.id) for it in (states, seats, deletions)),
    )
    with store.reading() as connection:
        rows = [{"table_id": it, "is_cleared": False} for it in connection.scalars(query)]
    if rows:
        with store.writing() as connection:
            connection.execute(insert_if_new(connection, deletions), rows)


def clear_rows(store: Store, table_id: str) -> None:
    """Those of one deleted table. SQLite's log has them until the next `clear_away`."""
    is_cleared = False
    while not is_cleared:
        with store.writing_and_then_pausing() as connection:
            is_cleared = _clear_some(connection, table_id)


def clear_away_or_log(store: Store) -> None:
    """For the server, which tries again when it next starts or deletes a table."""
    try:
        clear_away(store)
    except StorageError as fault:
        _log.warning("The rows of a deleted table have yet to be erased. %s", fault)


def _pass_on_kept_seats(connection: sa.Connection, table_id: str) -> None:
    """A device may know its token only from this table, and have a seat with it at a rematch."""
    kept = device_seats.c
    elsewhere = (
        sa.select(
            *(seats.c[it.name] if it.name in ("table_id", "seat") else it for it in device_seats.c)
        )
        .join_from(device_seats, seats, seats.c.token_hash == kept.token_hash)
        .where(kept.table_id == table_id, kept.is_held, seats.c.table_id != table_id)
    )
    connection.execute(insert_if_new(connection, device_seats).from_select(kept.keys(), elsewhere))


def _drop_presence(connection: sa.Connection, table_id: str) -> None:
    query = sa.select(servers.c.id, servers.c.present).where(
        sa.cast(servers.c.present, sa.Text).contains(table_id)
    )
    for server_id, present in connection.execute(query.with_for_update()).all():
        present.pop(table_id, None)
        connection.execute(servers.update().where(servers.c.id == server_id), {"present": present})


def _clear_some(connection: sa.Connection, table_id: str) -> bool:
    """Returns whether there is no more to do, as when a restore has brought the table back."""
    deletion = deletions.update().where(deletions.c.table_id == table_id, ~deletions.c.is_cleared)
    if connection.execute(deletion.values(is_cleared=False)).rowcount == 0:  # it takes the lock
        return True
    if not table_exists(connection, table_id):
        if not _clear_some_rows(connection, packs.c.last_move, packs.c.data, table_id):
            return False
        if not _clear_some_rows(connection, notes.c.number, notes.c.note, table_id):
            return False
        _clear_last_rows(connection, table_id)
    connection.execute(deletion.values(is_cleared=True))
    return True


def _clear_some_rows(
    connection: sa.Connection, number: sa.Column[int], bulk: sa.Column[Any], table_id: str
) -> bool:
    """Returns whether they were the last."""
    part = number.table
    is_ours = part.c.table_id == table_id
    query = sa.select(number, stored_size(bulk)).where(is_ours).order_by(number)
    rows = connection.execute(query.limit(_ROWS_IN_A_TRANSACTION)).all()
    totals = accumulate(size for _, size in rows)
    for place, total in enumerate(totals):
        if total >= _BYTES_IN_A_TRANSACTION or place + 1 == _ROWS_IN_A_TRANSACTION:
            connection.execute(part.delete().where(is_ours, number <= rows[place][0]))
            return False
    connection.execute(part.delete().where(is_ours))
    return True


def _clear_last_rows(connection: sa.Connection, table_id: str) -> None:
    """Its cards go too, unless another table has the same."""
    its_row = tables.c.id == table_id
    its_cards = sa.select(contents.c.id).join(tables).where(its_row).with_for_update(of=contents)
    content_id = connection.scalar(its_cards)
    # Some of the first two may have been on their way as the table was deleted.
    for part in (device_seats, notices, feedback, timings):
        connection.execute(part.delete().where(part.c.table_id == table_id))
    connection.execute(tables.delete().where(its_row))
    is_used = sa.exists().where(tables.c.content_id == content_id)
    connection.execute(contents.delete().where(contents.c.id == content_id, ~is_used))
