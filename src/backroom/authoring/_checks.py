"""Mistakes in what an author gives to `define`."""

import re
import sys
from collections.abc import Sequence

from backroom.authoring._card_game.rules import CardGame
from backroom.authoring._pieces.layout import declared_in
from backroom.authoring._pieces.piece import Piece
from backroom.authoring._rules import Rules
from backroom.authoring._sheets import Sheet
from backroom.core.errors import SetupError, quote
from backroom.core.options import Option

_RESERVED = ("cards", "max_moves", "name", "players", "preset", "render_mode")


def check_class(rules: type[Rules], name: str, sheets: Sequence[Sheet]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError("define takes your class itself, which must extend CardGame or Rules.")
    required = ["begin", "to_act", "task", "actions", "apply", "view", "outcome"]
    if issubclass(rules, CardGame):
        _check_card_game(rules, name)
        has_actions = rules.actions is not Rules.actions and rules.question is CardGame.question
        moves = ["actions", "apply"] if has_actions else ["question", "play"]
        required = ["begin", *moves, "outcome"]
    elif sheets or declared_in(rules):
        raise SetupError(f"To have sheets or pieces, {rules.__name__} must be a CardGame.")
    if missing := [it for it in required if getattr(rules, it) is _unwritten(it)]:
        module = sys.modules.get(rules.__module__)
        advice = " Indent them, so that they are in the class." * hasattr(module, missing[0])
        raise SetupError(
            f"{rules.__name__} still needs these methods: {', '.join(missing)}.{advice}"
        )
    if "__init__" in vars(rules):
        raise SetupError(f"{rules.__name__} must set up in begin(), and have no __init__.")


def _check_card_game(rules: type[CardGame], name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise SetupError(f"A game's name has only letters, digits, _ and -, unlike {quote(name)}.")
    for piece in declared_in(rules):
        if hasattr(CardGame, piece) or piece == "turn":
            raise SetupError(f"CardGame already has {piece}. Give that piece another name.")
    for attribute, it in vars(rules).items():
        if isinstance(it, list | tuple) and any(isinstance(each, Piece) for each in it):
            raise SetupError(f"{attribute} cannot be a list of pieces. Use per_seat or Spaces.")
        if isinstance(it, list | dict | set) and attribute.islower() and attribute[:2] != "__":
            raise SetupError(
                f"Every game would share {rules.__name__}.{attribute}. Set it in begin(), or "
                "name it in capitals if it never changes."
            )


def _unwritten(method: str) -> object:
    return getattr(Rules, method, None) or getattr(CardGame, method)


def check_options(options: Sequence[Option]) -> None:
    for option in options:
        if option.name in _RESERVED:
            raise SetupError(f"An option cannot be named any of: {', '.join(_RESERVED)}.")
        if not option.allowed():
            raise SetupError(f"The option {option.name} needs choices, or a low and a high.")


def check_names(what: str, names: list[str]) -> None:
    for place, name in enumerate(names):
        if name in names[:place]:
            raise SetupError(f"The name {quote(name)} is taken. Give one of your {what} another.")
