"""What the server's log says of a table's life: that it was opened, and that it has finished."""

import logging

from backroom.core.wording import counted
from backroom.table.live.table_state import Change, TableState
from backroom.table.logs import short_id
from backroom.table.storage.stored import StoredTable

_log = logging.getLogger(__name__)


def log_opening(table: StoredTable) -> None:
    if table.is_upload:  # whose game's name may be anything that its sender wrote
        _log.info("Table %s was uploaded.", short_id(table.id))
    else:
        game, players = table.setup.game_name, len(table.seats)
        _log.info("Table %s was opened: %s, for %d.", short_id(table.id), game, players)


def log_change(before: TableState, after: TableState, change: Change) -> None:
    if after.state.is_over and not before.state.is_over:
        moves = counted(after.state.moves_made, "move")
        _log.info("Table %s has finished, after %s.", short_id(after.id), moves)
    if change.rematch is not None:
        log_opening(change.rematch)
