"""A game that is ready to play."""

from typing import Any

from backroom.core.chance import Chance, SystemChance, seeded_chance
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import RecordError
from backroom.core.prepared import Prepared
from backroom.core.registry import find_game
from backroom.core.state import State, begin_state, checked_seed, restore_state


class Game(Prepared):
    """One game's rules for a number of players, with its options and content. See `load`."""

    def new(self, seed: object = None, *, chance: Chance | None = None) -> State:
        """Set up a game. With no `seed` or `chance`, the operating system rolls the dice."""
        if chance is None and seed is not None:
            chance = seeded_chance(checked_seed(seed), self.definition.streams)
        return begin_state(self, SystemChance() if chance is None else chance)

    def restore(self, saved: object) -> State:
        """Go on from what `State.save` gave."""
        return restore_state(self, saved, None)

    def reference(self) -> JsonObject:
        """Public material that never changes and that views refer to, such as the cards' faces."""
        return self.ruleset.reference()

    def __reduce__(self) -> tuple[Any, ...]:
        return game_from_setup, (self.setup(),)


def game_from_setup(setup: JsonObject, definition: GameDefinition | None = None) -> Game:
    """The reverse of `Game.setup`. An installed game's definition is found by its name."""
    if definition is None:
        definition = find_game(setup["game"])
    if setup["rules_version"] != definition.rules_version:
        raise RecordError(
            f"This game was played under version {setup['rules_version']} of the rules; "
            f"this Backroom has version {definition.rules_version}."
        )
    return Game(definition, setup["players"], setup["options"], setup["content"])
