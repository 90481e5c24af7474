"""Games that are kept in a folder, and not installed."""

import importlib
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Final
from zlib import crc32

from backroom.core.definition import GameDefinition
from backroom.core.errors import BackroomError, SetupError, fault_in_words

VARIABLE: Final = "BACKROOM_GAMES"
"""It lists the folders, as PATH does. So every process that this one starts has them too."""
RULES_FILE: Final = "game.py"


def is_game_folder(path: Path) -> bool:
    return os.path.isfile(path / RULES_FILE)  # noqa: PTH113 (any name is safe)


def game_folders() -> list[Path]:
    listed = os.environ.get(VARIABLE, "").split(os.pathsep)
    return list(dict.fromkeys(Path(each).resolve() for each in listed if each))


def add_game_folder(folder: Path) -> None:
    folders = dict.fromkeys([*game_folders(), folder.resolve()])
    os.environ[VARIABLE] = os.pathsep.join(map(str, folders))


def game_in(folder: Path) -> GameDefinition:
    """The folder is imported as a package, so its files may import each other by relative names."""
    if not is_game_folder(folder):
        raise SetupError(f"{folder} has no {RULES_FILE}. `backroom new NAME` begins a game.")
    place = str(folder.resolve())
    package = f"game_folder_{crc32(os.fsencode(place)):x}"
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [place]
        sys.modules[package] = module_from_spec(spec)
    # Python tells a stale .pyc only by the second, so it might miss an edit.
    wrote_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = importlib.import_module(f"{package}.{Path(RULES_FILE).stem}")
    except Exception as fault:
        cause = fault_in_words(fault)
        if isinstance(fault, BackroomError):
            cause = cause.removeprefix(f"{type(fault).__name__}: ")
        raise SetupError(f"The game in {folder} cannot be loaded: {cause}") from None
    finally:
        sys.dont_write_bytecode = wrote_none
    definition = getattr(module, "GAME", None)
    if not isinstance(definition, GameDefinition):
        raise SetupError(f"{folder / RULES_FILE} must end with GAME = define(...).")
    return definition
