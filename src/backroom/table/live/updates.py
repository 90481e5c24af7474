"""Puts an update together: a snapshot, with the events and notes that were asked for."""

from collections.abc import AsyncGenerator
from os import SEEK_END
from pathlib import Path
from typing import NamedTuple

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

    data: bytes | memoryview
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
        if not (page.is_whole or wanted.only_recent):
            async with self._long_logs.opened(table, stretch) as file:
                yield Piece(start, is_last=False)
                for place in range(0, file.seek(0, SEEK_END), _BYTES_PER_PIECE):
                    await room.wait_for_turn()
                    file.seek(place)  # others are reading it too
                    yield Piece(file.read(_BYTES_PER_PIECE), is_last=False)
            yield Piece(b"}", is_last=True)
        elif len(page.fields) > _BYTES_PER_PIECE:
            yield Piece(start, is_last=False)
            for place in range(0, len(page.fields), _BYTES_PER_PIECE):
                await room.wait_for_turn()
                yield Piece(memoryview(page.fields)[place:][:_BYTES_PER_PIECE], is_last=False)
            yield Piece(b"}", is_last=True)
        else:
            yield Piece(b"%b%b}" % (start, page.fields), is_last=True)
