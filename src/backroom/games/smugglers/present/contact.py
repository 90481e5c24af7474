"""Paths that must end at an exact place, among friends who may be standing on it."""

from typing import Final

from ..geometry.ground import DEPTH, entry_point
from ..geometry.paths import Path
from ..geometry.shapes import TOLERANCE, Disc, Point, compass
from ..rules.movement import path_fault
from ..state.board import Board
from ..state.pieces import Model
from ..state.planner import BERTH, contact_with, route

_SIDES: Final[list[Point]] = compass(2)
_ROUTES_TRIED: Final = 3
_ALONG_THE_EDGE: Final = 0.25
"""Inches between the places where entering is tried."""


def way_to_touch(board: Board, model: Model, start: Point | None, other: Disc) -> Path | None:
    """To touch a friend or a token, on the nearest side that is free; or else towards it."""
    direct = route(board, model, start, contact_with(model, other), None)
    if direct is not None and _ends_touching(board, model, direct, other):
        return direct
    nearest = other.centre if direct is None else direct[-1]
    places = [other.centre.moved(side, other.radius + model.radius) for side in _SIDES]
    free = [place for place in places if _is_free(board, model, place)]
    for place in sorted(free, key=nearest.distance_to)[:_ROUTES_TRIED]:
        path = route(board, model, start, Disc(place, 0.0), None)
        if path is not None and _ends_touching(board, model, path, other):
            return path
    return direct


def _ends_touching(board: Board, model: Model, path: Path, other: Disc) -> bool:
    is_touching = Disc(path[-1], model.radius).touches(other)
    return is_touching and (len(path) == 1 or _is_free(board, model, path[-1]))


def _is_free(board: Board, model: Model, place: Point) -> bool:
    """A base can end there, and engages nobody."""
    base = Disc(place, model.radius)
    for other in board.models:
        room = 0.0 if other.seat == model.seat else BERTH
        if other is not model and other.base is not None and other.base.grown(room).overlaps(base):
            return False
    return board.config.ground.can_stand(place, model.radius)


def just_inside(board: Board, model: Model, across: float, limit: float) -> Path | None:
    """Straight onto the table and no further, as near to `across` as there is room."""
    if limit + TOLERANCE < 2 * model.radius:
        return None
    count = int(board.config.ground.width / _ALONG_THE_EDGE)
    places = [Point(step * _ALONG_THE_EDGE, DEPTH - model.radius) for step in range(count)]
    for place in sorted(places, key=Point(across, DEPTH).distance_to):
        path = [entry_point(place.x, model.radius), place]
        if _is_free(board, model, place) and not path_fault(board, model, path, limit, []):
            return path
    return None
