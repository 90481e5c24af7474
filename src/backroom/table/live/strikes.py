"""Striking words at a table, and at the others that have them from it.

A strike reaches every fork that was made from the table. It reaches back to an earlier table only
if the striker has a seat there too, since anyone at all can fork a finished game. A damaged
table is passed over, so that it holds up no strike at the others.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from backroom.core.errors import RecordError, quote
from backroom.core.hooks.written import Written
from backroom.core.striking import copies_of, written_pieces
from backroom.table.errors import Conflict, Damaged, Deleted, NotFound, WriteConflict
from backroom.table.live import erasures
from backroom.table.live.rooms import Rooms
from backroom.table.replies import Note
from backroom.table.seating import check_seat_number, identify, seat_held_by
from backroom.table.setups import game_for_setup
from backroom.table.storage.rewriting import (
    Rewrite,
    commit_rewrites,
    forks_of,
    rematch_of,
    table_before_rematch,
)
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable

NAME = "name"
"""The field of a note that is the name in it."""
_MOST_ATTEMPTS = 25


@dataclass(frozen=True)
class Target:
    """What to strike: a field of a move, a note or the name in it, or the name of a seat."""

    move: int | None = None
    note: int | None = None
    seat: int | None = None
    field: str | None = None


async def strike(rooms: Rooms, table_id: str, token: str | None, target: Target) -> None:
    """Who asked is not recorded. Tables that moved meanwhile are held still for the next try."""
    held = {table_id}
    for _ in range(_MOST_ATTEMPTS - 1):
        try:
            with suppress(WriteConflict):
                return await _attempt(rooms, held, table_id, token, target)
        except Deleted as gone:  # a related table may go meanwhile, and its links then lead past it
            if gone.table_id == table_id:
                raise
    return await _attempt(rooms, held, table_id, token, target)


async def _attempt(
    rooms: Rooms, held: set[str], table_id: str, token: str | None, target: Target
) -> None:
    """Adds the tables that it would change to those `held`."""
    async with AsyncExitStack() as stack:
        for room in [rooms.loaded[each] for each in sorted(held) if each in rooms.loaded]:
            await stack.enter_async_context(room.held_still())
        rewrites = await rooms.readers.run(_plan_changes, table_id, token, target)
        held.update(rewrite.table_id for rewrite in rewrites)
        if rewrites:
            await asyncio.to_thread(commit_rewrites, rooms.store, rewrites)
    for each in held:
        if room_of_table := rooms.loaded.get(each):
            await room_of_table.catch_up(None)


def _plan_changes(store: Store, table_id: str, token: str | None, target: Target) -> list[Rewrite]:
    return [rewrite for rewrite in _plan(store, table_id, token, target) if not rewrite.is_empty]


def _plan(store: Store, table_id: str, token: str | None, target: Target) -> list[Rewrite]:
    table = store.load(table_id)
    identify(table.seats, table.attendance, token).seated()
    notes = notes_at(store, table)  # damage here is refused, and not passed over
    try:
        if target.move is not None:
            piece = _first_copy(table, target.move, target.field)
            return _plan_for_piece(store, table, token, piece)
        if target.note is not None:
            return _plan_for_note(store, table, notes, target.note, target.field)
        assert target.seat is not None
        return _plan_for_seat(store, table, token, target.seat)
    except RecordError as fault:
        raise Conflict(f"Those words cannot be struck from this game. {fault}") from None


def pieces_at(table: StoredTable) -> list[Written]:
    return written_pieces(game_for_setup(table.setup).definition, table.entries())


def notes_at(store: Store, table: StoredTable) -> list[Note]:
    return store.read_notes(table.id, -1, table.note_count - 1)


def _first_copy(table: StoredTable, move: int, field: str | None) -> Written:
    pieces = pieces_at(table)
    in_move = [piece for piece in pieces if piece.move == move]
    named = [piece for piece in in_move if field in (None, piece.field)]
    if len(named) == 1:
        return copies_of(named[0], pieces)[0]
    refusal = f"Move {move} is not a passage that can be struck."
    if field is not None:
        refusal = f"Move {move} has no words in a field {quote(field)}."
    fields = ", ".join(piece.field for piece in in_move if piece.field)
    raise NotFound(f"{refusal} Name one of its fields: {fields}." if fields else refusal)


def _plan_for_piece(
    store: Store, table: StoredTable, token: str | None, piece: Written
) -> list[Rewrite]:
    earliest = _earliest_with_seat([table, *origins(store, table, piece.move)], token)
    family = _with_sequels(store, earliest, lambda each: forks_of(store, each, piece.move))
    return [
        erasures.erase_piece(store, each, notes, own)
        for each, notes in family
        for own in pieces_at(each)
        if (own.move, own.field) == (piece.move, piece.field)
    ]


def _plan_for_note(
    store: Store, table: StoredTable, notes: list[Note], number: int, field: str | None
) -> list[Rewrite]:
    if 0 <= number < len(notes) and field == NAME:
        name = erasures.name_in(notes[number])
        return [] if name is None else _plan_for_name(store, table.id, name)
    if 0 <= number < len(notes) and not field and notes[number]["kind"] == "chat":
        return [erasures.erase_chat(table, notes[number])]
    raise NotFound(f"Note {number} has no such words that can be struck.")


def _plan_for_seat(store: Store, table: StoredTable, token: str | None, seat: int) -> list[Rewrite]:
    check_seat_number(table.seats, seat)
    name = erasures.own_name(table, seat)
    if name is None:
        return []
    earliest = _earliest_with_seat([table, *_earlier_tables(store, table)], token)
    return _plan_for_name(store, earliest, name)


def _plan_for_name(store: Store, table_id: str, name: str) -> list[Rewrite]:
    family = _with_sequels(store, table_id, partial(_forks_and_rematch, store))
    return [erasures.erase_name(store, each, notes, name) for each, notes in family]


def origins(store: Store, table: StoredTable, move: int) -> Iterator[StoredTable]:
    """The tables from which this one has that move, the nearest first, without their histories."""
    with _passing_over_damage():
        while table.origin is not None and table.origin.move >= move:
            table = store.load(table.origin.table_id, 0)
            yield table


def _earlier_tables(store: Store, table: StoredTable) -> Iterator[StoredTable]:
    """Those that this one is a fork or a rematch of, the nearest first."""
    with _passing_over_damage():
        while earlier := (
            table.origin.table_id if table.origin else table_before_rematch(store, table.id)
        ):
            table = store.load(earlier, 0)
            yield table


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    """A link may also lead to no table, if that was left out of a backup for its damage."""
    try:
        yield
    except Deleted:
        raise
    except (Damaged, NotFound):
        pass


def has_seat_at(table: StoredTable, token: str | None) -> bool:
    return token is not None and seat_held_by(table.seats, token) is not None


def _earliest_with_seat(nearest_first: list[StoredTable], token: str | None) -> str:
    seated = [table for table in nearest_first if has_seat_at(table, token)]
    return (seated[-1] if seated else nearest_first[0]).id


def _forks_and_rematch(store: Store, table_id: str) -> list[str]:
    rematch_id = rematch_of(store, table_id)
    return forks_of(store, table_id) + ([rematch_id] if rematch_id else [])


def _with_sequels(
    store: Store, table_id: str, sequels_of: Callable[[str], list[str]]
) -> Iterator[tuple[StoredTable, list[Note]]]:
    """Each is loaded before its sequels are listed, so that one made meanwhile is a conflict."""
    waiting = [table_id]
    while waiting:
        each, loaded = waiting.pop(), None
        with _passing_over_damage():
            table = store.load(each)
            loaded = table, notes_at(store, table)
        waiting += sequels_of(each)
        if loaded is not None:
            yield loaded
