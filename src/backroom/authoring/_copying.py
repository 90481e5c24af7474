"""Copies an author's data, and refuses whatever would come back from JSON as something else."""

from typing import Any

from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.piece import Piece
from backroom.core.errors import RulesFault

_PLAIN = (str, int, float, bool, type(None))


def copied(value: Any, name: str, met: set[int] | None = None) -> Any:
    """With `met`, no list or dict may be in two places, since the copy would have two."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if met is not None and kind in (list, dict):
        if id(value) in met:
            raise RulesFault(
                f"The game's {name} holds a {kind.__name__} that is also kept somewhere else. "
                "Keep each in one place, and refer to it by its index or name."
            )
        met.add(id(value))
    if kind is list:
        return [each if type(each) in _PLAIN else copied(each, name, met) for each in value]
    if kind is dict and all(type(key) is str for key in value):
        return {key: copied(each, name, met) for key, each in value.items()}
    if isinstance(value, Card) and met is None:
        return value.name
    if isinstance(value, Card):
        raise RulesFault(
            f"The game's {name} holds the card {value!r}. Keep cards in piles, which keep their "
            "secrets. If everyone knows this one, you may keep its name: card.name."
        )
    if isinstance(value, Piece):
        raise RulesFault(
            f"The game's {name} holds a piece. Declare it in the class, and not in a method. "
            "To remember a pile or a space, keep its owner or its index."
        )
    found = "dict with keys that are not text" if kind is dict else kind.__name__
    raise RulesFault(
        f"The game's {name} holds a {found}, which cannot be saved. "
        "Use text, numbers, True, False, None, lists, and dicts with text keys."
    )
