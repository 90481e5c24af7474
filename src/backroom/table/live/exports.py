"""Documents about a finished game, such as its chronicle. Other processes make them."""

import json
from pathlib import Path

from backroom.core.definition import Story, export_names, story_of
from backroom.core.errors import RecordError, unknown
from backroom.core.game import Game
from backroom.table.bodies import write_reply
from backroom.table.errors import Conflict, NotFound, OnlyAReplay, TooLarge
from backroom.table.live.timeline import Timeline
from backroom.table.packing import as_line
from backroom.table.setups import game_for_setup
from backroom.table.storage.store import Store
from backroom.table.storage.stored import StoredTable

MOST_BYTES_TO_TYPESET = 2_000_000
"""Several hundred pages. Typst needs some hundreds of times as much memory."""
_TOO_LONG_TO_TYPESET = "This game is too long for a PDF. Download it as a web page, and print that."


def write_export(
    store: Store, table_id: str, file_name: str, with_bookkeeping: bool, file: Path
) -> Path | None:
    """If the export is typeset, `file` gets only its data, and its template is returned."""
    table = store.load(table_id)
    try:
        game = game_for_setup(table.setup)
    except RecordError as fault:
        raise OnlyAReplay(str(fault)) from None
    definition = game.definition
    if file_name not in export_names(definition):
        raise NotFound(unknown("export", file_name, export_names(definition)))
    story = _story_of(store, table, game, with_bookkeeping)
    if typeset := definition.typeset_exports.get(file_name):
        data = as_line(typeset.data(story))
        if len(data) > MOST_BYTES_TO_TYPESET:
            raise TooLarge(_TOO_LONG_TO_TYPESET)
        write_reply(file, data)
        return typeset.template
    write_reply(file, definition.exports[file_name](story).encode(errors="replace"))
    return None


def typeset_in_place(template: Path, file: Path) -> None:
    """The PDF takes the place of its data."""
    from backroom.press.books import typeset

    write_reply(file, typeset(template, json.loads(file.read_bytes())).pdf)


def _story_of(store: Store, table: StoredTable, game: Game, with_bookkeeping: bool) -> Story:
    """An uploaded record has no saved state, so it is played to its end."""
    if table.is_upload:
        state = Timeline.of(store, table).state_after(table.moves)
    else:
        state = game.restore(table.state)
    if not state.is_over:
        raise Conflict("The game is not over yet.")
    names = [f"{seat.name}" for seat in table.seats]
    return story_of(names, state.view(None), table.entries(), with_bookkeeping)
