"""A table's events and notes as one viewer sees them, in pages of a bounded size.

A page ends by the size of what that viewer sees, or by the count of moves, which is public. So
where it ends betrays no private event.
"""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import NamedTuple

from backroom.table import replies
from backroom.table.live.room import Room
from backroom.table.live.sized_cache import SizedCache
from backroom.table.live.snapshot import events_as_told
from backroom.table.live.table_state import TableState

_MOST_MOVES = 1000
_MOST_BYTES_OF_EVENTS = 150_000
_MOST_BYTES_OF_NOTES = 50_000
_READ_AT_ONCE = 50
"""Moves or notes. Other tables have their turn between two reads."""
_BYTES_KEPT = 8_000_000


class Stretch(NamedTuple):
    """Part of a table's log, as a seat or a spectator sees it: the numbers of moves and notes."""

    seat: int | None
    moves: range
    notes: range


class Page(NamedTuple):
    fields: bytes
    """The inside of a JSON object, of the type `replies.Told`."""
    is_whole: bool


def json_items(values: Sequence[object]) -> bytes:
    """A JSON list without its brackets."""
    return replies.as_json(values)[1:-1].encode()


class LogPages:
    """Each page is made once, however many ask for it."""

    def __init__(self) -> None:
        self._made: SizedCache[Page] = SizedCache(_BYTES_KEPT, lambda page: len(page.fields))

    async def last_page(self, room: Room, table: TableState, stretch: Stretch) -> Page:
        """As much of the end of the stretch as fits: at least one move and one note."""
        if room.remembers(table, stretch.moves, stretch.notes):
            return await self._page(room, table, stretch)
        async with room.taking_turns():
            return await self._page(room, table, stretch)

    async def _page(self, room: Room, table: TableState, stretch: Stretch) -> Page:
        key = (table.key, stretch)
        page = self._made.get(key)
        if page is None:
            page = await _make_page(room, table, stretch)
            self._made.put(key, page)
        return page


async def _make_page(room: Room, table: TableState, stretch: Stretch) -> Page:
    seat, moves, notes = stretch
    latest_moves = _moves_backwards(room, table, seat, moves[-_MOST_MOVES:])
    events, moves_told = await _as_many_as_fit(latest_moves, _MOST_BYTES_OF_EVENTS)
    latest_notes = _notes_backwards(room, table, notes)
    lines, notes_told = await _as_many_as_fit(latest_notes, _MOST_BYTES_OF_NOTES)
    fields = b'"events":[%b],"notes":[%b]' % (events, lines)
    if (moves_told, notes_told) == (len(moves), len(notes)):
        return Page(fields, is_whole=True)
    start = replies.LogPlace(
        move=moves[-moves_told] if moves else 0, note=notes[-notes_told] if notes else 0
    )
    return Page(b'%b,"earlier":%b' % (fields, json_items([start])), is_whole=False)


async def _as_many_as_fit(
    backwards: AsyncGenerator[bytes, None], most_bytes: int
) -> tuple[bytes, int]:
    """Those items in their true order, and how many they are."""
    taken: list[bytes] = []
    size = 0
    async with aclosing(backwards):
        async for item in backwards:
            size += len(item)
            if size > most_bytes and taken:
                break
            taken.append(item)
    return b",".join(filter(None, reversed(taken))), len(taken)


def _batches_backwards(numbers: range) -> list[range]:
    ends = range(len(numbers), 0, -_READ_AT_ONCE)
    return [numbers[max(end - _READ_AT_ONCE, 0) : end] for end in ends]


async def _moves_backwards(
    room: Room, table: TableState, seat: int | None, moves: range
) -> AsyncGenerator[bytes, None]:
    for batch in _batches_backwards(moves):
        for entry in reversed(await room.entries(table, batch.start - 1, batch[-1])):
            yield json_items(events_as_told([entry], seat))


async def _notes_backwards(
    room: Room, table: TableState, notes: range
) -> AsyncGenerator[bytes, None]:
    for batch in _batches_backwards(notes):
        for note in reversed(await room.notes(table, batch)):
            yield json_items([note])
