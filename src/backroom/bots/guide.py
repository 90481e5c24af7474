"""A guided first game in play: its opening, and the guide's suggestions."""

from typing import Final

from backroom.bots import policy_for
from backroom.core.bot import SeatHandle
from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.state import State, bare_position

_USUAL_REASON: Final = "It is what a bot would do in your place."


def play_opening(game: Game, state: State) -> None:
    """The opening's moves are played like any others, with the state's own dice."""
    tutorial = game.definition.tutorial
    opening = None if tutorial is None else tutorial.opening
    while opening is not None and not state.is_over:
        seat = state.to_act()[0]
        action = opening(bare_position(state.resample(seat)), seat)
        if action is None:
            return
        state.apply(seat, action.fills or action.id, action.value)


def suggestion(game: Game, state: State, seat: int) -> JsonObject:
    """A move and its reason, from the seat's knowledge alone. Asking again gives the same."""
    world = bare_position(state.resample(seat))
    handle = SeatHandle(world, seat, game.players)
    policy = policy_for(game.definition)

    def favourite(moves: list[int]) -> int:
        scores = policy.score_moves(handle, moves)
        return moves[scores.index(max(scores))]

    tutorial = game.definition.tutorial
    advise = None if tutorial is None else tutorial.advise
    if advise is None:
        move, reason = favourite(handle.moves()), _USUAL_REASON
    else:
        move, reason = advise(world, seat, favourite)
    action = handle.describe(move)
    return {"action": action.id, "label": action.label, "reason": reason}
