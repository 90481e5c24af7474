"""Bots that people write themselves, named as `package.module:Class`.

Only a command line may name one. Nothing that comes from a request or a file is ever imported.
"""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from backroom.bots import BEST, SEARCH, BotMaker, bot_for, is_learner
from backroom.bots.learning.lessons import Lessons
from backroom.bots.turn import Turn
from backroom.core.bot import Bot, SeatHandle
from backroom.core.decisions import Action
from backroom.core.errors import BackroomError, SetupError, fault_in_words, quote
from backroom.core.game import Game
from backroom.core.generator import Generator


class BotFault(BackroomError):
    """Somebody's own bot raised an error, or chose a move that was not open to it."""


def is_own_bot(name: str) -> bool:
    return ":" in name and name.partition(":")[0] != SEARCH and not is_learner(name)


def any_bot(game: Game, name: str, lessons: Lessons | None = None) -> BotMaker:
    if not is_own_bot(name):
        return bot_for(game, name, lessons)
    kind = load_bot_class(name)
    if not plays(kind, game.definition.name):
        raise SetupError(f"The bot {name} does not have {game.definition.name!r} in its `games`.")
    return partial(_OwnBot, game=game, name=name, make=kind)


def plays(kind: type, game_name: str) -> bool:
    return game_name in getattr(kind, "games", [game_name])


def load_bot_class(name: str) -> type:
    """Its module may be installed, or in the current folder."""
    module_name, _, class_name = name.partition(":")
    words = [*module_name.split("."), class_name]
    if module_name.endswith(".py") or not all(word.isidentifier() for word in words):
        raise SetupError(f"Name your own bot as package.module:Class, not as {quote(name)}.")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            kind = getattr(import_module(module_name), class_name, None)
    except (Exception, SystemExit) as fault:
        why = fault_in_words(fault)
        if module_name == BEST and isinstance(fault, ModuleNotFoundError) and fault.name == BEST:
            why = "best:ITERATIONS takes a whole number, and there is no module named best."
        raise SetupError(f"The bot {name} cannot be loaded: {why}") from None
    if not isinstance(kind, type):
        raise SetupError(f"The module {module_name} has no class {class_name}.")
    if not callable(getattr(kind, "choose", None)):
        raise SetupError(f"The bot {name} needs a method choose(self, turn).")
    if not isinstance(getattr(kind, "games", ()), list | tuple | set | frozenset):
        raise SetupError(f"The `games` of the bot {name} must be a list of games' names.")
    return kind


class _OwnBot(Bot):
    def __init__(
        self, generator: Generator, game: Game, name: str, make: Callable[[], Any]
    ) -> None:
        super().__init__(generator)
        self._game = game
        self._name = name
        self._make = make

    def choose(self, seat: SeatHandle) -> int:
        turn = Turn(self._game, seat, self.generator)
        moves = dict(zip([action.id for action in turn.actions], seat.moves(), strict=True))
        try:
            with redirect_stdout(sys.stderr):  # what it prints must not spoil --json
                answer = self._make().choose(turn)
        except KeyboardInterrupt:
            raise
        except BaseException as fault:
            raise BotFault(f"The bot {self._name} raised {fault_in_words(fault)}") from None
        action_id = answer.id if isinstance(answer, Action) else answer
        if not isinstance(action_id, str) or action_id not in moves:
            raise BotFault(
                f"The bot {self._name} chose {quote(action_id)}, which is not one of its actions."
            )
        return moves[action_id]
