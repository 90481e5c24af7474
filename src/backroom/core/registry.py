"""Finds the games: through the `backroom.games` entry point, and in folders."""

import os
import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path
from typing import Final

from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, fault_in_words, unknown
from backroom.core.game_folders import add_game_folder, game_folders, game_in, is_game_folder

_GROUP: Final = "backroom.games"


@cache
def _installed() -> dict[str, EntryPoint]:
    """Where two have one name, Backroom's own has it."""
    found: dict[str, EntryPoint] = {}
    for entry in entry_points(group=_GROUP):
        other = found.setdefault(entry.name, entry)
        if other.value != entry.value:
            if _is_ours(entry):
                found[entry.name] = entry
            _warn(f"Two games are named {entry.name!r}: {other.value} and {entry.value}.")
    return found


def _warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


@cache
def _in_folders() -> dict[str, GameDefinition]:
    """One takes the place of an installed game of its name, which may be an older copy of it."""
    games = {}
    for folder in game_folders():
        try:
            definition = game_in(folder)
        except SetupError as fault:
            _warn(str(fault))
        else:
            games[definition.name] = definition
    return games


def use_folder(folder: Path) -> str:
    """Gives the name by which this process, and any that it starts, can now find its game."""
    definition = game_in(folder)
    name, other = definition.name, _in_folders().get(definition.name, definition)
    if other is not definition or (name in _installed() and _is_ours(_installed()[name])):
        raise SetupError(f"There is already a game named {name!r}. Rename the one in {folder}.")
    add_game_folder(folder)
    _in_folders()[name] = definition
    working_games.cache_clear()
    return name


def name_of_game(name: str | PathLike[str]) -> str:
    """For a name that a person gave, which may be a game's folder."""
    if not isinstance(name, str | PathLike) or name in game_names():
        return str(name)
    if name == Path.cwd().name and is_game_folder(Path()):
        return use_folder(Path())
    is_a_path = not isinstance(name, str) or is_game_folder(Path(name)) or os.sep in name
    return use_folder(Path(name)) if is_a_path else str(name)


def _is_ours(entry: EntryPoint) -> bool:
    return entry.value.startswith(_GROUP)


def game_names() -> list[str]:
    return sorted({*_installed(), *_in_folders()})


def find_game(name: str) -> GameDefinition:
    if name in _in_folders():
        return _in_folders()[name]
    if name not in _installed():
        raise SetupError(unknown("game", name, game_names()))
    entry = _installed()[name]
    subject = f"The game {name} ({entry.value})"
    try:
        definition = entry.load()
    except Exception as fault:
        raise SetupError(f"{subject} cannot be loaded: {fault_in_words(fault)}") from None
    if not isinstance(definition, GameDefinition):
        raise SetupError(f"{subject} must be what `backroom.authoring.define` gives.")
    if definition.name != name:
        raise SetupError(f"{subject} calls itself {definition.name!r}. The names must agree.")
    return definition


@cache
def working_games() -> dict[str, GameDefinition]:
    """One that is broken is left out with a warning, so that it cannot stop the others."""
    games = {}
    for name in game_names():
        try:
            games[name] = find_game(name)
        except SetupError as fault:
            _warn(str(fault))
    return games
