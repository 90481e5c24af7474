"""Replays, uploaded records, and new tables that play on from them."""

import json
import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, cast

from backroom.core.errors import RecordError, quote
from backroom.core.fields import is_kind
from backroom.core.record import Record, read_record
from backroom.core.replay import Timeline
from backroom.core.state import State
from backroom.table.errors import Conflict, Forbidden, NotFound, TableError
from backroom.table.live.rooms import Rooms
from backroom.table.live.snapshot import events_as_told, position_as_seen, public_seats
from backroom.table.replies import GameRecord, Outcome, ReplayFrame, ReplayLog
from backroom.table.seating import (
    HUMAN,
    Attendance,
    Lobby,
    Seat,
    check_seat_number,
    identify,
    tidy_name,
)
from backroom.table.settings import Settings
from backroom.table.setups import Setup, game_for_setup
from backroom.table.storage.stored import Origin, StoredTable, new_id
from backroom.table.workers.custom_bots import CustomBots

SPECTATOR = "spectator"
EVERYTHING = "all"
_REPLAYS_KEPT = 16


@dataclass(frozen=True)
class Eyes:
    """Whose knowledge a replay shows: the `eyes` of its routes."""

    seat: int | None
    sees_everything: bool = False


class Replay:
    """The log is read from storage, and outlives the rules. A frame plays the moves again."""

    def __init__(self, table: StoredTable, earlier: "Replay | None") -> None:
        self.table = table
        self._history = table.entries()
        self._lock = threading.Lock()
        self._timeline: Timeline | None = None
        if earlier is not None and earlier.table.version.edition == table.version.edition:
            self._lock, self._timeline = earlier._lock, earlier._timeline

    def eyes(self, token: str | None, asked_for: str | None) -> Eyes:
        """Until the game is over, a player has their own eyes and a spectator's."""
        table = self.table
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

    def log(self, eyes: Eyes) -> ReplayLog:
        table = self.table
        return {
            "game": table.setup.game_name,
            "seats": public_seats(table.seats),
            "seat": eyes.seat,
            "moves": table.moves,
            "has_no_secrets": table.has_no_secrets,
            "is_upload": table.is_upload,
            "outcome": cast(Outcome | None, table.outcome),
            "struck": table.struck,
            "strikes": table.strikes,
            "events": events_as_told(self._history, eyes.seat, with_secrets=eyes.sees_everything),
        }

    def frame(self, move: int, eyes: Eyes) -> ReplayFrame:
        state = self._state_after(move)
        seats = range(len(self.table.seats)) if eyes.sees_everything else []
        return {**position_as_seen(state, eyes.seat, True), "views": list(map(state.view, seats))}

    def record(self) -> GameRecord:
        self.check_no_secrets(
            "A record holds every secret, so it is given out only after the game."
        )
        record = Record(self.table.setup.to_json(), self._history, self.table.outcome).to_json()
        return cast(GameRecord, record | {"names": [seat.name for seat in self.table.seats]})

    def fork(
        self,
        move: int,
        kinds: list[str],
        kept: list[int],
        custom_bots: CustomBots,
        settings: Settings,
    ) -> StoredTable:
        """A new table with the same past, and new dice from there on.

        Whichever token held a seat among `kept` holds the same seat there.
        """
        self.check_no_secrets("You can play on from a point of a game only once it is over.")
        state, game = self._state_after(move), game_for_setup(self.table.setup)
        if state.is_over:
            raise Conflict("The game was over by then. Choose an earlier move.")
        if len(kinds) != game.players:
            raise TableError(f"This game has {game.players} seats, not {len(kinds)}.")
        seats = custom_bots.checked_seats(game.definition, kinds)
        for number in state.resigned():
            seats[number] = replace(self.table.seats[number], token_hash=None)
        for number in kept:
            check_seat_number(seats, number)
            if self.table.seats[number].token_hash is None:
                continue
            if seats[number].kind != HUMAN:
                raise TableError(f"Seat {number} cannot be both kept and given to a bot.")
            seats[number] = self.table.seats[number]
        resigned = state.resigned()
        awaited = tuple(n for n, seat in enumerate(seats) if seat.token_hash and n not in resigned)
        attendance = Attendance(lobby=Lobby(awaited=awaited, is_fork=True))
        history = [entry.to_json() for entry in self._history[: move + 1]]
        fork = StoredTable(new_id(), Setup.of(game), settings, seats, history, state.save())
        origin = Origin(self.table.id, move, self.table.strikes)
        return replace(fork, attendance=attendance, origin=origin)

    def check_no_secrets(self, refusal: str) -> None:
        if not self.table.has_no_secrets:
            raise Conflict(refusal)

    def _state_after(self, move: int) -> State:
        if not 0 <= move <= self.table.moves:
            raise NotFound(f"There is no move {move}. Moves count from 0 to {self.table.moves}.")
        with self._lock:
            self._timeline = self._timeline or Timeline(game_for_setup(self.table.setup))
            return self._timeline.state_after(self._history, move)


class Replays:
    """A cache of recent replays, so that stepping through one does not start from the set-up."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._kept: OrderedDict[str, Replay] = OrderedDict()

    async def of(self, table_id: str) -> Replay:
        replay = self._kept.get(table_id)
        if replay is None or replay.table.version != await self._rooms.version_of(table_id):
            table = await self._rooms.stored_table(table_id)
            replay = await self._rooms.in_thread(Replay, table, replay)
        self._kept[table_id] = replay
        self._kept.move_to_end(table_id)
        if len(self._kept) > _REPLAYS_KEPT:
            self._kept.popitem(last=False)
        return replay


def uploaded_table(body: bytes) -> StoredTable:
    """Only its shape is checked, so that a record from other rules can still be read."""
    try:
        stored = json.loads(body)
        json.dumps(stored, allow_nan=False)
    except ValueError:
        raise RecordError("The file is damaged or is not a record: it is not whole JSON.") from None
    record = read_record(stored)
    return StoredTable(
        new_id(),
        Setup.from_json(record.setup),
        Settings(),
        [Seat(HUMAN, _name_in(stored, seat)) for seat in range(record.setup["players"])],
        [entry.to_json() for entry in record.history],
        {"moves_made": len(record.history) - 1},
        outcome=record.outcome,
        is_upload=True,
    )


def _name_in(stored: Any, seat: int) -> str:
    names = stored.get("names")
    if is_kind(names, list) and seat < len(names) and is_kind(names[seat], str):
        with suppress(ValueError):
            return tidy_name(names[seat])
    return f"Seat {seat + 1}"
