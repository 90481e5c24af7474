"""What a reader does with a stored game: its log, its positions, its record, and forks of it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, cast

from backroom.core.errors import quote
from backroom.core.record import Record
from backroom.table.bodies import write_json_reply
from backroom.table.errors import Conflict, Forbidden, TableError
from backroom.table.live import lobby
from backroom.table.live.snapshot import events_as_told, position_as_seen, public_seats
from backroom.table.live.timeline import Timeline
from backroom.table.replies import GameRecord, Outcome, ReplayFrame, ReplayLog, as_json
from backroom.table.seating import (
    HUMAN,
    Attendance,
    Lobby,
    Opening,
    Seat,
    check_seat_number,
    identify,
)
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.adding import PackedTable
from backroom.table.storage.store import Store
from backroom.table.storage.stored import Origin, StoredTable, new_id

SPECTATOR = "spectator"
EVERYTHING = "all"
NOT_YET_A_FORK = "You can play on from a point of a game only once it is over."


@dataclass(frozen=True)
class Eyes:
    """Whose knowledge a replay shows: the `eyes` of its routes."""

    seat: int | None
    sees_everything: bool = False


def _eyes(table: StoredTable, token: str | None, asked_for: str | None) -> Eyes:
    """Until the game is over, a player has their own eyes and a spectator's."""
    own = identify(table.seats, table.attendance, token).seat
    choices = {str(seat): Eyes(seat) for seat in range(len(table.seats))}
    choices |= {SPECTATOR: Eyes(None), EVERYTHING: Eyes(None, sees_everything=True)}
    if asked_for is not None and asked_for not in choices:
        raise TableError(
            f"Eyes may be a seat, {SPECTATOR!r} or {EVERYTHING!r}, not {quote(asked_for)}."
        )
    eyes = Eyes(own) if asked_for is None else choices[asked_for]
    if not table.has_no_secrets and eyes not in (Eyes(own), Eyes(None)):
        raise Forbidden("Another seat's secrets are shown only after the game.")
    return eyes


def check_no_secrets(table: StoredTable, refusal: str) -> None:
    if not table.has_no_secrets:
        raise Conflict(refusal)


def write_log(
    store: Store, table_id: str, token: str | None, asked_for: str | None, file: Path
) -> None:
    """The log is read from storage, and so outlives the rules."""
    table = store.load(table_id)
    eyes = _eyes(table, token, asked_for)
    log: ReplayLog = {
        "game": table.setup.game_name,
        "seats": public_seats(table.seats),
        "seat": eyes.seat,
        "moves": table.moves,
        "has_no_secrets": table.has_no_secrets,
        "is_upload": table.is_upload,
        "outcome": cast(Outcome | None, table.outcome),
        "struck": table.struck,
        "strikes": table.strikes,
        "events": events_as_told(table.entries(), eyes.seat, with_secrets=eyes.sees_everything),
    }
    write_json_reply(file, log)


def frame_json(
    store: Store, table_id: str, token: str | None, asked_for: str | None, move: int
) -> bytes:
    table = store.load(table_id, 0)
    eyes = _eyes(table, token, asked_for)
    state = Timeline.of(store, table).state_after(move)
    views = [state.view(seat) for seat in range(len(table.seats)) if eyes.sees_everything]
    frame: ReplayFrame = {**position_as_seen(state, eyes.seat, True), "views": views}
    return as_json(frame).encode()


def write_record(store: Store, table_id: str, file: Path) -> None:
    table = store.load(table_id)
    check_no_secrets(table, "A record holds every secret, so it is given out only after the game.")
    record = Record(table.setup.to_json(), table.entries(), table.outcome).to_json()
    names = [seat.name for seat in table.seats]
    write_json_reply(file, cast(GameRecord, record | {"names": names}))


class ForkRequest(NamedTuple):
    """Whichever token held a seat among `kept` holds the same seat at the fork."""

    move: int
    seats: list[Seat]
    kept: list[int]
    settings: Settings
    opening: Opening


def fork(store: Store, table_id: str, asked: ForkRequest) -> PackedTable:
    """A new table with the same past, and new dice from there on."""
    table = store.load(table_id, 0)
    check_no_secrets(table, NOT_YET_A_FORK)
    timeline = Timeline.of(store, table)
    state = timeline.state_after(asked.move)
    if state.is_over:
        raise Conflict("The game was over by then. Choose an earlier move.")
    resigned = state.resigned()
    seats = _seats_at_fork(table.seats, asked, resigned)
    awaited = tuple(n for n, seat in enumerate(seats) if seat.token_hash and n not in resigned)
    forked = StoredTable(
        new_id(),
        Setup.of(timeline.game),
        replace(asked.settings, version_name=table.settings.version_name),
        seats,
        [entry.to_json() for entry in timeline.entries(-1, asked.move)],
        state.save(),
        origin=Origin(table.id, asked.move, table.strikes),
        attendance=Attendance(lobby=Lobby(awaited=awaited, is_fork=True)),
    )
    return PackedTable.of(lobby.opened(forked, asked.opening))


def _seats_at_fork(earlier: list[Seat], asked: ForkRequest, resigned: list[int]) -> list[Seat]:
    if len(asked.seats) != len(earlier):
        raise TableError(f"This game has {len(earlier)} seats, not {len(asked.seats)}.")
    seats = list(asked.seats)
    for number in resigned:
        seats[number] = replace(earlier[number], token_hash=None)
    for number in asked.kept:
        check_seat_number(seats, number)
        if earlier[number].token_hash is None:
            continue
        if seats[number].kind != HUMAN:
            raise TableError(f"Seat {number} cannot be both kept and given to a bot.")
        seats[number] = earlier[number]
    return seats
