"""Reads and writes tables. Each method is one transaction, committed before it returns."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.core.history import Entry, read_entry
from backroom.core.record import Record
from backroom.core.state import State
from backroom.table.database import cause_of
from backroom.table.errors import Conflict, NotFound, StorageError
from backroom.table.schema import entries, seats, states, tables

HUMAN = "human"


@dataclass(frozen=True)
class Seat:
    """`kind` is "human" or a bot's name. A seat that nobody has taken yet has no `name`."""

    kind: str
    name: str | None = None
    token_hash: str | None = None


@dataclass(frozen=True)
class StoredTable:
    id: str
    setup: JsonObject
    pace: str
    seats: list[Seat]
    history: list[JsonObject]
    state: JsonObject
    rematch_id: str | None = None
    outcome: JsonObject | None = None

    def record(self) -> JsonObject:
        """It needs no rules, so a finished game stays readable whatever becomes of them."""
        if self.outcome is None:
            raise Conflict("A record holds every secret, so it is given out only after the game.")
        players = len(self.seats)
        history = [read_entry(number, entry, players) for number, entry in enumerate(self.history)]
        return Record(self.setup, history, self.outcome).to_json()


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise Conflict("Another move got there first.") from None
        except sa.exc.SQLAlchemyError as fault:
            raise StorageError(f"The database failed: {cause_of(fault)}. Try again.") from None

    def create(self, table: StoredTable, rematch_of: str | None = None) -> None:
        now = datetime.now(UTC)
        owned = {"table_id": table.id}
        with self._transaction() as connection:
            connection.execute(
                tables.insert().values(
                    id=table.id, created_at=now, setup=table.setup, pace=table.pace
                )
            )
            for number, seat in enumerate(table.seats):
                connection.execute(seats.insert().values(**owned, seat=number, **asdict(seat)))
            for number, entry in enumerate(table.history):
                connection.execute(entries.insert().values(**owned, number=number, entry=entry))
            connection.execute(states.insert().values(**owned, state=table.state))
            if rematch_of is not None:
                connection.execute(
                    tables.update().where(tables.c.id == rematch_of).values(rematch_id=table.id)
                )

    def load(self, table_id: str) -> StoredTable:
        with self._transaction() as connection:
            table = connection.execute(
                sa.select(tables, states.c.state, states.c.outcome)
                .join(states)
                .where(tables.c.id == table_id)
            ).one_or_none()
            if table is None:
                raise NotFound("There is no such table. Check the link.")
            seat_rows = connection.execute(
                seats.select().where(seats.c.table_id == table_id).order_by(seats.c.seat)
            )
            seated = [Seat(row.kind, row.name, row.token_hash) for row in seat_rows]
            history = connection.scalars(
                sa.select(entries.c.entry)
                .where(entries.c.table_id == table_id)
                .where(entries.c.number <= table.state["moves_made"])
                .order_by(entries.c.number)
            )
            return StoredTable(
                table_id,
                table.setup,
                table.pace,
                seated,
                list(history),
                table.state,
                table.rematch_id,
                table.outcome,
            )

    def take_seat(self, table_id: str, number: int, seat: Seat) -> None:
        with self._transaction() as connection:
            taken = connection.execute(
                seats.update()
                .where(seats.c.table_id == table_id, seats.c.seat == number, seats.c.name.is_(None))
                .values(name=seat.name, token_hash=seat.token_hash)
            )
            if taken.rowcount == 0:
                raise Conflict("That seat is taken.")

    def add_move(self, table_id: str, entry: Entry, state: State) -> None:
        """The entry's number is part of its key, so two moves can never share one."""
        outcome = state.outcome()
        with self._transaction() as connection:
            connection.execute(
                entries.insert().values(
                    table_id=table_id, number=entry.number, entry=entry.to_json()
                )
            )
            connection.execute(
                states.update()
                .where(states.c.table_id == table_id)
                .values(state=state.save(), outcome=None if outcome is None else outcome.to_json())
            )

    def overwrite_move(self, table_id: str, entry: Entry) -> None:
        """In SQLite, what it replaces is also cleared from the write-ahead log."""
        with self._transaction() as connection:
            connection.execute(
                entries.update()
                .where(entries.c.table_id == table_id, entries.c.number == entry.number)
                .values(entry=entry.to_json())
            )
        if self._engine.dialect.name == "sqlite":
            with closing(self._engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
