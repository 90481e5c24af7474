"""A table's moves as they are stored: in packs, each a compressed run of lines of JSON.

A new move is a pack of its own. Every so often the latest packs are merged, which makes them
about ten times smaller. No pack is so large that reading or writing it holds up a table.
"""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from backroom.core.data import JsonObject
from backroom.table.errors import Damaged
from backroom.table.packing import DAMAGED, decompressed, parsed
from backroom.table.storage.schema import packs

MOVES_BETWEEN_MERGES = 64
_BYTES_IN_A_PACK = 64_000
"""Before it is compressed. Only a pack of one move may have more."""

_IS_THE_TABLES = packs.c.table_id == sa.bindparam("id")
_IS_LATER = _IS_THE_TABLES & (packs.c.last_move > sa.bindparam("after"))
_BETWEEN = (
    sa.select(packs.c.first_move, packs.c.last_move, packs.c.size, packs.c.data)
    .where(_IS_LATER, packs.c.first_move <= sa.bindparam("last"))
    .order_by(packs.c.last_move)
)
_DELETE_LATER = packs.delete().where(_IS_LATER)
_REPLACE = packs.update().where(_IS_THE_TABLES, packs.c.last_move == sa.bindparam("last"))
_ADD = packs.insert()


class Pack(NamedTuple):
    """`size` is the length of `data` once it is decompressed."""

    first_move: int
    last_move: int
    size: int
    data: bytes

    @classmethod
    def of(cls, first_move: int, lines: list[bytes]) -> "Pack":
        text = b"\n".join(lines)
        return cls(first_move, first_move + len(lines) - 1, len(text), zlib.compress(text))

    def lines(self) -> list[bytes]:
        lines = decompressed(self.data).split(b"\n")
        if self.first_move + len(lines) - 1 != self.last_move:
            raise Damaged(DAMAGED)
        return lines


def in_packs(lines: Iterable[bytes]) -> Iterator[Pack]:
    """A whole history, from the set-up on."""
    first_move, size = 0, 0
    run: list[bytes] = []
    for line in lines:
        if run and size + len(line) > _BYTES_IN_A_PACK:
            yield Pack.of(first_move, run)
            first_move, size, run = first_move + len(run), 0, []
        run.append(line)
        size += len(line) + 1
    yield Pack.of(first_move, run)


def read_packs(connection: sa.Connection, table_id: str, after: int, last: int) -> list[Pack]:
    """Those that hold any of the moves later than `after`, up to `last`."""
    if after >= last:
        return []
    rows = connection.execute(_BETWEEN, {"id": table_id, "after": after, "last": last})
    return [Pack(*row) for row in rows]


def entries_in(stored: list[Pack], after: int, last: int) -> list[JsonObject]:
    """The moves later than `after`, up to `last` or as far as the packs go."""
    entries: list[JsonObject] = []
    for pack in stored:
        lines, wanted = pack.lines(), after + 1 + len(entries)
        if not pack.first_move <= wanted <= pack.last_move:
            raise Damaged(DAMAGED)
        entries += map(parsed, lines[wanted - pack.first_move : last + 1 - pack.first_move])
    return entries


def add_packs(connection: sa.Connection, table_id: str, added: list[Pack]) -> None:
    connection.execute(_ADD, [{"table_id": table_id, **pack._asdict()} for pack in added])


def replace_packs(connection: sa.Connection, table_id: str, fresh: list[Pack]) -> None:
    """Each in the place of the one that holds the same moves."""
    rows = [
        {"id": table_id, "last": it.last_move, "size": it.size, "data": it.data} for it in fresh
    ]
    if rows:
        connection.execute(_REPLACE, rows)


def delete_packs(connection: sa.Connection, table_id: str, after: int = -1) -> None:
    connection.execute(_DELETE_LATER, {"id": table_id, "after": after})


def merge_latest(connection: sa.Connection, table_id: str, last_move: int) -> None:
    """As many of the latest packs as fit in one. A damaged one is left as it is, to be found."""
    lines: list[bytes] = []
    size, merged, first_move = 0, 0, last_move + 1
    latest = read_packs(connection, table_id, last_move - MOVES_BETWEEN_MERGES - 1, last_move)
    for pack in reversed(latest):
        try:
            if pack.last_move + 1 != first_move or size + pack.size > _BYTES_IN_A_PACK:
                break
            lines = pack.lines() + lines
        except (Damaged, TypeError):
            break
        size, merged, first_move = size + pack.size + 1, merged + 1, pack.first_move
    if merged > 1:
        delete_packs(connection, table_id, first_move - 1)
        add_packs(connection, table_id, [Pack.of(first_move, lines)])
