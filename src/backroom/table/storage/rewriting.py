"""Finds the tables that have grown from one another, and rewrites their pasts together."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.table.errors import WriteConflict
from backroom.table.packing import as_line
from backroom.table.replies import Note
from backroom.table.seating import Attendance, Seat
from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.packs import Pack, read_packs, replace_packs
from backroom.table.storage.rows import attendance_as_json, struck_passages
from backroom.table.storage.schema import notes, seats, states, tables
from backroom.table.storage.store import TOO_BUSY, Store
from backroom.table.storage.stored import StoredTable, TableVersion, new_id


@dataclass(frozen=True)
class NewPast:
    """The packs that take the places of others, and the table's figures after that."""

    packs: list[Pack]
    struck: tuple[int, ...]
    history_bytes: int
    position: bytes | None = None
    outcome: JsonObject | None = None
    """It goes with `position`. Without that, neither has changed."""


@dataclass(frozen=True)
class Rewrite:
    """What a strike changes at one table."""

    table_id: str
    expected: TableVersion
    past: NewPast | None = None
    notes: list[Note] = field(default_factory=list)
    seats: dict[int, Seat] = field(default_factory=dict)
    attendance: Attendance | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.past or self.notes or self.seats or self.attendance)


def new_past(store: Store, table: StoredTable, history: list[JsonObject]) -> NewPast:
    """`table` has its whole history, and `history` is to replace that, move for move."""
    with store.reading() as connection:
        stored = read_packs(connection, table.id, -1, table.moves)
    changed, history_bytes = [], 0
    for pack in stored:
        moves = slice(pack.first_move, pack.last_move + 1)
        is_changed = history[moves] != table.history[moves]
        if is_changed:
            changed.append(Pack.of(pack.first_move, list(map(as_line, history[moves]))))
        history_bytes += (changed[-1] if is_changed else pack).size + 1
    struck = struck_passages(history)
    return NewPast(changed, struck, history_bytes)


def forks_of(store: Store, table_id: str, first_shared: int = 0) -> list[str]:
    """Those whose past includes that move."""
    is_fork = (tables.c.forked_from == table_id) & (tables.c.forked_at >= first_shared)
    with store.reading() as connection:
        return list(connection.scalars(sa.select(tables.c.id).join(states).where(is_fork)))


def rematch_of(store: Store, table_id: str) -> str | None:
    with store.reading() as connection:
        found: str | None = connection.scalar(
            sa.select(tables.c.rematch_id).where(tables.c.id == table_id)
        )
        return found


def table_before_rematch(store: Store, table_id: str) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.rematch_id == table_id)
    with store.reading() as connection:
        found: str | None = connection.scalar(query)
        return found


def commit_rewrites(store: Store, rewrites: list[Rewrite]) -> None:
    """Raises `WriteConflict`, with nothing written, unless every table is still as `expected`."""
    with store.writing() as connection:
        for rewrite in sorted(rewrites, key=lambda each: each.table_id):  # so that none deadlock
            _write_progress(connection, rewrite)
            _write_details(connection, rewrite)
    store.write_ahead_log.clear()


def _write_progress(connection: sa.Connection, rewrite: Rewrite) -> None:
    revision, edition = rewrite.expected
    values: JsonObject = {"revision": revision + 1, "strikes": states.c.strikes + 1}
    if past := rewrite.past:
        values |= {"edition": new_id(), "struck": past.struck, "history_bytes": past.history_bytes}
        if past.position is not None:
            values |= {"position": past.position, "outcome": past.outcome}
    if rewrite.attendance is not None:
        values["attendance"] = attendance_as_json(rewrite.attendance)
    update = states.update().where(
        states.c.table_id == rewrite.table_id,
        states.c.revision == revision,
        states.c.edition == edition,
    )
    if connection.execute(update.values(values)).rowcount == 0:
        raise WriteConflict(TOO_BUSY)
    notify_of_change(connection, rewrite.table_id, revision + 1)


def _write_details(connection: sa.Connection, rewrite: Rewrite) -> None:
    def update(place: sa.Column[int], number: int, values: JsonObject) -> None:
        is_that_row = (place.table.c.table_id == rewrite.table_id) & (place == number)
        connection.execute(place.table.update().where(is_that_row).values(values))

    if rewrite.past:
        replace_packs(connection, rewrite.table_id, rewrite.past.packs)
    for note in rewrite.notes:
        update(notes.c.number, note["number"], {"note": note})
    for number, seat in rewrite.seats.items():
        update(seats.c.seat, number, {"name": seat.name})
