"""Keeps a game short enough that the server would take its record as an upload."""

from backroom.core.history import RESIGN
from backroom.table.errors import TooLarge
from backroom.table.live.table_state import TableState

USUAL_RECORD_BYTES = 20_000_000
_SHARE_FOR_WORDS = 0.8
_SHARE_FOR_MOVES = 0.95
"""The rest is for the record's other fields, for resigning, and for the marks of strikes."""
_LIMIT = "record_bytes"


def check_length(table: TableState, record_bytes: int) -> None:
    """`table` is as it would be after its latest move. Passages are refused before other moves."""
    size, action = table.history_bytes + table.setup.content.size, table.recent[-1].action
    if size > _SHARE_FOR_WORDS * record_bytes and action in table.game.definition.strikable_inputs:
        raise TooLarge(
            "This story is as long as a table can hold. You can still play it to its end.", _LIMIT
        )
    if size > _SHARE_FOR_MOVES * record_bytes and action != RESIGN:
        raise TooLarge("This game is as long as a table can hold. Resign to end it.", _LIMIT)
