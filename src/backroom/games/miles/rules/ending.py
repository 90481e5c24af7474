"""The end of the story."""

from typing import ClassVar, Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.outcome import Outcome
from backroom.core.wording import listed

from ..state.board import Board
from ..state.moves import GO_AHEAD
from ..state.organizations import LEADER
from ..state.phrases import as_sentence

_MOST_FREE_LEADERS_AT_THE_END: Final = 1


def _with_free_leaders(board: Board) -> list[int]:
    sheets = enumerate(board.organizations)
    return [seat for seat, each in sheets if not each.characters[LEADER].statuses]


def everyone_has_framed(board: Board, times: int = 1) -> bool:
    return board.scenes_finished() >= times * board.config.players


def reason_to_end(board: Board) -> str:
    """Checked after each scene. '' while the story goes on."""
    config = board.config
    if not everyone_has_framed(board):
        return ""
    ahead = [each.name for each in board.organizations if each.victories >= config.end_condition]
    if ahead:
        return as_sentence(f"The agreed Victories have gone to {listed(ahead)}")
    are_few_free = len(_with_free_leaders(board)) <= _MOST_FREE_LEADERS_AT_THE_END
    if are_few_free and everyone_has_framed(board, config.rounds_before_status_ending):
        return "No more than one Leader is free of Statuses."
    return ""


def status_would_end_story(board: Board, loser: int) -> bool:
    """Whether it depends on a Status for the loser's Active character that this scene is last."""
    config = board.config
    scenes_needed = config.rounds_before_status_ending * config.players
    if board.scenes_played + 1 < scenes_needed or board.scene.parts[loser].present[0] != LEADER:
        return False
    if any(each.victories >= config.end_condition for each in board.organizations):
        return False
    free = _with_free_leaders(board)
    return loser in free and len(free) - 1 == _MOST_FREE_LEADERS_AT_THE_END


def begin_epilogues(board: Board, reason: str) -> None:
    board.ending = reason
    board.claims = []
    board.tell("waterloo", [f"{reason} Waterloo is fought, and the war is over."], beats=3)
    board.ask_in_turn(Epilogue.NAME, board.seats_from(0))


class Epilogue(Step[Board]):
    NAME: Final = "epilogue"
    TASK = "tell an epilogue"
    MOVES: ClassVar = {GO_AHEAD: "done"}

    def play(self, board: Board, seat: int, move: int) -> None:
        if board.events is not None:
            text = as_sentence(f"So ends the story of {board.organizations[seat].name}")
            board.tell("epilogue", [text], {"seat": seat})

    def describe(self, board: Board, seat: int, move: int) -> Action:
        note = f"Take about {board.config.epilogue_minutes} minutes."
        return explained("done", "That is our ending", note)


def finish(board: Board) -> None:
    """The rulebook names no winner. For bots and simulations it is whoever has most Victories."""
    scores = [organization.victories for organization in board.organizations]
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    board.result = Outcome(winners, scores, board.ending)
    if board.events is not None:
        board.tell("end", ["The story is told."], {"winners": list(winners)})
