"""A roll against an enemy, and what lowers it."""

from ..present import narration
from ..state import reckoning
from ..state.board import Board
from ..state.names import D20
from ..state.pieces import Mission


def dice_rolled(board: Board, mission: Mission) -> int:
    return mission.cells() if board.config.best_of_two else 1


def number_to_beat(board: Board, mission: Mission) -> int:
    return reckoning.number_to_beat(board, mission.seat, mission.facing(), mission.card.area)


def is_past(board: Board, mission: Mission) -> bool:
    return mission.roll < number_to_beat(board, mission)


def roll(board: Board, mission: Mission, bonus: int = 0) -> bool:
    """Whether it gets past."""
    sides = board.config.mission_die
    dice = [board.chance.roll(D20, sides) for _ in range(dice_rolled(board, mission))]
    mission.roll = min(dice) - bonus
    success = is_past(board, mission)
    narration.rolled(board, dice, bonus, success)
    return success


def lower(board: Board, mission: Mission, amount: int) -> bool:
    """Whether the roll then gets past."""
    mission.roll -= amount
    success = is_past(board, mission)
    narration.lowered(board, success)
    return success


def lowered_in_words(board: Board, mission: Mission, amount: int) -> str:
    lowered = mission.roll - amount
    short = lowered - number_to_beat(board, mission) + 1
    return f"Makes it {lowered}: " + (f"{short} more needed." if short > 0 else "you get past.")
