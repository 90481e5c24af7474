"""No Trouble, which a smuggler earns by talking and need not take."""

from typing import ClassVar, Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import NO_TROUBLE, Board
from ..state.moves import GO_AHEAD, PASS
from .talking import LET_GO, StepAway, take_no_trouble, talker


class NoTrouble(Step[Board]):
    NAME: Final = NO_TROUBLE
    MOVES: ClassVar = {GO_AHEAD: "take it", PASS: "stay Spotted"}
    RULE = "First say whether the smuggler takes No Trouble or stays Spotted."

    def task(self, board: Board) -> str:
        return f"say whether {talker(board).name()} takes No Trouble"

    def prompt(self, board: Board, seat: int) -> str:
        return f"{talker(board).name()} has charmed the Watch. Swap Spotted for No Trouble?"

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            take_no_trouble(board)
        else:
            deed = f"{LET_GO}, and chooses to stay Spotted"
            narration.tell(board, "released", talker(board), deed, 1)
        board.ask(StepAway.NAME, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == GO_AHEAD:
            return explained("no_trouble", "Take No Trouble", "No checks until it next activates.")
        return explained("stay_spotted", "Stay Spotted", "A decoy: the Watch keeps after it.")
