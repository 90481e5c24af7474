"""A live table in one process. Every change is stored before anyone hears of it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from backroom.core.errors import BackroomError
from backroom.core.history import Entry, read_entry
from backroom.core.threads import resting_if_slow
from backroom.table.errors import NotFound, StorageError, WriteConflict
from backroom.table.live.audience import Audience
from backroom.table.live.giving_way import give_way, taking_precedence
from backroom.table.live.length import check_length
from backroom.table.live.milestones import log_change
from backroom.table.live.sized_cache import SizedCache
from backroom.table.live.table_state import RECENT_MOVES, Change, TableState
from backroom.table.replies import Note
from backroom.table.storage.deleting import delete_table
from backroom.table.storage.store import TOO_BUSY, Store
from backroom.table.storage.stored import TableVersion
from backroom.table.workers.pool import Given

Act = Callable[[TableState, *Given], Change | None]
_MOST_ATTEMPTS = 25


@dataclass(frozen=True)
class Shared:
    """What all the rooms of a process have in common."""

    store: Store
    snapshots: SizedCache[bytes]
    threads: Executor
    """For changes alone, so that no other work can keep a move waiting for a thread."""
    record_bytes: int


class _Stored(NamedTuple):
    table: TableState
    notes: list[Note]


class Room:
    """Other processes may have a room for the same table. The database decides whose write wins."""

    def __init__(self, shared: Shared, table: TableState) -> None:
        self._shared = shared
        self._store = shared.store
        self._lock = asyncio.Lock()
        self._turn = asyncio.Lock()
        self._latest_notes: list[Note] = []
        self.table = table
        self.snapshots = shared.snapshots
        self.audience = Audience()
        self.loaded_at = time.time()
        self.announced_absent: list[int] = []
        self.last_visited = time.monotonic()
        self.on_change: Callable[[], None] = lambda: None
        self.on_gone: Callable[[], None] = lambda: None
        self.is_gone = False
        """Its table has left the database, so its sockets must close."""

    async def change(self, act: Act[*Given], *given: *Given) -> TableState:
        """Run an act and store its change. If another process wrote first, reload and try again."""
        async with self._lock:
            for _ in range(_MOST_ATTEMPTS):
                try:
                    return await self._attempt(act, *given)
                except WriteConflict:
                    await self._reload()
            return await self._attempt(act, *given)

    async def _attempt(self, act: Act[*Given], *given: *Given) -> TableState:
        try:
            stored = await self._in_thread(act, *given)
        except (StorageError, WriteConflict):
            raise
        except BackroomError:  # which may be only because this room is behind
            if not await self._reload():
                raise
            stored = await self._in_thread(act, *given)
        if stored is None:
            self.on_gone()
        elif stored.table is not self.table:
            self._latest_notes = stored.notes
            self._publish(stored.table)
        return self.table

    async def _in_thread(self, act: Act[*Given], *given: *Given) -> _Stored | None:
        carry_out = partial(self._carry_out, act, *given)
        with taking_precedence():
            return await asyncio.get_running_loop().run_in_executor(self._shared.threads, carry_out)

    @resting_if_slow()
    def _carry_out(self, act: Act[*Given], *given: *Given) -> _Stored | None:
        """In a thread, for a move may be slow to work out. None means that the table is deleted."""
        table = self.table
        change = act(table, *given)
        if change is None:
            return _Stored(table, [])
        if change.deletes_table:
            if not delete_table(self._store, table.id, "its players", version=table.version):
                raise WriteConflict(TOO_BUSY)
            return None
        following, writes = table.after(change)
        if change.entry is not None:
            check_length(following, self._shared.record_bytes)
        self._store.commit(writes)
        log_change(table, following, change)
        following.work_out_choices()
        return _Stored(following, writes.notes)

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    @asynccontextmanager
    async def held_still(self) -> AsyncIterator[None]:
        """Nothing in this process changes the table meanwhile, not even its bots."""
        async with self._lock:
            yield

    async def catch_up(self, seen: TableVersion | int | None) -> None:
        """Load the table afresh, unless it already has the version or revision that was seen."""
        if not self._has(seen):
            async with self._lock:
                if not self._has(seen):  # it was not this room's own write, just finishing
                    await self._reload()

    def _has(self, seen: TableVersion | int | None) -> bool:
        version = self.table.version
        return version.revision >= seen if isinstance(seen, int) else version == seen

    async def _reload(self) -> bool:
        """Returns whether the database held anything new."""
        try:
            stored = await asyncio.to_thread(self._store.load, self.table.id, RECENT_MOVES)
        except NotFound:
            self.on_gone()
            raise
        if stored.version == self.table.version:
            return False
        table = await asyncio.to_thread(TableState.from_stored, stored)
        self._latest_notes = []
        self._publish(table)
        return True

    def _publish(self, table: TableState) -> None:
        self.table = table
        self.audience.announce(mover=table.recent[-1].seat)
        self.on_change()

    def present(self) -> set[int]:
        return self.audience.present()

    @asynccontextmanager
    async def taking_turns(self) -> AsyncIterator[None]:
        """For a step that a whole crowd may take at once. Other tables run between any two."""
        async with self._turn:
            await give_way()
            yield

    async def wait_for_turn(self) -> None:
        async with self.taking_turns():
            pass

    def remembers(self, table: TableState, moves: range, notes: range) -> bool:
        """Whether those moves and notes can be had without the database."""
        has_moves = not moves or moves.start >= table.recent[0].number
        return has_moves and len(self._notes_in_memory(notes)) == len(notes)

    async def entries(self, table: TableState, after: int, last: int) -> list[Entry]:
        """The moves later than `after`, up to `last`, which `table` must have reached."""
        recent = [entry for entry in table.recent if after < entry.number <= last]
        last_stored = min(last, table.recent[0].number - 1)
        if after >= last_stored:
            return recent
        stored = await asyncio.to_thread(self._store.read_entries, table.id, after, last_stored)
        numbered = enumerate(stored, start=after + 1)
        return [read_entry(number, entry, len(table.seats)) for number, entry in numbered] + recent

    async def notes(self, table: TableState, numbers: range) -> list[Note]:
        known = self._notes_in_memory(numbers)
        if len(known) == len(numbers):
            return known
        return await asyncio.to_thread(
            self._store.read_notes, table.id, numbers.start - 1, numbers[-1]
        )

    def _notes_in_memory(self, numbers: range) -> list[Note]:
        return [note for note in self._latest_notes if note["number"] in numbers]
