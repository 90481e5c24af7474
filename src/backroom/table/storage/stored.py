"""A table as the database holds it. None of this needs the game's rules."""

import secrets
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from backroom.core.data import JsonObject
from backroom.core.errors import RecordError
from backroom.core.history import Entry, read_entry
from backroom.core.resigning import history_naming_winners
from backroom.table.errors import Damaged
from backroom.table.packing import DAMAGED
from backroom.table.replies import Note
from backroom.table.seating import Attendance, Revocation, Seat
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.packs import Pack

_ID_BYTES = 12


def new_id() -> str:
    return secrets.token_hex(_ID_BYTES)


def plain_id(given: str) -> str:
    """Empty if it is no id of ours. PostgreSQL refuses some characters even in a query."""
    return given if given.isascii() and given.isalnum() else ""


class TableVersion(NamedTuple):
    """`revision` counts changes. `edition` is new whenever history is rewritten."""

    revision: int = 0
    edition: str = ""


class Origin(NamedTuple):
    """The table that a fork was made from, and the last move that they have in common."""

    table_id: str
    move: int
    strikes: int = 0
    """How many that table had had. It matters only until the fork is stored."""


@dataclass(frozen=True, eq=False, kw_only=True)
class TableProgress:
    """What a table gathers as it goes, apart from its game. A live table holds the same."""

    version: TableVersion = field(default_factory=TableVersion)
    changed_at: float = field(default_factory=time.time)
    attendance: Attendance = field(default_factory=Attendance)
    struck: tuple[int, ...] = ()
    strikes: int = 0
    note_count: int = 0
    rematch_id: str | None = None
    history_bytes: int = 0
    """The length of all its moves as JSON."""


@dataclass(frozen=True)
class StoredTable(TableProgress):
    """`history` ends with the latest move, and holds as many before it as were asked for."""

    id: str
    setup: Setup
    settings: Settings
    seats: list[Seat]
    history: list[JsonObject]
    state: JsonObject
    outcome: JsonObject | None = None
    is_upload: bool = False
    origin: Origin | None = None

    @property
    def moves(self) -> int:
        return int(self.state["moves_made"])

    @property
    def has_no_secrets(self) -> bool:
        """A finished game has none, and an uploaded record was open to its sender."""
        return self.outcome is not None or self.is_upload

    def entries(self) -> list[Entry]:
        entries = as_entries(self.history, self.moves + 1 - len(self.history), len(self.seats))
        return history_naming_winners(entries, self.outcome, self.state.get("resigned"))


def as_entries(stored: list[JsonObject], first_move: int, players: int) -> list[Entry]:
    try:
        return [read_entry(n, entry, players) for n, entry in enumerate(stored, first_move)]
    except RecordError:
        raise Damaged(DAMAGED) from None


class HeldSeat(NamedTuple):
    table_id: str
    seat: int
    is_finished: bool


Reseating = dict[int, int | str]
"""For each seat that has moved, its new number; for each that was given up, its player's name."""


class Timing(NamedTuple):
    """A person's move at a playtest. `task` is what everyone was told that they had to do."""

    move: int
    seat: int
    made_at: float
    seconds: float
    task: str
    is_resignation: bool


@dataclass(frozen=True)
class Writes:
    """All that one change puts in the database, together or not at all."""

    table_id: str
    expected: TableVersion
    progress: TableProgress
    seats: list[Seat] | None
    notes: list[Note]
    entry: Pack | None
    position: bytes | None
    """The state after that entry, packed."""
    outcome: JsonObject | None
    rematch: StoredTable | None
    settings: Settings | None
    setup: Setup | None
    """Given when the game is set up afresh. Then `entry` replaces the first one."""
    reseating: Reseating
    revocation: Revocation | None
    """It changes the other tables at which the old token has a seat."""
    timing: Timing | None = None
