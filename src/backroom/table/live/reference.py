"""What never changes at a table. Tables that are set up alike share it. Use it from a thread."""

import json
import threading
from collections.abc import Hashable

from cachetools import LRUCache, cached

from backroom.core.definition import export_names
from backroom.core.errors import RecordError
from backroom.loading.rules_page import rules_html, title_of
from backroom.table.errors import OnlyAReplay
from backroom.table.live.game_cache import has_web_file
from backroom.table.packing import as_line
from backroom.table.replies import Reference
from backroom.table.setups import Setup, game_for_setup
from backroom.table.storage.store import Store

_BYTES_KEPT = 16_000_000


def _key(setup: Setup, chat_characters: int) -> Hashable:
    """It holds none of the content, which would not be counted among the cache's bytes."""
    return json.dumps(setup.rules), setup.content.id, chat_characters


@cached(LRUCache(_BYTES_KEPT, len), _key, threading.Lock())
def reference_json(setup: Setup, chat_characters: int) -> bytes:
    try:
        game = game_for_setup(setup)
    except RecordError as fault:
        raise OnlyAReplay(str(fault)) from None
    reference: Reference = {
        "game": game.definition.name,
        "title": title_of(game),
        "options": game.options,
        "rules": rules_html(game),
        "content": game.reference(),
        "has_board": has_web_file(game.definition, "board.js"),
        "has_pieces": game.definition.has_pieces,
        "exports": export_names(game.definition),
        "chat_characters": chat_characters,
    }
    return as_line(reference)


def reference_of_upload(store: Store, table_id: str, chat_characters: int) -> bytes:
    """For a reader. An upload's cards are unchecked, and may be as large as its whole record."""
    return reference_json(store.load(table_id, 0).setup, chat_characters)
