"""Tells cheaply which of a smuggler's moves are not worth finding a path for."""

from typing import Final

from ..present import ready_moves
from ..present.ready_actions import DIVERT
from ..state.board import Board
from ..state.moves import PASS
from ..state.pieces import Model
from .valuation import Valuation

_WORTH_A_DETOUR: Final = 1.5
"""The inches that running must lose, to risk or to a crowd, before it looks for cover."""
_HARDLY_WORTH_RUNNING: Final = 0.5
_SLACK: Final = 2.0
"""Inches, for the width of the bases and the water between the quay and the Coracle."""


def might_beat_running(board: Board, worth: Valuation, move: int, running: float) -> bool:
    """`running` is the score of running."""
    model, config = board.active_model(), board.config
    if move in (ready_moves.FLEE, ready_moves.BRAZEN_IT_OUT):
        return running < 0 or bool(board.engaged_with(model))
    if move == PASS or (move == DIVERT and config.diversion_alarm == 0):
        return running < _HARDLY_WORTH_RUNNING
    if move == ready_moves.SNEAK:
        return running < model.profile.movement * worth.importance(model) - _WORTH_A_DETOUR
    if move == ready_moves.CREEP:
        return running < config.hide_move * worth.importance(model)
    if move == ready_moves.STROLL:
        return running < config.walk_move * worth.importance(model)
    if move == ready_moves.RUN_AND_THROW:
        reach = config.stash_move + config.throw_range + _SLACK
        return worth.to_go(model) <= reach or _has_a_friend_further_on(board, worth, model)
    if move == ready_moves.HAND_OVER:
        friend = ready_moves.friend_to_hand_to(board, model)
        return friend is not None and worth.passing(model, friend) > running
    if move == ready_moves.DECOY:
        own = worth.importance(model)
        return any(it.spotted and worth.importance(it) > own for it in board.friends_of(model))
    if move == ready_moves.BLOCK:
        rival = ready_moves.rival_to_block(board, model)
        assert rival is not None
        is_in_reach = model.placed().is_within(model.profile.movement, rival.placed())
        return model.contraband == 0 or (is_in_reach and _is_worth_slowing(worth, model, rival))
    return True


def _has_a_friend_further_on(board: Board, worth: Valuation, model: Model) -> bool:
    return any(
        board.has_room(it) and worth.passing(model, it) > 0 for it in board.friends_of(model)
    )


def _is_worth_slowing(worth: Valuation, model: Model, rival: Model) -> bool:
    return worth.importance(rival) >= worth.importance(model)
