"""A live table. Every change is stored before anyone hears of it."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from backroom.core.definition import Story
from backroom.core.errors import quote, unknown
from backroom.core.game import Game, game_from_setup
from backroom.core.history import STRUCK, Entry, read_entry
from backroom.table.errors import Conflict, NotFound, NotSeated, TableError
from backroom.table.store import HUMAN, Seat, Store, StoredTable

_TOKEN_BYTES = 24
_ID_BYTES = 12


def new_table(game: Game, seats: list[Seat], pace: str) -> StoredTable:
    """A table that is ready to store. Its dice are the operating system's."""
    state = game.new()
    history = [entry.to_json() for entry in state.history()]
    return StoredTable(
        secrets.token_hex(_ID_BYTES), game.setup(), pace, seats, history, state.save()
    )


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Room:
    """`state` and `history` hold every secret: only `snapshot` may send them out, through views."""

    def __init__(self, store: Store, stored: StoredTable) -> None:
        self._store = store
        self._lock = asyncio.Lock()
        self._may_be_behind = False
        self.id = stored.id
        self.pace = stored.pace
        self.game = game_from_setup(stored.setup)
        self.watchers: set[asyncio.Event] = set()
        """One for each open socket. All are set whenever the table changes."""
        self.on_change: Callable[[], None] = lambda: None
        self._adopt(stored)

    def _adopt(self, stored: StoredTable) -> None:
        players = self.game.players
        self.seats = stored.seats
        self.rematch_id = stored.rematch_id
        self.state = self.game.restore(stored.state)
        self.history = [
            read_entry(number, entry, players) for number, entry in enumerate(stored.history)
        ]
        self.struck = {entry.number for entry in self.history if entry.value == STRUCK}

    @property
    def has_started(self) -> bool:
        return all(seat.name is not None for seat in self.seats)

    def seat_of(self, token: str | None) -> int | None:
        """The seat that a token holds. No token is a spectator."""
        if token is None:
            return None
        for number, seat in enumerate(self.seats):
            if seat.token_hash and secrets.compare_digest(seat.token_hash, _hashed(token)):
                return number
        raise NotSeated("That token holds no seat at this table.")

    async def take_seat(self, number: int, name: str) -> str:
        """Returns the seat's token, which is never given out or stored again."""
        async with self._changing():
            if not 0 <= number < len(self.seats):
                raise NotFound(
                    f"There is no seat {number}. Seats count from 0 to {len(self.seats) - 1}."
                )
            if self.seats[number].name is not None:
                raise Conflict("That seat is taken.")
            token = secrets.token_urlsafe(_TOKEN_BYTES)
            if any(other.name == name for other in self.seats):
                name = f"{name} ({number + 1})"
            seat = Seat(HUMAN, name, _hashed(token))
            await self._write(self._store.take_seat, self.id, number, seat)
            self.seats[number] = seat
        return token

    async def move(self, seat: int, decision_id: str | None, action_id: str, value: Any) -> Entry:
        """Answer a decision. A side input, such as narration, names none."""
        async with self._changing():
            self._check_decision(seat, decision_id, action_id)
            state = self.state.clone()
            entry = state.apply(seat, action_id, value)
            await self._write(self._store.add_move, self.id, entry, state)
            self.state = state
            self.history.append(entry)
        return entry

    async def strike(self, number: int) -> None:
        """Erase a passage. Who asked for it is not recorded."""
        async with self._changing():
            strikable = self.game.definition.strikable_inputs
            if not 0 < number < len(self.history) or self.history[number].action not in strikable:
                raise NotFound(f"Move {number} is not a passage that can be struck.")
            entry = self.history[number].struck()
            await self._write(self._store.overwrite_move, self.id, entry)
            self.history[number] = entry
            self.struck.add(number)

    def export(self, file_name: str) -> str:
        exports = self.game.definition.exports
        if file_name not in exports:
            raise NotFound(unknown("export", file_name, exports))
        if not self.state.is_over:
            raise Conflict("The game is not over yet.")
        events = [event for entry in self.history for event in entry.events_for(None)]
        names = [f"{seat.name}" for seat in self.seats]
        return exports[file_name](Story(names, self.state.view(None), events))

    def _check_decision(self, seat: int, decision_id: str | None, action_id: str) -> None:
        if not self.has_started:
            raise Conflict("The game starts when every seat is taken.")
        if self.state.is_over:
            raise Conflict("The game is over.")
        if any(free.id == action_id for free in self.state.side_inputs(seat)):
            return
        decision = self.state.decision(seat)
        if decision is None:
            raise Conflict("It is not your turn.")
        if decision_id is None:
            raise TableError("A move must name the decision that it answers.")
        if decision_id != decision.id:
            raise Conflict(f"Decision {quote(decision_id)} is not the one that is open now.")

    async def rematch(self) -> str:
        """The id of the one table that follows this, with the same rules, cards and bots."""
        async with self._changing():
            if not self.state.is_over:
                raise Conflict("A rematch can be set up only after the game.")
            if self.rematch_id is None:
                seats = [Seat(HUMAN) if seat.kind == HUMAN else seat for seat in self.seats]
                table = new_table(self.game, seats, self.pace)
                await self._write(self._store.create, table, self.id)
                self.rematch_id = table.id
            return self.rematch_id

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._may_be_behind:
                self._adopt(await asyncio.to_thread(self._store.load, self.id))
                self._may_be_behind = False
                self._announce()
            yield
            self._announce()

    async def _write(self, write: Callable[..., None], *arguments: object) -> None:
        """If a write does not return, it may still have been committed. The store then decides."""
        self._may_be_behind = True
        await asyncio.to_thread(write, *arguments)
        self._may_be_behind = False

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher.set()
        self.on_change()
