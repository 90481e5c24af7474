"""Reads and writes tables. Each method is all or nothing, and commits before it returns."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from backroom.core.data import JsonObject
from backroom.core.history import STRUCK
from backroom.table.errors import NotFound, StorageError, WriteConflict
from backroom.table.replies import Note
from backroom.table.seating import HUMAN, Attendance, Revocation, Seat
from backroom.table.settings import Settings
from backroom.table.storage.database import cause_of
from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.schema import entries, notes, seats, servers, states, tables
from backroom.table.storage.stored import (
    HeldSeat,
    Origin,
    Reseating,
    StoredTable,
    TableVersion,
    Writes,
)
from backroom.table.storage.write_ahead_log import WriteAheadLog

NO_SUCH_TABLE = "There is no such table. Check the link."
TOO_BUSY = "The table is changing too quickly. Try again."
Presence = dict[str, list[int]]
"""The connected seats of each table."""

_ATTENDANCE = TypeAdapter(Attendance)
_IDS_PER_QUERY = 1000
# Built once: making a statement costs more than running it.
_VERSIONS = sa.select(states.c.table_id, states.c.revision, states.c.edition).where(
    states.c.table_id.in_(sa.bindparam("ids", expanding=True))
)
_UPDATE_IF_UNCHANGED = states.update().where(
    states.c.table_id == sa.bindparam("id"),
    states.c.revision == sa.bindparam("old_revision"),
    states.c.edition == sa.bindparam("old_edition"),
)
_ADD_ENTRY = entries.insert()
_PendingWrite = tuple[Writes, Future[bool]]
"""With whether the table was still at the expected version, and so has been written."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        # SQLite takes one writer at a time, and makes the others sleep and try again.
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._waiting: deque[_PendingWrite] = deque()
        self._turn_to_write: AbstractContextManager[object] = (
            threading.Lock() if self._is_sqlite else nullcontext()
        )
        self.write_ahead_log = WriteAheadLog(engine, self._turn_to_write)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except sa.exc.SQLAlchemyError as fault:
            raise StorageError(f"The database failed: {cause_of(fault)}. Try again.") from None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._turn_to_write, self.reading() as connection:
            yield connection

    def create(self, table: StoredTable) -> None:
        """A table that is there already, because its request was sent twice, is left as it is.

        A fork raises `WriteConflict` if its origin has had a strike since it was read.
        """
        try:
            with self.writing() as connection:
                if table.origin is not None:
                    _note_fork(connection, table.origin)
                _insert(connection, table)
        except StorageError:
            if not self.versions([table.id]):
                raise

    def load(self, table_id: str, latest_moves: int | None = None) -> StoredTable:
        """With its whole history, or only with so many of its latest moves."""
        with self.reading() as connection:
            query = sa.select(tables, states).join(states).where(tables.c.id == table_id)
            row = connection.execute(query).one_or_none()
            if row is None:
                raise NotFound(NO_SUCH_TABLE)
            moves = row.state["moves_made"]
            after = -1 if latest_moves is None else moves - latest_moves
            seated = seats.select().where(seats.c.table_id == table_id).order_by(seats.c.seat)
            is_struck = (entries.c.table_id == table_id) & entries.c.is_struck
            struck = connection.scalars(sa.select(entries.c.number).where(is_struck)).all()
            return StoredTable(
                table_id,
                row.setup,
                Settings(*(getattr(row, each.name) for each in fields(Settings))),
                [Seat(it.kind, it.name, it.token_hash) for it in connection.execute(seated)],
                _between(connection, entries.c.entry, table_id, after, moves),
                row.state,
                rematch_id=row.rematch_id,
                outcome=row.outcome,
                is_upload=row.is_upload,
                origin=row.forked_from and Origin(row.forked_from, row.forked_at),
                attendance=_ATTENDANCE.validate_python(row.attendance or {}),
                struck=tuple(sorted(struck)),
                strikes=row.strikes,
                note_count=row.note_count,
                changed_at=row.changed_at,
                version=TableVersion(row.revision, row.edition),
            )

    def read_entries(self, table_id: str, after: int, last: int) -> list[JsonObject]:
        with self.reading() as connection:
            return _between(connection, entries.c.entry, table_id, after, last)

    def read_notes(self, table_id: str, after: int, last: int) -> list[Note]:
        with self.reading() as connection:
            return _between(connection, notes.c.note, table_id, after, last)

    def finished_by_people(self, game: str) -> list[str]:
        """The ids of that game's finished tables that had a person in a seat, oldest first."""
        has_a_person = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.kind == HUMAN)
        query = (
            sa.select(tables.c.id, states.c.outcome)
            .join(states)
            .where(tables.c.setup["game"].as_string() == game, ~tables.c.is_upload, has_a_person)
            .order_by(tables.c.created_at)
        )
        with self.reading() as connection:
            return [row.id for row in connection.execute(query) if row.outcome is not None]

    def seats_held_by(self, token_hash: str) -> list[HeldSeat]:
        query = (
            sa.select(seats.c.table_id, seats.c.seat, states.c.outcome)
            .join(states, states.c.table_id == seats.c.table_id)
            .where(seats.c.token_hash == token_hash)
        )
        with self.reading() as connection:
            rows = connection.execute(query)
            return [HeldSeat(row.table_id, row.seat, row.outcome is not None) for row in rows]

    def versions(self, table_ids: list[str]) -> dict[str, TableVersion]:
        found: dict[str, TableVersion] = {}
        with self.reading() as connection:
            for start in range(0, len(table_ids), _IDS_PER_QUERY):
                ids = table_ids[start : start + _IDS_PER_QUERY]
                rows = connection.execute(_VERSIONS, {"ids": ids})
                found |= {row.table_id: TableVersion(row.revision, row.edition) for row in rows}
        return found

    def commit(self, writes: Writes) -> None:
        """Raises `WriteConflict`, with nothing written, unless the table is still as `expected`.

        In SQLite, whoever gets the turn to write also writes for all who wait, so that a slow disk
        is flushed once for them all.
        """
        is_written: Future[bool] = Future()
        if self._is_sqlite:
            self._waiting.append((writes, is_written))
            with self._turn_to_write:
                if not is_written.done():
                    batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
                    self._write_together(batch)
        else:
            self._write_together([(writes, is_written)])
        if not is_written.result():
            raise WriteConflict(TOO_BUSY)

    def _write_together(self, batch: list[_PendingWrite]) -> None:
        try:
            with self.reading() as connection:
                written = [_write(connection, writes) for writes, _ in batch]
        except Exception as fault:
            for _, outcome in batch:
                outcome.set_exception(fault)
        else:
            for (_, outcome), is_written in zip(batch, written, strict=True):
                outcome.set_result(is_written)

    def publish_presence(self, server_id: str, present: Presence, stale_before: float) -> None:
        with self.writing() as connection:
            is_outdated = (servers.c.id == server_id) | (servers.c.seen_at < stale_before)
            connection.execute(servers.delete().where(is_outdated))
            if present:
                connection.execute(
                    servers.insert().values(id=server_id, seen_at=time.time(), present=present)
                )

    def try_a_write(self) -> None:
        """It reaches the disk, and leaves everything as it was."""
        with self.writing() as connection:
            connection.execute(servers.insert().values(id="", seen_at=0, present={}))
            connection.execute(servers.delete().where(servers.c.id == ""))

    def presence_elsewhere(self, server_id: str, stale_before: float) -> list[Presence]:
        query = sa.select(servers.c.present).where(
            servers.c.id != server_id, servers.c.seen_at >= stale_before
        )
        with self.reading() as connection:
            return list(connection.scalars(query))


