"""Reads and writes tables. Each method is all or nothing, and commits before it returns."""

import json
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict, fields
from typing import Any

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.core.errors import SetupError
from backroom.table.errors import Damaged, DamagedFile, NotFound, StorageError, WriteConflict
from backroom.table.packing import DAMAGED, unpack
from backroom.table.replies import Note
from backroom.table.seating import HUMAN, Revocation, Seat
from backroom.table.settings import Settings
from backroom.table.setups import PackedContent, Setup
from backroom.table.storage import adding
from backroom.table.storage.adding import PackedTable
from backroom.table.storage.failures import translating_failures
from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.packs import (
    MOVES_BETWEEN_MERGES,
    add_packs,
    delete_packs,
    entries_in,
    merge_latest,
    read_packs,
)
from backroom.table.storage.plain_moves import is_plain_move, write_plain_moves
from backroom.table.storage.rows import (
    attendance_as_json,
    decoding,
    read_attendance,
    read_note,
    seat_rows,
)
from backroom.table.storage.schema import contents, notes, seats, servers, states, tables, timings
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

_IDS_PER_QUERY = 1000
# Built once: making a statement costs more than running it.
_VERSION_IN_WORDS = states.c.table_id + ":" + sa.cast(states.c.revision, sa.Text) + ":"
# As one text, since the driver hands over the interpreter for each row, and waits to get it back.
_VERSIONS = sa.select(sa.func.aggregate_strings(_VERSION_IN_WORDS + states.c.edition, " ")).where(
    states.c.table_id.in_(sa.bindparam("ids", expanding=True))
)
_UPDATE_IF_UNCHANGED = states.update().where(
    states.c.table_id == sa.bindparam("id"),
    states.c.revision == sa.bindparam("old_revision"),
    states.c.edition == sa.bindparam("old_edition"),
)
_TABLE = (
    sa.select(tables, states, contents.c.size, contents.c.data)
    .select_from(tables.join(states).outerjoin(contents))
    .where(tables.c.id == sa.bindparam("id"))
)
_SEATS = seats.select().where(seats.c.table_id == sa.bindparam("id")).order_by(seats.c.seat)
_SECONDS_BETWEEN_BATCHES = 0.005
"""A lock goes to whoever asks first, which without a pause would be its last holder again."""
_PAUSE_PER_SECOND_OF_WRITING = 3
"""A writer that waits for SQLite sleeps between tries, for up to twice as long as it has waited."""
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
        self._writer = engine.execution_options(is_writing=True)
        self._snapshots = (  # an SQLite transaction is already one
            engine
            if self._is_sqlite
            else engine.execution_options(isolation_level="REPEATABLE READ")
        )

    @contextmanager
    def reading(self, *, at_one_instant: bool = False) -> Iterator[sa.Connection]:
        engine = self._snapshots if at_one_instant else self.engine
        with translating_failures(), engine.begin() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._turn_to_write, translating_failures(), self._writer.begin() as connection:
            yield connection

    @contextmanager
    def writing_and_then_pausing(self) -> Iterator[sa.Connection]:
        """For one of many transactions in a row. The pause lets any other writer in."""
        began = time.monotonic()
        with self.writing() as connection:
            yield connection
        time.sleep(_PAUSE_PER_SECOND_OF_WRITING * (time.monotonic() - began))

    def create(self, table: StoredTable | PackedTable) -> None:
        """A table that is there already, because its request was sent twice, is left as it is.

        A fork raises `WriteConflict` if its origin has had a strike since it was read.
        """
        packed = table if isinstance(table, PackedTable) else PackedTable.of(table)
        try:
            self._add(packed)
        except (StorageError, WriteConflict, adding.AlreadyThere):
            if not self.versions([packed.table.id]):
                with suppress(StorageError), self.writing() as connection:
                    adding.abandon_table(connection, packed.table.id)
                raise

    def _add(self, packed: PackedTable) -> None:
        batches = list(packed.batches())
        for number, batch in enumerate(batches, start=1):
            if number > 1:
                time.sleep(_SECONDS_BETWEEN_BATCHES)
            with self.writing() as connection:
                if number == 1:
                    adding.begin_table(connection, packed.table)
                add_packs(connection, packed.table.id, batch)
                if number == len(batches):
                    adding.finish_table(connection, packed)

    def load(self, table_id: str, latest_moves: int | None = None) -> StoredTable:
        """With its whole history, or only with so many of its latest moves.

        The content is not unpacked, so damage to it shows only when it is used.
        """
        with decoding(), self.reading(at_one_instant=True) as connection:
            row = connection.execute(_TABLE, {"id": table_id}).one_or_none()
            if row is None:
                adding.check_not_deleted(connection, table_id)
                raise NotFound(NO_SUCH_TABLE)
            after = -1 if latest_moves is None else max(row.moves - latest_moves, -1)
            stored = read_packs(connection, table_id, after, row.moves)
            seated = connection.execute(_SEATS, {"id": table_id}).all()
        with decoding():
            table = _as_table(row, seated, entries_in(stored, after, row.moves))
            is_whole = len(table.history) == table.moves - after and row.data is not None
            if not is_whole or len(seated) != table.setup.rules["players"]:
                raise Damaged(DAMAGED)
        return table

    def read_entries(self, table_id: str, after: int, last: int) -> list[JsonObject]:
        with decoding(), self.reading() as connection:
            stored = read_packs(connection, table_id, after, last)
        with decoding():
            return entries_in(stored, after, last)

    def read_notes(self, table_id: str, after: int, last: int) -> list[Note]:
        is_wanted = (notes.c.table_id == table_id) & notes.c.number.between(after + 1, last)
        query = sa.select(notes.c.note).where(is_wanted).order_by(notes.c.number)
        with decoding(), self.reading() as connection:
            return [read_note(note) for note in connection.scalars(query).all()]

    def finished_by_people(self, game: str) -> list[str]:
        """The ids of that game's finished tables that had a person in a seat, oldest first.

        The database is not asked to look inside JSON, which fails for all if one value is odd.
        """
        has_a_person = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.kind == HUMAN)
        setup, outcome = (sa.cast(it, sa.Text) for it in (tables.c.setup, states.c.outcome))
        query = (
            sa.select(tables.c.id, setup)
            .join(states)
            .where(~tables.c.is_upload, has_a_person, outcome != "null")
            .order_by(tables.c.created_at)
        )
        with self.reading() as connection:
            return [table_id for table_id, it in connection.execute(query) if _may_be_of(game, it)]

    def seats_held_by(self, token_hash: str) -> list[HeldSeat]:
        is_finished = sa.cast(states.c.outcome, sa.Text) != "null"  # unread, as it may be damaged
        query = (
            sa.select(seats.c.table_id, seats.c.seat, is_finished)
            .join(states, states.c.table_id == seats.c.table_id)
            .where(seats.c.token_hash == token_hash)
        )
        with self.reading() as connection:
            rows = connection.execute(query)
            return [HeldSeat(table_id, seat, bool(is_over)) for table_id, seat, is_over in rows]

    def versions(self, table_ids: list[str]) -> dict[str, TableVersion]:
        found: dict[str, TableVersion] = {}
        with self.reading() as connection:
            for start in range(0, len(table_ids), _IDS_PER_QUERY):
                ids = table_ids[start : start + _IDS_PER_QUERY]
                for words in (connection.scalar(_VERSIONS, {"ids": ids}) or "").split():
                    with suppress(ValueError):  # a damaged table, which says so when it is loaded
                        table_id, revision, edition = words.split(":", 2)
                        found[table_id] = TableVersion(int(revision), edition)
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
            written = self._write_all([writes for writes, _ in batch])
        except Exception as fault:
            for pending in batch:
                if len(batch) > 1 and isinstance(fault, Damaged | DamagedFile):
                    self._write_together([pending])  # so that only the damaged table fails
                else:
                    pending[1].set_exception(fault)
        else:
            for (_, outcome), is_written in zip(batch, written, strict=True):
                outcome.set_result(is_written)

    def _write_all(self, batch: list[Writes]) -> list[bool]:
        with translating_failures():
            if self._is_sqlite and all(map(is_plain_move, batch)):
                return write_plain_moves(self.engine, batch)
            with self._writer.begin() as connection:
                return [_write(connection, writes) for writes in batch]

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


