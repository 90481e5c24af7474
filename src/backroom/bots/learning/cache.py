"""Keeps lessons on disk, so that each version is learned once. Losing them costs only time."""

import hashlib
import json
import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from backroom.bots import policy_for
from backroom.bots.learning.course import learn
from backroom.bots.learning.lessons import Lessons, changed_options, schooling
from backroom.core.errors import BackroomError
from backroom.core.game import Game
from backroom.core.presentation import as_played
from backroom.runtime.files import write_text

_MOST_KEPT = 200
_PACKAGE = Path(__file__).parents[2]


def lessons_for(game: Game, share: float = 1.0, deadline: float = math.inf) -> Lessons:
    """From that share of the game's budget. Those that the deadline cuts short are not kept."""
    return known_lessons(game, share) or practised_lessons(game, share, deadline)


def practised_lessons(game: Game, share: float, deadline: float = math.inf) -> Lessons:
    """As `lessons_for`, but even the version that the schooling was learned on is practised."""
    lessons = _read(_file_for(game, share))
    if lessons is None:
        policy = policy_for(game.definition)
        lessons = learn(game, policy, round(share * policy.learning.moves), deadline)
        if not lessons.is_cut_short:
            _keep(_file_for(game, share), json.dumps(lessons.to_json()))
    return lessons


def known_lessons(game: Game, share: float = 1.0) -> Lessons | None:
    """The game's schooling, if this is the version that it was learned on; or any that are kept."""
    schooled = schooling(policy_for(game.definition), game.players, changed_options(game))
    return schooled if schooled.version == version_of(game) else _read(_file_for(game, share))


def version_of(game: Game) -> str:
    options, content = changed_options(game), as_played(game.definition.sheets, game.content)
    return _digest(json.dumps([game.players, game.rules_version, options, content]))


def _file_for(game: Game, share: float) -> Path:
    """Its name stands for all that the lessons depend on, the code included."""
    definition = game.definition
    folders = [_PACKAGE / "core", _PACKAGE / "bots", _PACKAGE / "authoring", definition.folder]
    code = [_digest_of_code(folder) for folder in folders if folder is not None]
    version = [definition.name, definition.plays_for, version_of(game), game.options]
    folder = Path(os.environ.get("BACKROOM_CACHE") or user_cache_path("backroom")) / "lessons"
    return folder / f"{_digest(json.dumps([version, share, code]))}.json"


def _read(file: Path) -> Lessons | None:
    """None if they are not there, or not as they were written."""
    try:
        digest, _, text = file.read_text(encoding="utf-8").partition("\n")
    except (OSError, ValueError):
        return None
    return Lessons(json.loads(text)) if digest == _digest(text) else None


def _keep(file: Path, text: str) -> None:
    with suppress(OSError, BackroomError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_text(file, f"{_digest(text)}\n{text}")
        kept = sorted(file.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)
        for old in kept[:-_MOST_KEPT]:
            old.unlink()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _digest_of_code(folder: Path) -> str:
    """An author changes rules without saying so. A folder that is no package is not searched."""
    find = folder.rglob if (folder / "__init__.py").exists() else folder.glob
    sources = sorted(find("*.py")) + sorted(folder.glob("bots/*.json"))
    return _digest("".join(file.read_bytes().hex() for file in sources if file.is_file()))
