"""Choosing forces."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step

from ..present import narration
from ..state.board import Board
from ..state.config import Profile
from ..state.moves import MAY_PASS, PASS
from ..state.pieces import Model


def _points_left(board: Board, seat: int) -> int:
    return board.config.points - sum([model.profile.points for model in board.crew(seat)])


def _affordable(board: Board, seat: int) -> list[int]:
    left = _points_left(board, seat)
    return [at for at, profile in enumerate(board.config.profiles) if profile.points <= left]


def _enlist(board: Board, seat: int, profile: Profile) -> Model:
    smuggler = Model(len(board.models), seat, len(board.crew(seat)) + 1, profile)
    smuggler.contraband = board.config.starting_contraband
    board.models.append(smuggler)
    return smuggler


def _warning(board: Board, seat: int) -> str:
    """If the force brings less Contraband than it must deliver. Later forces may change that."""
    config = board.config
    is_last = seat == config.players - 1
    needed = board.deliveries_for_these_forces() if is_last else config.deliveries
    brought = len(board.crew(seat)) * config.starting_contraband
    if brought >= needed:
        return ""
    return (
        f"Too few to win without a rival's goods: each model brings {config.starting_contraband} "
        f"Contraband, so you have {brought}, and need {'' if is_last else 'up to '}{needed}."
    )


def proceed(board: Board) -> None:
    """Muster the next seat's force. With only one profile there is nothing to ask."""
    config = board.config
    seat = board.next_seat_to_ask
    if len(config.profiles) == 1:
        profile = config.profiles[0]
        for _ in range(config.points // profile.points if config.is_by_points else config.crew):
            _enlist(board, seat, profile)
    elif _affordable(board, seat):
        board.ask(Enlist.NAME, seat)
        return
    board.next_seat_to_ask += 1


class Enlist(Step[Board]):
    """A move from 0 up is a profile."""

    NAME: Final = "enlist"
    TASK = "choose a force"

    def prompt(self, board: Board, seat: int) -> str:
        return f"Add a model to your force. You have {_points_left(board, seat)} points left."

    def moves(self, board: Board, seat: int) -> list[int]:
        return _affordable(board, seat) + ([PASS] if board.crew(seat) else [])

    def every_move(self, board: Board) -> dict[int, str]:
        return MAY_PASS | {at: profile.name for at, profile in enumerate(board.config.profiles)}

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == PASS:
            board.next_seat_to_ask += 1
            return
        profile = board.config.profiles[move]
        narration.tell(board, "enlist", _enlist(board, seat, profile), f"joins as {profile.name}")

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "That is my force", _warning(board, seat))
        profile = board.config.profiles[move]
        note = (
            f"{profile.points} points. Movement {profile.movement:g}, Attack {profile.attack}, "
            f"Support {profile.support}, Toughness {profile.toughness}+."
        )
        return explained(f"enlist:{profile.name}", profile.name, note)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb == "pass":
            return "A force needs at least one model."
        return f"Choose a profile that costs no more than {_points_left(board, seat)} points."
