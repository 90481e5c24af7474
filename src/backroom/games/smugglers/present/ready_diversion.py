"""The ready-made Diversion: which marker it moves, and where to."""

from typing import Final

from ..geometry.ground import DEPTH
from ..geometry.paths import cut
from ..geometry.shapes import TOLERANCE, Point, compass
from ..geometry.sizes import SMALL
from ..rules.diversion import given_away, rule_against_diversion
from ..state.board import Board, token_at
from ..state.pieces import Model

NO_MARKER: Final = -1
_DIRECTIONS: Final[list[Point]] = compass(0)


def marker_to_divert(board: Board, model: Model) -> int:
    """One that could give a rival away, or else the one that the nearest Watch is heading for."""
    if model.base is None:
        return NO_MARKER
    marker = _alarm(board, model)[0]
    watches = board.watch()
    if marker != NO_MARKER or not watches:
        return marker
    gaps = [model.base.gap_to(watch.placed()) for watch in watches]
    marker = watches[gaps.index(min(gaps))].heading_for
    is_in_range = model.base.is_within(
        board.config.diversion_range, token_at(board.markers[marker])
    )
    return marker if is_in_range else NO_MARKER


def diversion_for(board: Board, model: Model, marker: int) -> Point:
    """Beside a rival, or else far from this crew's Contraband and near to its rivals'."""
    alarming, place = _alarm(board, model)
    if alarming == marker and not rule_against_diversion(board, model, marker, place):
        return place
    start = board.markers[marker]
    carriers = [it for it in board.smugglers() if it.contraband]
    own = [it.placed().centre for it in carriers if it.seat == model.seat]
    rivals = [it.placed().centre for it in carriers if it.seat != model.seat]
    places = [
        start.moved(direction, board.config.diversion_move - TOLERANCE) for direction in _DIRECTIONS
    ]
    ranked = [
        (_distance_to_nearest(place, rivals) / 2 - _distance_to_nearest(place, own), at)
        for at, place in enumerate(places)
        if board.config.ground.can_stand(place, SMALL)
    ]
    for _, at in sorted(ranked):
        if not rule_against_diversion(board, model, marker, places[at]):
            return places[at]
    return start


def _distance_to_nearest(point: Point, others: list[Point]) -> float:
    return min([DEPTH] + [point.distance_to(other) for other in others])


def _alarm(board: Board, model: Model) -> tuple[int, Point]:
    """The marker and the place that give away the most of the rivals' Contraband, less its own."""
    config, base = board.config, model.placed()
    chosen, most = (NO_MARKER, base.centre), 0.0
    for rival in board.enemies_of(model) if config.diversion_alarm > 0 else []:
        if rival.contraband == 0:
            continue
        for marker, start in enumerate(board.markers):
            if start.distance_to(rival.placed().centre) > (
                config.diversion_move + config.diversion_alarm + rival.radius
            ):
                continue
            place = cut([start, rival.placed().centre], config.diversion_move - TOLERANCE)[-1]
            if not base.is_within(config.diversion_range, token_at(place)):
                continue
            gain = _gain_of_alarm(board, model.seat, place)
            if gain > most and config.ground.can_stand(place, SMALL):
                chosen, most = (marker, place), gain
    return chosen


def _gain_of_alarm(board: Board, seat: int, place: Point) -> float:
    """Contraband counts for more, the nearer it is to the river."""
    gain = 0.0
    for exposed in given_away(board, place):
        weight = exposed.contraband * (DEPTH - exposed.placed().centre.y)
        gain += -weight if exposed.seat == seat else weight
    return gain
