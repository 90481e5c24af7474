"""A list of tables, for a terminal or as JSON. Names and an upload's game are anyone's words."""

import json
import math
import sys
from typing import TYPE_CHECKING

from backroom.core.wording import counted

if TYPE_CHECKING:
    from backroom.table.storage.listing import Listed

_HEADINGS = ("id", "game", "state", "moves", "last activity", "size", "players")
_ALIGNED_RIGHT = ("moves", "size")
_LONGEST_GAME = 20
_UNKNOWN = "?"


def as_json(listed: list["Listed"]) -> str:
    return json.dumps(
        [
            {
                "id": table.id,
                "game": table.game,
                "state": table.state,
                "players": table.players,
                "moves": table.moves,
                "last_activity": table.last_activity and table.last_activity.isoformat(),
                "bytes": table.size,
            }
            for table in listed
        ]
    )


def print_rows(listed: list["Listed"]) -> None:
    """There must be at least one."""
    rows = [_HEADINGS, *map(_cells, listed)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [
            cell.rjust(width) if heading in _ALIGNED_RIGHT else cell.ljust(width)
            for heading, cell, width in zip(_HEADINGS, row, widths, strict=True)
        ]
        print("  ".join(cells).rstrip())
    print(f"{counted(len(listed), 'table')}, {_kilobytes(sum(it.size or 0 for it in listed))}.")


def _cells(table: "Listed") -> tuple[str, ...]:
    last = table.last_activity
    return (
        _harmless(table.id),
        _harmless((table.game or _UNKNOWN)[:_LONGEST_GAME]),
        table.state,
        _UNKNOWN if table.moves is None else str(table.moves),
        _UNKNOWN if last is None else f"{last.astimezone():%Y-%m-%d %H:%M}",
        _UNKNOWN if table.size is None else _kilobytes(table.size),
        _harmless(", ".join(table.players)),
    )


def _kilobytes(size: int) -> str:
    return f"{math.ceil(size / 1000):,} kB"


def _harmless(text: str) -> str:
    """Whatever a terminal would obey, or could not show, is written as an escape."""
    shown = "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)
    return shown.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
