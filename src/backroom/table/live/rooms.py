"""All the rooms of one process: opening new ones, loading stored ones, and unloading idle ones."""

import asyncio
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from backroom.core.errors import BackroomError, RecordError
from backroom.core.threads import resting_if_slow
from backroom.table.errors import Damaged, DamagedFile, NotFound, OnlyAReplay, StorageError
from backroom.table.live.bot_seats import BotSeats
from backroom.table.live.damage import Damage
from backroom.table.live.game_cache import GameCache
from backroom.table.live.length import USUAL_RECORD_BYTES
from backroom.table.live.milestones import log_opening
from backroom.table.live.outages import Outages
from backroom.table.live.readers import Readers
from backroom.table.live.room import Room, Shared
from backroom.table.live.sized_cache import SizedCache
from backroom.table.live.table_state import RECENT_MOVES, TableState
from backroom.table.seating import hashed
from backroom.table.storage.adding import PackedTable
from backroom.table.storage.store import NO_SUCH_TABLE, Store
from backroom.table.storage.stored import HeldSeat, StoredTable, TableVersion
from backroom.table.workers.custom_bots import CustomBots
from backroom.table.workers.learning import Learning
from backroom.table.workers.pool import Given, Result, WorkerPool

_TABLE_ID = re.compile(r"[0-9a-f]{1,32}")
_THREADS = 2
_CHANGES_AT_ONCE = 12
_BYTES_OF_SNAPSHOTS_KEPT = 4_000_000


class Rooms:
    def __init__(
        self, store: Store, games: GameCache, custom_bots: CustomBots, record_bytes: int
    ) -> None:
        """Raising `record_bytes` lets games be longer. Lowering it makes none shorter."""
        self._shared = Shared(
            store,
            SizedCache(_BYTES_OF_SNAPSHOTS_KEPT, len),
            ThreadPoolExecutor(_CHANGES_AT_ONCE),
            max(record_bytes, USUAL_RECORD_BYTES),
        )
        self._turn_to_add = asyncio.Lock()
        self.custom_bots = custom_bots
        self.store = store
        self.games = games
        self.loaded: dict[str, Room] = {}
        self.pool = WorkerPool()
        self.learning = Learning()
        self.readers = Readers(store)
        self.outages = Outages(store)
        self.damage = Damage(store, self.readers, self.forget)
        self.on_change: Callable[[Room], None] = lambda _: None
        """Called when a room is loaded, and after each change to its table."""
        self._bots: dict[str, BotSeats] = {}
        self._threads = ThreadPoolExecutor(_THREADS)

    async def in_thread(self, call: Callable[[*Given], Result], *given: *Given) -> Result:
        """Run something slow, without taking the threads that moves need for the database."""
        resting = resting_if_slow()(call)
        return await asyncio.get_running_loop().run_in_executor(self._threads, resting, *given)

    async def add_table(self, new: StoredTable | PackedTable) -> str:
        """One at a time, so that large ones cannot take all the threads that moves need."""
        packed = new if isinstance(new, PackedTable) else await self.in_thread(PackedTable.of, new)
        table = packed.table
        async with self._turn_to_add:
            await asyncio.to_thread(self.store.create, packed)
        log_opening(table)
        if not table.is_upload:
            await self.room(table.id)
        return table.id

    async def room(self, table_id: str) -> Room:
        """The room, up to date unless the database is down. Loading a room starts its bots."""
        room = await self.room_to_change(table_id)
        with suppress(StorageError):
            await room.catch_up(await self.version_of(table_id))
        return room

    async def room_to_change(self, table_id: str) -> Room:
        """The room, perhaps out of date. That saves a query, and `Room.change` notices it."""
        room = self.loaded.get(table_id) or await self._load(table_id)
        room.last_visited = time.monotonic()
        return room

    async def version_of(self, table_id: str) -> TableVersion | None:
        return (await asyncio.to_thread(self.store.versions, [table_id])).get(table_id)

    async def seats_held_by(self, token: str | None) -> list[HeldSeat]:
        """At any table. A stand-in's token holds none."""
        if token is None:
            return []
        return await asyncio.to_thread(self.store.seats_held_by, hashed(token))

    async def stored_table(self, table_id: str, latest_moves: int | None = None) -> StoredTable:
        if not _TABLE_ID.fullmatch(table_id):
            raise NotFound(NO_SUCH_TABLE)
        await self.damage.refuse_if_set_aside(table_id)
        return await asyncio.to_thread(self.store.load, table_id, latest_moves)

    def note_refusal(self, fault: BackroomError, table_id: str | None) -> None:
        """It may be the first sign that the database is failing, or that a table is damaged."""
        if isinstance(fault, Damaged | DamagedFile):
            if table_id is not None:
                self.damage.suspect(table_id)
        elif isinstance(fault, StorageError):
            self.outages.note(fault)

    async def _load(self, table_id: str) -> Room:
        stored = await self.stored_table(table_id, RECENT_MOVES)
        if stored.is_upload:
            raise OnlyAReplay("This is an uploaded record. It has a replay, and no seats.")
        try:
            table = await asyncio.to_thread(TableState.from_stored, stored)
        except RecordError as fault:
            raise OnlyAReplay(str(fault)) from None
        if table_id not in self.loaded:  # another request may have loaded it meanwhile
            room = self.loaded[table_id] = Room(self._shared, table)
            self._bots[table_id] = BotSeats(
                room, self.pool, self.custom_bots, self.readers, self.learning
            )
            room.on_change = partial(self._changed, room)
            room.on_gone = partial(self.forget, table_id)
            room.on_change()
        return self.loaded[table_id]

    def _changed(self, room: Room) -> None:
        self._bots[room.table.id].wake()
        self.on_change(room)

    def unload(self, table_id: str) -> None:
        """Its bots stop too, until someone next looks at the table."""
        room = self.loaded.pop(table_id)
        room.on_change = room.on_gone = lambda: None
        self._bots.pop(table_id).stop()

    def forget(self, table_id: str) -> None:
        """For a table that is gone or damaged: its bots stop, and its sockets close."""
        if room := self.loaded.get(table_id):
            self.unload(table_id)
            room.is_gone = True
            room.audience.announce()

    def close(self) -> None:
        for table_id in list(self.loaded):
            self.unload(table_id)
        self.pool.close()
        self.learning.close()
        self.readers.close()
        self.custom_bots.pool.close()
        self._threads.shutdown(cancel_futures=True)  # they may be using the database
        self._shared.threads.shutdown(cancel_futures=True)
