"""A step is a place where the game waits: its prompt, its moves and their handler."""

from typing import Any, Final

from backroom.core.decisions import Action, FreeInput
from backroom.games.smugglers.board import Board

# Each step says what its moves from 0 up are. These are the others.
PASS: Final = -1
GO_AHEAD: Final = -2

# The steps' names, which saved games hold.
ENLIST: Final = "enlist"
ACTIVATE: Final = "activate"
NAME_FRIEND: Final = "name_friend"
ACT: Final = "act"
THROW: Final = "throw"
HOOK: Final = "hook"
TALK: Final = "talk"
RECAST: Final = "recast"
STEP_AWAY: Final = "step_away"
START_FIGHT: Final = "start_fight"
CHOOSE_STONES: Final = "choose_stones"
CONCEDE: Final = "concede"


class Step:
    """In each method `seat` is one that is asked."""

    def task(self, board: Board) -> str:
        raise NotImplementedError

    def prompt(self, board: Board, seat: int) -> str:
        raise NotImplementedError

    def moves(self, board: Board, seat: int) -> list[int]:
        raise NotImplementedError

    def play(self, board: Board, seat: int, move: int) -> None:
        raise NotImplementedError

    def describe(self, board: Board, seat: int, move: int) -> Action:
        raise NotImplementedError

    def inputs(self, board: Board) -> list[FreeInput]:
        return []

    def play_value(self, board: Board, input_id: str, value: Any) -> None:
        raise NotImplementedError

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        """The rule against the action whose id is `verb:target`, or ''."""
        return ""
