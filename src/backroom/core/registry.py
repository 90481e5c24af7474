"""Finds the installed games through the `backroom.games` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Final

from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, unknown

_GROUP: Final = "backroom.games"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=_GROUP)}


def game_names() -> list[str]:
    return sorted(_installed())


def find_game(name: str) -> GameDefinition:
    if name not in _installed():
        raise SetupError(unknown("game", name, game_names()))
    definition: GameDefinition = _installed()[name].load()
    return definition
