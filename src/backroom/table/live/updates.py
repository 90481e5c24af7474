"""Puts an update together: a snapshot, with the events and notes that were asked for."""

from collections.abc import AsyncGenerator
from contextlib import AbstractAsyncContextManager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from backroom.table.live.log_pages import LogPages, Stretch
from backroom.table.live.long_logs import LongLogs
from backroom.table.live.readers import Readers
from backroom.table.live.room import Room
from backroom.table.live.snapshot import snapshot_fields
from backroom.table.live.table_state import TableState
from backroom.table.seating import Visitor

_BYTES_PER_PIECE = 64_000


class Wanted(NamedTuple):
    """The events of the moves past `after`, and the notes past `notes_seen`. None asks for none.

    `after` counts moves, which are public. A count of events would betray the private ones.
    """

    after: int | None
    notes_seen: int | None
    only_recent: bool = False
    """If they are more than a page, the log's last page is sent in their place."""

    def stretch(self, table: TableState, seat: int | None) -> Stretch:
        next_move, next_note = table.state.moves_made + 1, table.note_count
        moves = range(0) if self.after is None else range(self.after + 1, next_move)
        notes = range(0) if self.notes_seen is None else range(self.notes_seen, next_note)
        return Stretch(seat, moves, notes)


class Piece(NamedTuple):
    """Part of a message's JSON. It may end in the middle of a character."""

    data: bytes
    is_last: bool


class Updates:
    def __init__(self, readers: Readers, folder: Path) -> None:
        self.pages = LogPages()
        self._long_logs = LongLogs(readers, folder)

    async def pieces(
        self, room: Room, table: TableState, visitor: Visitor, wanted: Wanted
    ) -> AsyncGenerator[Piece, None]:
        """Usually there is one. A refusal comes before the first."""
        stretch = wanted.stretch(table, visitor.seat)
        page = await self.pages.last_page(room, table, stretch)
        if not page.is_whole and wanted.only_recent:
            everything = Wanted(None if wanted.after is None else -1, 0).stretch(
                table, visitor.seat
            )
            page = await self.pages.last_page(room, table, everything)
        start = b"{%b," % snapshot_fields(room, table, visitor)
        if page.is_whole or wanted.only_recent:
            if len(page.fields) <= _BYTES_PER_PIECE:
                yield Piece(b"%b%b}" % (start, page.fields), True)
                return
            log: AbstractAsyncContextManager[BinaryIO] = nullcontext(BytesIO(page.fields))
        else:
            log = self._long_logs.opened(table, stretch)
        async with log as file:
            sent = 0
            while data := await _piece_at(room, file, sent):
                yield Piece(data if sent else start + data, False)
                sent += len(data)
        yield Piece(b"}", True)


async def _piece_at(room: Room, file: BinaryIO, place: int) -> bytes:
    """Others may be reading the same file."""
    async with room.taking_turns():
        file.seek(place)
        return file.read(_BYTES_PER_PIECE)
