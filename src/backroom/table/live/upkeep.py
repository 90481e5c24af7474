"""Background work: following other processes' writes, timing absences, and unloading idle rooms."""

import asyncio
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
_SECONDS_BETWEEN_HEARTBEATS = 10.0
_SECONDS_UNTIL_PRESUMED_DEAD = 30.0


class Upkeep:
    def __init__(self, rooms: Rooms, idle_seconds: int) -> None:
        self._rooms = rooms
        self._idle_seconds = idle_seconds
        self._server_id = new_id()
        self._published: Presence = {}
        self._published_at = 0.0
        self._absent: dict[str, list[int]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop, stopped = asyncio.get_running_loop(), threading.Event()

        def on_change(table_id: str, revision: int) -> None:
            asyncio.run_coroutine_threadsafe(self._catch_up(table_id, revision), loop)

        listening = partial(listen, self._rooms.store.engine, on_change, stopped)
        threading.Thread(target=listening, daemon=True).start()
        polling = asyncio.create_task(self._poll())
        yield
        stopped.set()
        polling.cancel()

    async def _catch_up(self, table_id: str, seen: TableVersion | int) -> None:
        room = self._rooms.loaded.get(table_id)
        if room is not None and room.audience:
            with suppress(BackroomError):
                await room.catch_up(seen)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
            self._unload_idle_rooms()
            try:
                await self._follow_the_database()
                await self._share_presence()
                await self._check_absences()
            except StorageError as fault:
                self._rooms.outages.note(fault)
            await self._rooms.outages.look_for_recovery()

    def _unload_idle_rooms(self) -> None:
        now = time.monotonic()
        for table_id, room in list(self._rooms.loaded.items()):
            if room.audience or room.table.attendance.proposal is not None:
                room.last_visited = now
            elif now - room.last_visited > self._idle_seconds:
                self._rooms.unload(table_id)

    def _subscribed_rooms(self) -> dict[str, Room]:
        return {table_id: room for table_id, room in self._rooms.loaded.items() if room.audience}

    async def _follow_the_database(self) -> None:
        rooms = self._subscribed_rooms()
        if not rooms:
            return
        before = {table_id: room.table.version for table_id, room in rooms.items()}
        versions = await asyncio.to_thread(self._rooms.store.versions, list(rooms))
        for table_id in before.keys() - versions.keys():
            self._rooms.forget(table_id)
        for table_id, version in versions.items():
            if version != before[table_id]:
                await self._catch_up(table_id, version)

    async def _share_presence(self) -> None:
        store, now = self._rooms.store, time.time()
        stale_before = now - _SECONDS_UNTIL_PRESUMED_DEAD
        here = {
            key: sorted(room.audience.present_here())
            for key, room in self._subscribed_rooms().items()
        }
        is_due = bool(here) and now - self._published_at > _SECONDS_BETWEEN_HEARTBEATS
        if is_due or here != self._published:
            await asyncio.to_thread(store.publish_presence, self._server_id, here, stale_before)
            self._published, self._published_at = here, now
        if not self._rooms.loaded:
            return
        others = await asyncio.to_thread(store.presence_elsewhere, self._server_id, stale_before)
        for table_id, room in self._rooms.loaded.items():
            elsewhere = {seat for presence in others for seat in presence.get(table_id, [])}
            room.audience.note_present_elsewhere(elsewhere)

    async def _check_absences(self) -> None:
        rooms = dict(self._rooms.loaded)
        absent = {table_id: room.table.absent() for table_id, room in rooms.items()}
        for table_id, room in rooms.items():
            if absent[table_id] != self._absent.get(table_id, []):
                room.audience.announce()
            if room.table.attendance.proposal is not None:
                with suppress(BackroomError):
                    await room.change(handover.settle, room.loaded_at, room.present())
        self._absent = absent
