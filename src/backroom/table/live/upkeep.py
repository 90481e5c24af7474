"""Background work: following other processes' writes, timing absences, and unloading idle rooms."""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from backroom.core.errors import BackroomError
from backroom.table.errors import StorageError
from backroom.table.live import handover
from backroom.table.live.room import Room
from backroom.table.live.rooms import Rooms
from backroom.table.storage.notifications import listen
from backroom.table.storage.store import Presence
from backroom.table.storage.stored import TableVersion, new_id

_SECONDS_BETWEEN_POLLS = 1.0
_ROOMS_AT_ONCE = 200
"""Each poll is spread over its second, so that a move never waits for more rooms than this."""
_SECONDS_BETWEEN_HEARTBEATS = 10.0
_SECONDS_UNTIL_PRESUMED_DEAD = 30.0
_NOBODY: frozenset[int] = frozenset()
_Elsewhere = dict[str, frozenset[int]]
"""The seats of each table that are connected to other processes."""


class Upkeep:
    def __init__(self, rooms: Rooms, idle_seconds: int) -> None:
        self._rooms = rooms
        self._idle_seconds = idle_seconds
        self._server_id = new_id()
        self._published: Presence = {}
        self._published_at = 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop, stopped = asyncio.get_running_loop(), threading.Event()

        def on_change(table_id: str, revision: int) -> None:
            asyncio.run_coroutine_threadsafe(self._catch_up(table_id, revision), loop)

        listening = partial(listen, self._rooms.store.engine, on_change, stopped)
        threading.Thread(target=listening, daemon=True).start()
        polling = asyncio.create_task(self._poll())
        watching = asyncio.create_task(self._rooms.damage.watch())
        yield
        stopped.set()
        polling.cancel()
        watching.cancel()

    async def _catch_up(self, table_id: str, seen: TableVersion | int) -> None:
        room = self._rooms.loaded.get(table_id)
        if room is not None and room.audience:
            with suppress(BackroomError):
                await room.catch_up(seen)

    async def _poll(self) -> None:
        while True:
            try:
                await self._go_round()
            except StorageError as fault:
                self._rooms.note_refusal(fault, None)
                await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
            await self._rooms.outages.look_for_recovery()

    async def _go_round(self) -> None:
        loaded = self._rooms.loaded
        table_ids = list(loaded)
        batches = max(1, math.ceil(len(table_ids) / _ROOMS_AT_ONCE))
        here: Presence = {}
        elsewhere: _Elsewhere = {}
        for batch in range(batches):
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS / batches)
            if batch == 0 and loaded:
                elsewhere = await asyncio.to_thread(self._presence_elsewhere)
            ids = table_ids[batch::batches] if batches > 1 else list(loaded)
            here |= await self._look_after([loaded[it] for it in ids if it in loaded], elsewhere)
        await self._publish_presence(here)

    async def _look_after(self, rooms: list[Room], elsewhere: _Elsewhere) -> Presence:
        """Returns who is present in these rooms."""
        watched = {room.table.id: room for room in rooms if room.audience}
        here = {table_id: room.audience.present_here for table_id, room in watched.items()}
        for room in rooms:
            room.audience.note_present_elsewhere(elsewhere.get(room.table.id, _NOBODY))
            self._announce_new_absences(room)
            self._unload_if_idle(room)
        await self._follow_the_database(watched)
        for room in rooms:
            if room.table.attendance.proposal is not None and not room.is_busy:
                with suppress(BackroomError):
                    await room.change(handover.settle, room.loaded_at, room.present())
        return here

    def _announce_new_absences(self, room: Room) -> None:
        absent = room.table.absent()
        if absent != room.announced_absent:
            room.announced_absent = absent
            room.audience.announce()

    def _unload_if_idle(self, room: Room) -> None:
        now = time.monotonic()
        if room.audience or room.table.attendance.proposal is not None:
            room.last_visited = now
        elif now - room.last_visited > self._idle_seconds:
            self._rooms.unload(room.table.id)

    async def _follow_the_database(self, rooms: dict[str, Room]) -> None:
        """A busy room is left for the next round, since a strike may keep it busy for long."""
        if not rooms:
            return
        before = {table_id: room.table.version for table_id, room in rooms.items()}
        versions = await asyncio.to_thread(self._rooms.store.versions, list(rooms))
        for table_id in before.keys() - versions.keys():
            self._rooms.forget(table_id)
        for table_id, version in versions.items():
            room = rooms[table_id]
            if version != before[table_id] == room.table.version and not room.is_busy:
                await self._catch_up(table_id, version)

    def _presence_elsewhere(self) -> _Elsewhere:
        stale_before = time.time() - _SECONDS_UNTIL_PRESUMED_DEAD
        elsewhere: _Elsewhere = {}
        for presence in self._rooms.store.presence_elsewhere(self._server_id, stale_before):
            for table_id, seats in presence.items():
                elsewhere[table_id] = elsewhere.get(table_id, _NOBODY).union(seats)
        return elsewhere

    async def _publish_presence(self, here: Presence) -> None:
        store, now = self._rooms.store, time.time()
        is_due = bool(here) and now - self._published_at > _SECONDS_BETWEEN_HEARTBEATS
        if is_due or here != self._published:
            stale_before = now - _SECONDS_UNTIL_PRESUMED_DEAD
            await asyncio.to_thread(store.publish_presence, self._server_id, here, stale_before)
            self._published, self._published_at = here, now
