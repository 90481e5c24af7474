"""Writes a new table. A large one takes several short transactions, so that no move waits long."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

import sqlalchemy as sa

from backroom.table.errors import Deleted, WriteConflict
from backroom.table.packing import as_line, pack
from backroom.table.setups import PackedContent
from backroom.table.storage.database import insert_if_new, upsert
from backroom.table.storage.packs import Pack, add_packs, delete_packs, in_packs
from backroom.table.storage.rows import attendance_as_json, seat_rows, struck_passages
from backroom.table.storage.schema import contents, deletions, packs, seats, states, tables
from backroom.table.storage.stored import Origin, StoredTable, new_id

_BYTES_IN_A_TRANSACTION = 256_000


@dataclass(frozen=True)
class PackedTable:
    """A table that is cheap to hand to another process and to write, however long its game."""

    table: StoredTable
    """Without its history, which is in `packs`."""
    packs: list[Pack]
    position: bytes

    @classmethod
    def of(cls, table: StoredTable) -> "PackedTable":
        packed = list(in_packs(map(as_line, table.history)))
        light = replace(
            table,
            history=[],
            state={"moves_made": table.moves},
            struck=struck_passages(table.history),
            history_bytes=sum(each.size + 1 for each in packed),
        )
        return cls(light, packed, pack(table.state))

    def batches(self) -> Iterator[list[Pack]]:
        """The packs, as many at a time as one transaction should write."""
        batch: list[Pack] = []
        for each in self.packs:
            if sum(len(it.data) for it in batch) >= _BYTES_IN_A_TRANSACTION:
                yield batch
                batch = []
            batch.append(each)
        yield batch


def add_whole(connection: sa.Connection, packed: PackedTable) -> None:
    begin_table(connection, packed.table)
    add_packs(connection, packed.table.id, packed.packs)
    finish_table(connection, packed)


def begin_table(connection: sa.Connection, table: StoredTable) -> None:
    """It clears whatever an earlier try at the same request has left, unless that succeeded."""
    keep_content(connection, table.setup.content)
    row = {
        "id": table.id,
        "created_at": datetime.now(UTC),
        "setup": table.setup.rules,
        "content_id": table.setup.content.id,
        "is_upload": table.is_upload,
        **asdict(table.settings),
    }
    if table.origin is not None:
        row |= {"forked_from": table.origin.table_id, "forked_at": table.origin.move}
    connection.execute(insert_if_new(connection, tables), row)
    # This takes the row's lock, so that two tries go one after the other.
    connection.execute(tables.update().where(tables.c.id == table.id), row)
    if table_exists(connection, table.id):
        raise AlreadyThere
    check_not_deleted(connection, table.id)
    delete_packs(connection, table.id)


def table_exists(connection: sa.Connection, table_id: str) -> bool:
    query = sa.select(states.c.table_id).where(states.c.table_id == table_id)
    return connection.scalar(query) is not None


def check_not_deleted(connection: sa.Connection, table_id: str) -> None:
    """For a table that has no state."""
    if connection.scalar(sa.select(deletions.c.table_id).where(deletions.c.table_id == table_id)):
        raise Deleted(table_id)


class AlreadyThere(Exception):
    """The table's request was sent twice."""


def keep_content(connection: sa.Connection, content: PackedContent) -> None:
    """A copy that is already there is written again if it differs, which mends a damaged one."""
    insert = upsert(connection, contents)
    mending = insert.on_conflict_do_update(
        index_elements=[contents.c.id],
        set_={"size": insert.excluded.size, "data": insert.excluded.data},
        where=contents.c.data != insert.excluded.data,
    )
    connection.execute(mending, {"id": content.id, "size": content.size, "data": content.data})


def finish_table(connection: sa.Connection, packed: PackedTable) -> None:
    """From here on the table exists. A fork raises `WriteConflict` if its origin has had a strike
    since it was read, and so does a table whose packs a second try has cleared.
    """
    table = packed.table
    stored = sa.select(sa.func.count()).where(packs.c.table_id == table.id)
    if connection.scalar(stored) != len(packed.packs):
        raise WriteConflict("That table is being opened by another request. Try again.")
    if table.origin is not None:
        _note_fork(connection, table.origin)
    connection.execute(seats.insert(), seat_rows(table.id, table.seats))
    progress = {
        "table_id": table.id,
        "edition": new_id(),  # a deleted table may have had this id
        "moves": table.moves,
        "position": packed.position,
        "outcome": table.outcome,
        "history_bytes": table.history_bytes,
        "struck": table.struck,
        "changed_at": table.changed_at,
        "attendance": attendance_as_json(table.attendance),
    }
    connection.execute(states.insert(), progress)


def _note_fork(connection: sa.Connection, origin: Origin) -> None:
    """Raising the revision makes a strike that is under way begin again, and find the fork."""
    is_as_read = (states.c.table_id == origin.table_id) & (states.c.strikes == origin.strikes)
    update = states.update().where(is_as_read).values(revision=states.c.revision + 1)
    if connection.execute(update).rowcount == 0:
        if not table_exists(connection, origin.table_id):
            raise WriteConflict("That game has just been deleted.")
        raise WriteConflict("Some words have just been struck from that game. Try again.")


def abandon_table(connection: sa.Connection, table_id: str) -> None:
    """Remove a table that was begun and could not be finished."""
    if not table_exists(connection, table_id):
        delete_packs(connection, table_id)
        connection.execute(tables.delete().where(tables.c.id == table_id))
