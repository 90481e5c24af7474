"""Finds the way that a Watch walks, to its marker or to its quarry."""

from typing import Final

from ..geometry.contact import is_outside, way_into_contact
from ..geometry.paths import Path, cut, length_of
from ..geometry.routes import shortest_path
from ..geometry.shapes import Disc, Point
from .board import Board, token_at
from .pieces import Model
from .planner import BERTH, contact_with, enemy_obstacles, route, settled, stopping_short

_TIGHT_BERTH: Final = 0.005
"""The room that a Watch leaves a smuggler where there is no other way."""
_BRUSHING_PAST: Final = 0.04
"""How far a way may cut into another Watch's base, to get through a gap with nothing to spare."""
_NO_HEADWAY: Final = 0.1
_LONGEST_SIDESTEP: Final = 3.0
"""How much longer a way round another Watch may be. Beyond that it is a way round the block."""


def patrol_goal(board: Board, watch: Model, start: Point) -> Disc:
    """To touch its marker, or to come up to a model that stands there in its way."""
    marker = token_at(board.markers[watch.heading_for])
    goal = contact_with(watch, marker)
    if board.config.rules_version < 2:
        return goal
    for model in board.models:
        if model is not watch and model.base is not None and model.base.touches(marker):
            beside = contact_with(watch, model.base).grown(0.0 if model.is_watch() else BERTH)
            way = shortest_path(board.graph_for(watch), start, goal, [])
            if way is not None and not is_outside([beside], way[-1]):
                return beside
    return goal


def way_to(board: Board, watch: Model, start: Point, goal: Disc, quarry: Model | None) -> Path:
    """The whole way. If smugglers close every way, it is the way that stops short of them."""
    if board.config.rules_version < 2:
        return route(board, watch, start, goal, quarry) or [start]
    graph = board.graph_for(watch)
    smugglers = enemy_obstacles(board, watch, start, quarry)
    taken = _other_watches(board, watch)
    way = way_into_contact(graph, start, goal, smugglers, taken)
    if way is None:
        squeezed_past = enemy_obstacles(board, watch, start, quarry, _TIGHT_BERTH)
        way = way_into_contact(graph, start, goal, squeezed_past, taken)
    return way or stopping_short(graph, start, goal, smugglers) or [start]


def _other_watches(board: Board, watch: Model) -> list[Disc]:
    return [contact_with(watch, other.placed()) for other in board.friends_of(watch)]


def stride(
    board: Board, watch: Model, start: Point, goal: Disc, quarry: Model | None, limit: float
) -> Path:
    """As much of the way as a move allows. Too short a move to pass another Watch goes round it."""
    way = way_to(board, watch, start, goal, quarry)
    walked = settled(board, watch, way, limit) or [start]
    is_held_up = length_of(walked) < _NO_HEADWAY <= min(limit, length_of(way))
    if not is_held_up or board.config.rules_version < 2:
        return walked
    return settled(board, watch, _sidestep(board, watch, way, quarry) or walked, limit) or walked


def _sidestep(board: Board, watch: Model, way: Path, quarry: Model | None) -> Path | None:
    """Round the Watches that hold up the start of a way, to where it is clear of them."""
    start, others = way[0], _other_watches(board, watch)
    with_room = [other.grown(BERTH) for other in others]
    passed = 2 * watch.radius
    while passed < length_of(way) and not is_outside(with_room, cut(way, passed)[-1]):
        passed += _NO_HEADWAY
    direct = cut(way, passed)
    smugglers = enemy_obstacles(board, watch, start, quarry)
    for watches in (others, [other.grown(-_BRUSHING_PAST) for other in others]):
        way_round = shortest_path(
            board.graph_for(watch), start, Disc(direct[-1], 0.0), smugglers + watches
        )
        if way_round is not None and length_of(way_round) <= length_of(direct) + _LONGEST_SIDESTEP:
            return way_round
    return None
