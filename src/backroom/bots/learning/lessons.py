"""What `best` has learned about one version of a game, as plain data."""

import json
from typing import Any

from backroom.core.data import JsonObject
from backroom.core.hooks.policy import Policy
from backroom.core.options import Options
from backroom.core.prepared import Prepared


class Lessons:
    """Worth is in chances of winning, or for score in `points_in_a_win`."""

    def __init__(self, stored: JsonObject) -> None:
        self.games: int = stored.get("games", 0)
        """How many it has played against itself, in this version."""
        self.is_cut_short: bool = stored.get("is_cut_short", False)
        self.version: str = stored.get("version", "")
        """In a game's schooling: the `version_of` the game that it was learned on."""
        self.options: Options = stored.get("options", {})
        """In a game's schooling: those of that game's options that are not the default."""
        self.points_in_a_win: float = stored.get("points_in_a_win", 0.0)
        self.kinds: dict[str, dict[str, list[float]]] = stored.get("kinds", {})
        """By question and kind of move. `learned_policy.py` says what each weight multiplies."""
        self.cards: dict[str, dict[str, float]] = stored.get("cards", {})
        """By question and name: what choosing the card is worth, beyond its kind."""
        self.held: dict[str, float] = stored.get("held", {})
        """By name: what holding the card adds to a seat's strength in the win model."""
        self.win_weights: dict[str, list[float]] = stored.get("win_weights", {})
        self.tells: dict[str, float] = stored.get("tells", {})
        """The logarithm of how much likelier each is in a true world than in a reshuffled one."""
        self.mixes: dict[str, list[float]] = stored.get("mixes", {})
        """In a small game: the chance of each move, by `knowledge_of` the seat."""

    def to_json(self) -> JsonObject:
        return {
            "games": self.games,
            "is_cut_short": self.is_cut_short,
            "version": self.version,
            "options": self.options,
            "points_in_a_win": self.points_in_a_win,
            "kinds": self.kinds,
            "cards": self.cards,
            "held": self.held,
            "win_weights": self.win_weights,
            "tells": self.tells,
            "mixes": self.mixes,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Lessons, (self.to_json(),)


def changed_options(game: Prepared) -> Options:
    """A table's own defaults, such as having no turn limit, are no change."""
    return {
        it.name: game.options[it.name]
        for it in game.definition.options
        if game.options[it.name] not in (it.default, it.table_default)
    }


def schooling(policy: Policy, players: int, changed: Options) -> Lessons:
    """Those that come with the game: for the edition whose options are nearest to the `changed`
    ones, and then for the nearest number of players. Two is a case apart.

    In the file, their keys are "4" for the default edition and, say, "4 revised" for another.
    """
    file = policy.learning.schooling
    if file is None:
        weights = {} if policy.win_model is None else policy.win_model.weights
        copied = {name: list(row) for name, row in weights.items()}
        return Lessons({"win_weights": copied, "points_in_a_win": policy.points_in_a_win})
    stored = json.loads(file.read_bytes())
    ranked: list[tuple[int, bool, int, str]] = []
    for key, lessons in stored.items():
        options, count = lessons.get("options", {}), int(key.split()[0])
        differing = [it for it in options | changed if options.get(it) != changed.get(it)]
        ranked.append((len(differing), count < players, abs(count - players), key))
    return Lessons(stored[min(ranked)[-1]])
