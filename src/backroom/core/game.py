"""A game that is ready to play."""

from pathlib import Path
from typing import Any

from backroom.core.chance import Chance, SystemChance, seeded_chance
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.fields import read_field
from backroom.core.game_folders import is_game_folder
from backroom.core.prepared import Prepared
from backroom.core.registry import find_game, game_names, use_folder
from backroom.core.state import State, begin_state, checked_seed, restore_state


class Game(Prepared):
    """One game's rules for a number of players, with its options and content. See `load`."""

    def new(self, seed: object = None, *, chance: Chance | None = None) -> State:
        """Set up a game. With no `seed` or `chance`, the operating system rolls the dice."""
        if chance is None and seed is not None:
            chance = seeded_chance(checked_seed(seed), self.definition.streams)
        return begin_state(self, SystemChance() if chance is None else chance)

    def restore(self, saved: object) -> State:
        """Go on from what `State.save` gave, under the version of the rules that it began with."""
        version = _rules_version_of(saved, self)
        if version != self.rules_version:
            return Game(self.definition, self.players, self.options, self.content, version).restore(
                saved
            )
        return restore_state(self, saved, None)

    def reference(self) -> JsonObject:
        """Public material that never changes and that views refer to, such as the cards' faces."""
        return self.ruleset.reference()

    def __deepcopy__(self, memo: object) -> "Game":
        """It never changes."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild_game, (self.setup(), self.definition.folder)


def _rebuild_game(setup: JsonObject, folder: Path | None) -> Game:
    """Another process may not have been told of the game's folder."""
    if folder is not None and setup["game"] not in game_names() and is_game_folder(folder):
        use_folder(folder)
    return game_from_setup(setup)


def game_from_setup(setup: JsonObject, definition: GameDefinition | None = None) -> Game:
    """The reverse of `Game.setup`. An installed game's definition is found by its name."""
    if definition is None:
        definition = find_game(setup["game"])
    return Game(
        definition, setup["players"], setup["options"], setup["content"], setup["rules_version"]
    )


def _rules_version_of(saved: object, game: Game) -> int:
    """Saves from Backroom 1.0 do not say. A stored setup does; otherwise it is the oldest."""
    if isinstance(saved, dict) and "rules_version" in saved:
        version: int = read_field(saved, "rules_version", int)
        return version
    return game.rules_version if game.is_from_setup else game.definition.oldest_rules_version
