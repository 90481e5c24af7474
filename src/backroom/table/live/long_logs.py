"""A log that is longer than a page, for a program that wants it all in one message.

A reader process writes it to a file, which the server sends on piece by piece and never parses.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from backroom.core.history import read_entry
from backroom.table.errors import StorageError, WorkerUnavailable
from backroom.table.live.log_pages import Stretch, json_items
from backroom.table.live.readers import Readers
from backroom.table.live.snapshot import events_as_told
from backroom.table.live.table_state import TableState
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id

_MOST_FILES = 16
_LONGEST_WAIT_SECONDS = 90
_READ_AT_ONCE = 500
_TOO_BUSY = "Too many long logs are being read. Try again, or ask for the log page by page."


@dataclass
class _SharedFile:
    path: Path
    written: asyncio.Task[BinaryIO]
    users: int = 0


class LongLogs:
    """Those who want the same log at once share a file. It is deleted when the last has done."""

    def __init__(self, readers: Readers, folder: Path) -> None:
        self._readers = readers
        self._folder = folder
        self._files: dict[Hashable, _SharedFile] = {}
        self._room_for_files = asyncio.Semaphore(_MOST_FILES)
        self._turn_to_write = asyncio.Lock()  # so that replays always find a reader free

    @asynccontextmanager
    async def opened(self, table: TableState, stretch: Stretch) -> AsyncIterator[BinaryIO]:
        """It holds the fields `events` and `notes`. The stretch must end with the latest move."""
        key = (table.key, stretch)
        if key not in self._files:
            path = self._folder / f"log-{new_id()}"
            writing = asyncio.create_task(self._write(path, table, stretch))
            self._files[key] = _SharedFile(path, writing)
        shared = self._files[key]
        shared.users += 1
        try:
            yield await asyncio.shield(shared.written)
        finally:
            shared.users -= 1
            if shared.users == 0:
                del self._files[key]
                shared.written.add_done_callback(lambda _: self._close(shared))

    async def _write(self, path: Path, table: TableState, stretch: Stretch) -> BinaryIO:
        # Only the room's copy of the latest move names the true winners after a resignation.
        latest = events_as_told(table.recent[-1:], stretch.seat) if stretch.moves else []
        stored = stretch._replace(moves=stretch.moves[:-1])
        given = path, table.id, len(table.seats), stored, json_items(latest)
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await self._room_for_files.acquire()
        except TimeoutError:
            raise WorkerUnavailable(_TOO_BUSY) from None
        try:
            async with self._turn_to_write:
                await self._readers.run(_write_log, *given)
            return path.open("rb")
        except BaseException:
            self._discard(path)
            raise

    def _close(self, shared: _SharedFile) -> None:
        if not shared.written.cancelled() and shared.written.exception() is None:
            shared.written.result().close()
            self._discard(shared.path)

    def _discard(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._room_for_files.release()


def _write_log(
    store: Store, path: Path, table_id: str, players: int, stretch: Stretch, latest_events: bytes
) -> None:
    def events_of(moves: range) -> Sequence[object]:
        stored = enumerate(store.read_entries(table_id, moves.start - 1, moves[-1]), moves.start)
        entries = [read_entry(number, entry, players) for number, entry in stored]
        return events_as_told(entries, stretch.seat)

    def notes_of(notes: range) -> Sequence[object]:
        return store.read_notes(table_id, notes.start - 1, notes[-1])

    try:
        with path.open("wb") as file:
            file.write(b'"events":')
            _write_list(file, chain(_in_batches(events_of, stretch.moves), [latest_events]))
            file.write(b',"notes":')
            _write_list(file, _in_batches(notes_of, stretch.notes))
    except OSError as fault:
        raise StorageError(f"The log could not be written out: {fault.strerror}.") from None


def _in_batches(read: Callable[[range], Sequence[object]], numbers: range) -> Iterator[bytes]:
    for start in range(0, len(numbers), _READ_AT_ONCE):
        yield json_items(read(numbers[start : start + _READ_AT_ONCE]))


def _write_list(file: BinaryIO, batches: Iterable[bytes]) -> None:
    file.write(b"[")
    for place, items in enumerate(filter(None, batches)):
        file.write(b"," + items if place else items)
    file.write(b"]")