def _may_be_of(game: str, stored_setup: str) -> bool:
    """A damaged one may be, and says that it is damaged when it is loaded."""
    with suppress(Damaged), decoding():
        return bool(json.loads(stored_setup)["game"] == game)
    return True


def _as_table(row: Any, seated: Sequence[Any], history: list[JsonObject]) -> StoredTable:
    try:
        settings = Settings(*(getattr(row, each.name) for each in fields(Settings)))
    except SetupError:
        raise Damaged(DAMAGED) from None
    return StoredTable(
        row.id,
        Setup(row.setup, PackedContent(row.content_id, row.size, row.data)),
        settings,
        [Seat(it.kind, it.name, it.token_hash) for it in seated],
        history,
        unpack(row.position),
        rematch_id=row.rematch_id,
        outcome=row.outcome,
        is_upload=row.is_upload,
        origin=row.forked_from and Origin(row.forked_from, row.forked_at),
        attendance=read_attendance(row.attendance),
        struck=tuple(row.struck),
        strikes=row.strikes,
        note_count=row.note_count,
        history_bytes=row.history_bytes,
        changed_at=row.changed_at,
        version=TableVersion(row.revision, row.edition),
    )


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
    if writes.entry is not None:
        values |= {
            "moves": writes.entry.last_move,
            "position": writes.position,
            "outcome": writes.outcome,
            "history_bytes": progress.history_bytes,
        }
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
        with decoding():
            revision, stored = connection.execute(query).one()
            attendance = read_attendance(stored)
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
            tables.update().where(tables.c.id == table_id).values(setup=writes.setup.rules)
        )
        delete_packs(connection, table_id)
    if writes.reseating:
        _reseat_notes(connection, table_id, writes.reseating)
    if writes.entry is not None:
        add_packs(connection, table_id, [writes.entry])
        if writes.outcome is not None or writes.entry.last_move % MOVES_BETWEEN_MERGES == 0:
            merge_latest(connection, table_id, writes.entry.last_move)
    if writes.timing is not None:
        connection.execute(timings.insert().values(table_id=table_id, **writes.timing._asdict()))
    for note in writes.notes:
        connection.execute(
            notes.insert().values(table_id=table_id, number=note["number"], note=note)
        )
    if writes.seats is not None:
        connection.execute(seats.delete().where(seats.c.table_id == table_id))
        connection.execute(seats.insert(), seat_rows(table_id, writes.seats))
    if writes.revocation is not None:
        _revoke_elsewhere(connection, writes.revocation)
    if writes.settings is not None:
        connection.execute(
            tables.update().where(tables.c.id == table_id).values(asdict(writes.settings))
        )
    if writes.rematch is not None:
        adding.add_whole(connection, PackedTable.of(writes.rematch))
        connection.execute(
            tables.update().where(tables.c.id == table_id).values(rematch_id=writes.rematch.id)
        )
