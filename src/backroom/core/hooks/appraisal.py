"""A decision as a bot that learns sees it: what is asked, in what circumstances, and the moves."""

from typing import Any, Final
from zlib import crc32

from backroom.core.data import JsonObject

LEVELS: Final = 8
"""Each circumstance is a number from 0 up to, but not including, this."""
_FACTS_OF_VIEWS: Final = 1024
_TELLS_OF_VIEWS: Final = 8192
_MOST_SECRETS_READ: Final = 8
_MOST_SIGNS_READ: Final = 32
_MIXER: Final = 1_000_003


class Appraisal:
    """`best` learns what each kind of move is worth, given each fact, beside the rules of thumb.

    `scores`, `kinds` and any `cards` have an entry for each move. A card is learned by its name
    alone, so that one that nobody has seen before is learned quickly.
    """

    def __init__(
        self,
        question: str,
        facts: list[int],
        scores: list[float],
        kinds: list[str],
        cards: list[str] | None = None,
    ) -> None:
        self.question = question
        self.facts = facts
        self.scores = scores
        self.kinds = kinds
        self.cards = cards


def facts_of(circumstances: list[int]) -> list[int]:
    """A fact for each circumstance at its level. Add new ones at the end, or learn afresh."""
    return [
        place * LEVELS + min(max(level, 0), LEVELS - 1) for place, level in enumerate(circumstances)
    ]


def level_of(difference: int) -> int:
    """For a circumstance that may be negative."""
    return difference + LEVELS // 2


def facts_in_view(view: JsonObject, seat: int) -> list[int]:
    """For a game that describes nothing. Its players are counted from the seat's own."""
    players = view.get("players")
    if isinstance(players, list):
        view = view | {"players": players[seat:] + players[:seat]}
    statements = [f"seat {seat}", *_statements(view)]
    return sorted({crc32(each.encode()) % _FACTS_OF_VIEWS for each in statements})


def tells_in_views(own: JsonObject, rivals: JsonObject, public: JsonObject) -> list[str]:
    """Each thing that only the rival sees, alone and together with each thing that all see."""
    known = set(_statements(own))
    secrets = [crc32(each.encode()) for each in _statements(rivals) if each not in known]
    signs = [0] + [crc32(each.encode()) for each in _statements(public)[:_MOST_SIGNS_READ]]
    return [
        str((secret * _MIXER + sign) % _TELLS_OF_VIEWS)
        for secret in secrets[:_MOST_SECRETS_READ]
        for sign in signs
    ]


def _statements(view: JsonObject) -> list[str]:
    found: list[str] = []
    _gather(view, "", found)
    return found


def _gather(value: Any, path: str, found: list[str]) -> None:
    if isinstance(value, dict):
        for key, part in value.items():
            _gather(part, f"{path}/{key}", found)
    elif isinstance(value, list):
        for place, part in enumerate(value):
            _gather(part, f"{path}/{place}", found)
            if not isinstance(part, dict | list):
                found.append(f"{path} has {part}")
    else:
        found.append(f"{path} is {value}")
