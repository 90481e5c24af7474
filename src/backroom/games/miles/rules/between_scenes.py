"""The time after each scene, which lasts until every player is ready to go on."""

from typing import ClassVar, Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..state.board import BETWEEN_SCENES, Board
from ..state.moves import GO_AHEAD
from .ending import reason_to_end


def wait_for_everyone(board: Board) -> None:
    board.ask_all(BetweenScenes.NAME, board.seats_from(0))


def next_framer(board: Board) -> int:
    return (board.scene.framer + 1) % board.config.players


class BetweenScenes(Step[Board]):
    """`board.scene` is still the scene that is over, and its Status may yet be taken back."""

    NAME: Final = BETWEEN_SCENES
    MOVES: ClassVar = {GO_AHEAD: "ready"}

    def task(self, board: Board) -> str:
        return (
            f"say when to go on to {'the epilogues' if reason_to_end(board) else 'the next scene'}"
        )

    def play(self, board: Board, seat: int, move: int) -> None:
        """Being ready is no part of the story, so nothing is told."""

    def describe(self, board: Board, seat: int, move: int) -> Action:
        reason = reason_to_end(board)
        if reason:
            return explained("go_ahead", "On to the epilogues", reason)
        framer = next_framer(board)
        who = (
            "You frame"
            if framer == seat
            else f"It falls to {board.organizations[framer].name} to frame"
        )
        return explained("go_ahead", "On to the next scene", f"{who} it.")