def _between(
    connection: sa.Connection, column: sa.Column[JsonObject], table_id: str, after: int, last: int
) -> list[Any]:
    number = column.table.c.number
    query = sa.select(column).where(
        column.table.c.table_id == table_id, number > after, number <= last
    )
    return list(connection.scalars(query.order_by(number)))


def _seat_rows(seated: list[Seat]) -> list[JsonObject]:
    return [{"seat": number, **asdict(seat)} for number, seat in enumerate(seated)]


def attendance_as_json(attendance: Attendance) -> Any:
    return _ATTENDANCE.dump_python(attendance, mode="json", by_alias=True)


def entry_row(entry: JsonObject) -> JsonObject:
    is_passage = all(event["words"][-1:] == [STRUCK] for event in entry["events"])
    return {"entry": entry, "is_struck": entry["value"] == STRUCK and is_passage}


def _note_fork(connection: sa.Connection, origin: Origin) -> None:
    """Raising the revision makes a strike that is under way begin again, and find the fork."""
    is_as_read = (states.c.table_id == origin.table_id) & (states.c.strikes == origin.strikes)
    update = states.update().where(is_as_read).values(revision=states.c.revision + 1)
    if connection.execute(update).rowcount == 0:
        raise WriteConflict("Some words have just been struck from that game. Try again.")


