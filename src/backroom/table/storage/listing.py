"""What the host is told of each table. It needs no game's rules, and holds no secret."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from backroom.table.errors import Damaged, StorageError
from backroom.table.seating import Seat, has_started
from backroom.table.storage.rows import decoding, read_attendance, stored_size
from backroom.table.storage.schema import contents, notes, packs, seats, states, tables
from backroom.table.storage.store import Store

Stage = Literal["lobby", "playing", "finished", "uploaded", "damaged"]
_TABLES_PER_QUERY = 200


@dataclass(frozen=True)
class Listed:
    """`size` is in bytes, and leaves out the cards, which tables share. None is unreadable."""

    id: str
    state: Stage = "damaged"
    game: str | None = None
    players: tuple[str, ...] = ()
    moves: int | None = None
    changed_at: float | None = None
    """As it is stored, which is 0 at a table that has not changed since the first release."""
    last_activity: datetime | None = None
    size: int | None = None


def table_ids(store: Store) -> list[str]:
    with store.reading() as connection:
        return list(connection.scalars(sa.select(states.c.table_id)))


def list_tables(store: Store, ids: list[str]) -> list[Listed]:
    """The longest idle first. A table that has been deleted meanwhile is left out."""
    with store.reading() as connection:
        cards = connection.execute(sa.select(contents.c.id, contents.c.data))
        sound_cards = {content_id for content_id, data in cards if _is_sound(data)}
    listed = [
        table
        for first in range(0, len(ids), _TABLES_PER_QUERY)
        for table in _list_readable(store, ids[first : first + _TABLES_PER_QUERY], sound_cards)
    ]
    return sorted(listed, key=lambda table: (table.changed_at or 0, table.id))


def _list_readable(store: Store, ids: list[str], sound_cards: set[str]) -> list[Listed]:
    """If the database cannot give one of them, the others are read without it."""
    try:
        with decoding(), store.reading(at_one_instant=True) as connection:
            return list(_list(connection, ids, sound_cards))
    except (Damaged, StorageError, OverflowError):
        if len(ids) > 1:
            return [it for each in ids for it in _list_readable(store, [each], sound_cards)]
        table_ids(store)  # it raises if the whole database has failed
        return [Listed(ids[0])]


def _list(connection: sa.Connection, ids: list[str], sound_cards: set[str]) -> Iterator[Listed]:
    seated: dict[str, list[Seat]] = defaultdict(list)
    in_order = seats.select().where(seats.c.table_id.in_(ids)).order_by(seats.c.seat)
    for row in connection.execute(in_order):
        seated[row.table_id].append(Seat(row.kind, row.name, row.token_hash))
    sizes: dict[str, int] = defaultdict(int)
    sound_moves: dict[str, int] = defaultdict(int)
    for row in connection.execute(packs.select().where(packs.c.table_id.in_(ids))):
        sizes[row.table_id] += len(row.data)
        if _is_sound(row.data):
            sound_moves[row.table_id] += row.last_move + 1 - row.first_move
    talk = sa.select(notes.c.table_id, notes.c.note, stored_size(notes.c.note))
    for table_id, _, size in connection.execute(talk.where(notes.c.table_id.in_(ids))):
        sizes[table_id] += size  # the note itself is read only to find damage
    query = sa.select(tables, states).join(states).where(tables.c.id.in_(ids))
    for row in connection.execute(query):
        is_sound = (
            sound_moves[row.id] == row.moves + 1
            and row.content_id in sound_cards
            and _is_sound(row.position)
            and len(seated[row.id]) == row.setup["players"]
        )
        created_at = row.created_at.replace(tzinfo=row.created_at.tzinfo or UTC)
        yield Listed(
            row.id,
            _stage(row, seated[row.id]) if is_sound else "damaged",
            str(row.setup["game"]),
            tuple(str(seat.name) for seat in seated[row.id] if seat.name is not None),
            row.moves,
            row.changed_at,
            datetime.fromtimestamp(row.changed_at, UTC) if row.changed_at else created_at,
            sizes[row.id] + len(row.position or b"") + len(json.dumps([row.setup, row.attendance])),
        )


def _stage(row: sa.Row[Any], seated: list[Seat]) -> Stage:
    lobby = read_attendance(row.attendance).lobby
    if row.is_upload:
        return "uploaded"
    if row.outcome is not None:
        return "finished"
    return "playing" if has_started(seated, lobby) else "lobby"


def _is_sound(packed: bytes) -> bool:
    """By its checksum."""
    try:
        zlib.decompress(packed)
    except (zlib.error, TypeError):
        return False
    return True
