"""Lets sockets in to a table one at a time, so that a crowd's arrival holds up no other table."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from backroom.table.live.room import Room
from backroom.table.live.rooms import Rooms


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    checks_begun: int = 0


class Entrance:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def room(self, table_id: str) -> Room:
        """Up to date. One look at the database serves all who were waiting when it began."""
        queue = self._queues.setdefault(table_id, _Queue())
        checks_before = queue.checks_begun
        async with queue.turn:
            if queue.checks_begun > checks_before:
                return await self._rooms.room_to_change(table_id)
            queue.checks_begun += 1
            return await self._rooms.room(table_id)