def _insert(connection: sa.Connection, table: StoredTable) -> None:
    own_row = {"id": table.id, "setup": table.setup, "is_upload": table.is_upload}
    if table.origin is not None:
        own_row |= {"forked_from": table.origin.table_id, "forked_at": table.origin.move}
    connection.execute(
        tables.insert().values(**own_row, **asdict(table.settings), created_at=datetime.now(UTC))
    )
    progress = {"changed_at": table.changed_at, "attendance": attendance_as_json(table.attendance)}
    parts: dict[sa.Table, list[JsonObject]] = {
        seats: _seat_rows(table.seats),
        entries: [
            {"number": number, **entry_row(entry)} for number, entry in enumerate(table.history)
        ],
        states: [{"state": table.state, "outcome": table.outcome, **progress}],
    }
    for part, rows in parts.items():
        connection.execute(part.insert().values(table_id=table.id), rows)


def _write(connection: sa.Connection, writes: Writes) -> bool:
    progress = writes.progress
    values = {
        "id": writes.table_id,
        "old_revision": writes.expected.revision,
        "old_edition": writes.expected.edition,
        **progress.version._asdict(),
        "changed_at": progress.changed_at,
        "attendance": attendance_as_json(progress.attendance),
        "note_count": progress.note_count,
    }
    if writes.state is not None:
        values |= {"state": writes.state, "outcome": writes.outcome}
    if connection.execute(_UPDATE_IF_UNCHANGED, values).rowcount == 0:
        return False
    _write_details(connection, writes)
    notify_of_change(connection, writes.table_id, progress.version.revision)
    return True


def _reseat_notes(connection: sa.Connection, table_id: str, reseating: Reseating) -> None:
    """Notes name people by their seats, and must go on naming the same people."""
    is_ours = notes.c.table_id == table_id
    for note in connection.scalars(sa.select(notes.c.note).where(is_ours)).all():
        words = [reseating.get(word, word) for word in note["words"]]
        if words != note["words"]:
            is_that_note = is_ours & (notes.c.number == note["number"])
            connection.execute(
                notes.update().where(is_that_note).values(note=note | {"words": words})
            )


def _revoke_elsewhere(connection: sa.Connection, revocation: Revocation) -> None:
    """Each table is locked by raising its revision, which also makes its rooms load it afresh."""
    is_old = seats.c.token_hash == revocation.old_hash
    while table_id := connection.scalar(sa.select(seats.c.table_id).where(is_old).limit(1)):
        is_ours = states.c.table_id == table_id
        connection.execute(states.update().where(is_ours).values(revision=states.c.revision + 1))
        query = sa.select(states.c.revision, states.c.attendance).where(is_ours)
        revision, stored = connection.execute(query).one()
        attendance = _ATTENDANCE.validate_python(stored or {})
        is_that_seat = is_old & (seats.c.table_id == table_id)
        for seat in connection.scalars(sa.select(seats.c.seat).where(is_that_seat)).all():
            attendance = attendance.with_token_revoked(revocation.old_hash, seat)
        connection.execute(
            seats.update().where(is_that_seat).values(token_hash=revocation.new_hash)
        )
        connection.execute(
            states.update().where(is_ours).values(attendance=attendance_as_json(attendance))
        )
        notify_of_change(connection, table_id, revision)


def _write_details(connection: sa.Connection, writes: Writes) -> None:
    table_id = writes.table_id
    if writes.setup is not None:
        connection.execute(
            tables.update().where(tables.c.id == table_id).values(setup=writes.setup)
        )
        connection.execute(entries.delete().where(entries.c.table_id == table_id))
    if writes.reseating:
        _reseat_notes(connection, table_id, writes.reseating)
    if writes.entry is not None:
        entry = {"number": writes.entry.number, "entry": writes.entry.to_json()}
        connection.execute(_ADD_ENTRY, {"table_id": table_id, **entry})
    for note in writes.notes:
        connection.execute(
            notes.insert().values(table_id=table_id, number=note["number"], note=note)
        )
    if writes.seats is not None:
        connection.execute(seats.delete().where(seats.c.table_id == table_id))
        connection.execute(seats.insert().values(table_id=table_id), _seat_rows(writes.seats))
    if writes.revocation is not None:
        _revoke_elsewhere(connection, writes.revocation)
    if writes.settings is not None:
        connection.execute(
            tables.update().where(tables.c.id == table_id).values(asdict(writes.settings))
        )
    if writes.rematch is not None:
        _insert(connection, writes.rematch)
        connection.execute(
            tables.update().where(tables.c.id == table_id).values(rematch_id=writes.rematch.id)
        )
