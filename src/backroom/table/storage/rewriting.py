"""Finds the tables that have grown from one another, and rewrites their pasts together."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.core.history import Entry
from backroom.table.errors import WriteConflict
from backroom.table.replies import Note
from backroom.table.seating import Attendance, Seat
from backroom.table.storage.notifications import notify_of_change
from backroom.table.storage.schema import entries, notes, seats, states, tables
from backroom.table.storage.store import TOO_BUSY, Store, attendance_as_json, entry_row
from backroom.table.storage.stored import TableVersion, new_id


@dataclass(frozen=True)
class Rewrite:
    """What a strike changes at one table. `state` and `outcome` go together."""

    table_id: str
    expected: TableVersion
    entries: list[Entry] = field(default_factory=list)
    state: JsonObject | None = None
    outcome: JsonObject | None = None
    notes: list[Note] = field(default_factory=list)
    seats: dict[int, Seat] = field(default_factory=dict)
    attendance: Attendance | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.entries or self.state or self.notes or self.seats or self.attendance)


def forks_of(store: Store, table_id: str, first_shared: int = 0) -> list[str]:
    """Those whose past includes that move."""
    is_fork = (tables.c.forked_from == table_id) & (tables.c.forked_at >= first_shared)
    with store.reading() as connection:
        return list(connection.scalars(sa.select(tables.c.id).where(is_fork)))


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
    if rewrite.entries or rewrite.state:
        values["edition"] = new_id()
    if rewrite.state is not None:
        values |= {"state": rewrite.state, "outcome": rewrite.outcome}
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

    for entry in rewrite.entries:
        update(entries.c.number, entry.number, entry_row(entry.to_json()))
    for note in rewrite.notes:
        update(notes.c.number, note["number"], {"note": note})
    for number, seat in rewrite.seats.items():
        update(seats.c.seat, number, {"name": seat.name})
