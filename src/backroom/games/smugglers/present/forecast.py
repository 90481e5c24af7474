"""A quick reckoning of what a move would lead to, by which bots and the guide weigh it."""

from ..geometry.shapes import Disc, Point
from ..rules.movement import HIDE, NOISE, STASH, Handling, Move
from ..rules.throwing import can_throw_aboard
from ..rules.watch import is_checked, is_in_sight, spotting_dice
from ..state.board import Board
from ..state.odds import chance_to_reach
from ..state.pieces import Model


class Forecast:
    def __init__(self, board: Board, model: Model, move: Move) -> None:
        self.base = Disc(move.path[-1], model.radius)
        self.handling = Handling(board, model, move)
        is_marked = model.spotted or move.way == NOISE
        is_hidden = model.hidden or move.way == HIDE
        self.chance_spotted = (
            0.0 if model.no_trouble else chance_spotted(board, self.base, is_hidden, is_marked)
        )
        self.engages = [
            enemy
            for enemy in board.enemies_of(model)
            if self.base.touches(enemy.placed()) and board.would_engage(model, enemy)
        ]
        is_in_range = any(can_throw_aboard(board, self.base, coracle) for coracle in board.coracles)
        self.can_throw_aboard = move.way == STASH and self.handling.carrying > 0 and is_in_range


def seen_by(board: Board, point: Point) -> list[str]:
    ground = board.config.ground
    return [it.name() for it in board.watch() if ground.is_in_sight(it.placed().centre, point)]


def chance_spotted(board: Board, base: Disc, hidden: bool, spotted: bool) -> float:
    """The chance that a check would spot a base there, with the Watch where it stands now."""
    gap = board.gap_to_watch(base)
    if not is_checked(board, gap, spotted):
        return 0.0
    usual, for_hiding = board.config.spotting_dice, board.config.hide_dice
    dice = spotting_dice(usual, for_hiding, hidden, spotted, is_in_sight(board, base.centre))
    return chance_to_reach(dice, gap)
