"""Plays a room's bots, at a pace that a person can follow."""

import asyncio
import logging
import secrets

from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.table.errors import Conflict, StorageError
from backroom.table.room import Room
from backroom.table.store import HUMAN

SECONDS_PER_BEAT = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}
DEFAULT_PACE = "normal"
_SECONDS_BEFORE_RETRY = 2.0
_SEED_BITS = 128

_log = logging.getLogger(__name__)


class BotSeats:
    """Runs one task for as long as some bot in the room has a decision."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._task: asyncio.Task[None] | None = None
        self._bots = {
            number: find_bot(room.game.definition, seat.kind)(
                seeded(secrets.randbits(_SEED_BITS), "bot")
            )
            for number, seat in enumerate(room.seats)
            if seat.kind != HUMAN
        }

    def wake(self) -> None:
        if (self._task is None or self._task.done()) and self._next_seat() is not None:
            self._task = asyncio.create_task(self._play())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _next_seat(self) -> int | None:
        waiting = self._room.state.to_act() if self._room.has_started else []
        if self._room.state.is_left_to_people() and not set(waiting) <= set(self._bots):
            return None
        return next((seat for seat in waiting if seat in self._bots), None)

    def _pause(self) -> float:
        """Long enough to show the last move. Players who use only the HTTP API need no pause."""
        room = self._room
        if not room.watchers and len(self._bots) < len(room.seats):
            return 0.0
        beats = sum(event.beats for event in room.history[-1].events_for(None))
        return SECONDS_PER_BEAT[room.pace] * (1 + beats)

    async def _play(self) -> None:
        while self._next_seat() is not None:
            await asyncio.sleep(self._pause())
            try:
                await self._move()
            except Conflict:
                continue
            except StorageError as fault:
                _log.warning("A bot's move was not stored. %s", fault)
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)

    async def _move(self) -> None:
        seat = self._next_seat()
        if seat is None:
            return
        state = self._room.state
        decision = state.decision(seat)
        assert decision is not None
        action = state.ask(self._bots[seat], seat)
        await self._say(seat, state.remark(seat))
        entry = await self._room.move(seat, decision.id, action.id, None)
        await self._say(seat, self._room.state.remark(seat, entry))

    async def _say(self, seat: int, remark: tuple[str, str] | None) -> None:
        if remark is not None:
            await self._room.move(seat, None, *remark)
