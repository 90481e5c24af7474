"""A hint: the move that a search would make, and why, from one seat's knowledge alone."""

from typing import Final

from backroom.bots.contrast import Contrast
from backroom.bots.playouts import Opening
from backroom.bots.search import SearchBot
from backroom.core.bot import SeatHandle
from backroom.core.data import JsonObject
from backroom.core.generator import Generator
from backroom.core.hooks.policy import Policy
from backroom.core.position import Position

_SHARE_FOR_SEARCH: Final = 0.4
_ALTERNATIVES: Final = 3
_SMALLEST_GAIN: Final = 0.015
_NOTHING_TO_WEIGH: Final = "There is nothing to weigh here. Go on whenever you are ready."
_FOR_PEOPLE: Final = "This is for the players to settle. If you have no objection, let it stand."


def hint(
    position: Position, seat: SeatHandle, policy: Policy, generator: Generator, seconds: float
) -> JsonObject:
    """`position` is used only to put the seat's own moves into words."""
    courtesy = position.courteous_move(seat.seat)
    if courtesy is not None:
        reason = _FOR_PEOPLE if len(seat.moves()) > 1 else _NOTHING_TO_WEIGH
        return _worded(position, seat, courtesy, reason)
    iterations = policy.settings.iterations
    ranked = SearchBot(generator, policy, iterations, seconds * _SHARE_FOR_SEARCH).rank(seat)
    if len(ranked) == 1:
        return _worded(position, seat, ranked[0], "It is the only ready-made move.")

    runner_up = ""
    for move in ranked[1 : _ALTERNATIVES + 1]:
        contrast = Contrast(seat, policy, Opening(seat.seat, ranked[0]), Opening(seat.seat, move))
        time = seconds * (1 - _SHARE_FOR_SEARCH) / _ALTERNATIVES
        contrast.sample(generator, iterations, time)
        label = position.describe(seat.seat, move).label
        if contrast.is_clear() and contrast.gain.mean() >= _SMALLEST_GAIN:
            reason = f"{advantage_in_words(contrast, label)} {runner_up}"
            return _worded(position, seat, ranked[0], reason.strip())
        runner_up = runner_up or _closeness_in_words(contrast, label)
    return _worded(position, seat, ranked[0], runner_up)


def _closeness_in_words(contrast: Contrast, other_label: str) -> str:
    """A lead that is too small to matter is not the same as one that is too uncertain to tell."""
    if abs(contrast.gain.mean()) + contrast.gain.margin() < _SMALLEST_GAIN:
        return f"“{other_label}” is about as good."
    way = contrast.main_way()
    seems = f"It seems to leave {way}, but" if way else "It did best in trials, but"
    return f"{seems} it is not clearly better than “{other_label}”."


def advantage_in_words(contrast: Contrast, other_label: str) -> str:
    way = contrast.main_way()
    result = f"tends to leave {way}" if way else "won more often when the game was played on"
    points = contrast.points_in_a_win
    if points:
        return (
            f"Compared with “{other_label}”, it scored about {points * contrast.gain.mean():.2f} "
            f"more when the game was played on, give or take {points * contrast.gain.margin():.2f}."
        )
    gain = max(1, round(100 * contrast.gain.mean()))
    margin = max(1, round(100 * contrast.gain.margin()))
    return (
        f"Compared with “{other_label}”, it {result}. "
        f"That adds about {gain} in 100 to your chance of winning, give or take {margin}."
    )


def _worded(position: Position, seat: SeatHandle, move: int, reason: str) -> JsonObject:
    action = position.describe(seat.seat, move)
    return {"action": action.id, "label": action.label, "reason": reason}
