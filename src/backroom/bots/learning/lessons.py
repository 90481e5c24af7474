"""What `best` has learned about one version of a game, as plain data."""

import json
from typing import Any

from backroom.core.data import JsonObject
from backroom.core.hooks.policy import Policy


class Lessons:
    """Worth is in chances of winning, or for score in `points_in_a_win`."""

    def __init__(self, stored: JsonObject) -> None:
        self.games: int = stored.get("games", 0)
        """How many it has played against itself, in this version."""
        self.is_cut_short: bool = stored.get("is_cut_short", False)
        self.version: str = stored.get("version", "")
        """In a game's schooling: the `version_of` the game that it was learned on."""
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


def schooling(policy: Policy, players: int) -> Lessons:
    """Those that come with the game, for the nearest number of players. Two is a case apart."""
    file = policy.learning.schooling
    if file is None:
        weights = {} if policy.win_model is None else policy.win_model.weights
        copied = {name: list(row) for name, row in weights.items()}
        return Lessons({"win_weights": copied, "points_in_a_win": policy.points_in_a_win})
    by_players = json.loads(file.read_bytes())
    counts = sorted([int(count) for count in by_players])
    enough = [count for count in counts if count >= players]
    return Lessons(by_players[str(enough[0] if enough else counts[-1])])
