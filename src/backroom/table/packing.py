"""JSON that is compressed, for the database or another process. Its checksum shows any damage."""

import json
import zlib
from typing import Any

from backroom.core.threads import let_other_threads_run
from backroom.table.errors import Damaged
from backroom.table.replies import as_json

DAMAGED = "This table's stored data is damaged. The server's host can restore it from a backup."
_FASTEST = 1


def as_line(content: object) -> bytes:
    """JSON with no line break in it."""
    return as_json(content).encode()


def pack(content: object) -> bytes:
    """Quickly, since every move packs its position."""
    let_other_threads_run()
    line = as_line(content)
    let_other_threads_run()
    return zlib.compress(line, _FASTEST)


def unpack(data: bytes) -> Any:
    let_other_threads_run()
    return parsed(decompressed(data))


def decompressed(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError):  # damage can change a column's type too
        raise Damaged(DAMAGED) from None


def parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        raise Damaged(DAMAGED) from None
