"""Paths that must end at an exact place, among friends who may be standing on it."""

from typing import Final

from ..geometry.contact import is_outside, way_into_contact
from ..geometry.ground import DEPTH, entry_point
from ..geometry.paths import Path
from ..geometry.shapes import TOLERANCE, Disc, Point
from ..rules.movement import path_fault
from ..state.board import Board
from ..state.pieces import Model
from ..state.planner import BERTH, contact_with, obstacles_for, route

_ALONG_THE_EDGE: Final = 0.25
"""Inches between the places where entering is tried."""


def way_to_touch(board: Board, model: Model, start: Point | None, other: Disc) -> Path | None:
    """To touch a friend or a token, on the nearest side that is free; or else towards it."""
    goal = contact_with(model, other)
    direct = route(board, model, start, goal, None)
    taken = [contact_with(model, friend.placed()) for friend in board.friends_of(model)]
    if direct is None or (goal.touches(Disc(direct[-1], 0.0)) and is_outside(taken, direct[-1])):
        return direct
    obstacles = obstacles_for(board, model, start, None)
    return way_into_contact(board.graph_for(model), direct[0], goal, obstacles, taken) or direct


def just_inside(board: Board, model: Model, across: float, limit: float) -> Path | None:
    """Straight onto the table and no further, as near to `across` as there is room."""
    if limit + TOLERANCE < 2 * model.radius:
        return None
    count = int(board.config.ground.width / _ALONG_THE_EDGE)
    places = [Point(step * _ALONG_THE_EDGE, DEPTH - model.radius) for step in range(count)]
    enemies = [enemy.placed().grown(model.radius + BERTH) for enemy in board.enemies_of(model)]
    for place in sorted(places, key=Point(across, DEPTH).distance_to):
        path = [entry_point(place.x, model.radius), place]
        if is_outside(enemies, place) and not path_fault(board, model, path, limit, []):
            return path
    return None
