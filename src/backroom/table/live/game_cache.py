"""The set-ups of new tables. Making one reads files and checks cards, so it belongs in a thread."""

import json
import threading
from dataclasses import replace

from cachetools import LRUCache, cached

from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition, Preset
from backroom.core.game import Game
from backroom.core.registry import find_game, working_games
from backroom.loading.library import find_preset, prepare
from backroom.table.errors import NotFound
from backroom.table.setups import Setup

_BYTES_OF_SETUPS_KEPT = 8_000_000


def working_game(name: str) -> GameDefinition:
    if name not in working_games():
        raise NotFound("There is no such game.")
    return find_game(name)


def has_web_file(definition: GameDefinition, name: str) -> bool:
    return definition.folder is not None and (definition.folder / "web" / name).is_file()


class GameCache:
    """`own_cards` and `own_presets` are what the host gave as `--cards` and `--preset`, by game."""

    def __init__(self, own_cards: dict[str, Content], own_presets: dict[str, list[Preset]]) -> None:
        self.own_presets = own_presets
        self.own_cards = own_cards
        kept: LRUCache[object, Setup] = LRUCache(_BYTES_OF_SETUPS_KEPT, _bytes_in_memory)
        self._remembered = cached(kept, lock=threading.Lock())(self._from_files)

    def for_new_table(
        self, name: str, players: int, preset: str | None, options: JsonObject
    ) -> Setup:
        return self._remembered(name, players, preset, json.dumps(options))

    def _from_files(self, name: str, players: int, preset: str | None, options: str) -> Setup:
        definition, cards = find_game(name), self.own_cards.get(name, {})
        found = find_preset(definition, preset, self.own_presets.get(name, []))
        chosen = replace(found, options=found.options | json.loads(options))
        return Setup.of(game_for_table(definition, players, chosen, cards))


def _bytes_in_memory(setup: Setup) -> int:
    return len(setup.content.data) + len(json.dumps(setup.rules))


def game_for_table(
    definition: GameDefinition, players: int, preset: Preset, cards: Content | None = None
) -> Game:
    """Some options have another default at a table than in the lab."""
    usual = {option.name: option.table_default for option in definition.options}
    return prepare(definition, players, preset, cards or {}, usual | preset.options)
