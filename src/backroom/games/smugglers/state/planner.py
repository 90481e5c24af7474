"""Finds legal paths for a model: towards a goal as far as it may go, or straight ahead."""

from typing import Final

from ..geometry.paths import Path, cut, distance_to_entering, length_of
from ..geometry.routes import shortest_path
from ..geometry.shapes import FAR, TOLERANCE, Disc, Point
from ..geometry.visibility_graph import Landmark, VisibilityGraph
from .board import Board
from .pieces import Coracle, Model

BERTH: Final = 0.05
"""The room that a planned path leaves an enemy, so that it engages nobody by accident."""
_BACKING_STEP: Final = 0.05
_LOOKING_AHEAD: Final = 1.0


def enemy_obstacles(
    board: Board, model: Model, start: Point | None, target: Model | None, berth: float = BERTH
) -> list[Disc]:
    """Enemy bases, as discs for the model's centre to keep out of. It may touch `target`."""
    obstacles: list[Disc] = []
    for enemy in board.enemies_of(model):
        base = enemy.placed()
        radius = base.radius + model.radius + (0.0 if enemy is target else berth)
        if start is not None:
            # It may start nearer than the berth, but it must get no nearer than that.
            radius = max(base.radius + model.radius, min(radius, start.distance_to(base.centre)))
        obstacles.append(Disc(base.centre, radius))
    return obstacles


def obstacles_for(
    board: Board, model: Model, start: Point | None, target: Model | None
) -> list[Disc]:
    obstacles = enemy_obstacles(board, model, start, target)
    for friend in board.friends_of(model):
        if target is not None and friend.touches(target):  # that side of it is taken
            obstacles.append(friend.placed().grown(model.radius))
    return obstacles


def _within_reach(discs: list[Disc], start: Point, distance: float) -> list[Disc]:
    return [disc for disc in discs if start.distance_to(disc.centre) <= distance + disc.radius]


def contact_with(model: Model, other: Disc) -> Disc:
    """The goal of touching something."""
    return other.grown(model.radius)


def route(
    board: Board, model: Model, start: Point | None, goal: Disc, target: Model | None
) -> Path | None:
    """The shortest way to a goal. If bases close every way, the way that stops short of them."""
    obstacles = obstacles_for(board, model, start, target)
    return _route_round(board.graph_for(model), start, goal, obstacles)


def _route_round(
    graph: VisibilityGraph, start: Point | None, goal: Disc, obstacles: list[Disc]
) -> Path | None:
    return shortest_path(graph, start, goal, obstacles) or stopping_short(
        graph, start, goal, obstacles
    )


def stopping_short(
    graph: VisibilityGraph, start: Point | None, goal: Disc, obstacles: list[Disc]
) -> Path | None:
    """The shortest way round buildings, as far as the first base that is in the way."""
    path = shortest_path(graph, start, goal, [])
    if path is None:
        return None
    return cut(
        path, min([length_of(path)] + [distance_to_entering(path, disc) for disc in obstacles])
    )


def settled(board: Board, model: Model, path: Path, limit: float) -> Path | None:
    """The longest start of a path that is within the limit and does not end on a friend.

    None if the model is off the table and would not get onto it.
    """
    return _settled_among(board, model, _bases_of_friends(board, model), path, limit)


def _bases_of_friends(board: Board, model: Model) -> list[Disc]:
    return [friend.placed() for friend in board.friends_of(model)]


def _settled_among(
    board: Board, model: Model, friends: list[Disc], path: Path, limit: float
) -> Path | None:
    whole = length_of(path)
    length = min(limit, whole)
    while length > TOLERANCE:
        shorter = path if length == whole else cut(path, length)
        base = Disc(shorter[-1], model.radius)
        depth = _deepest_overlap(friends, base)
        if depth <= TOLERANCE and board.config.ground.is_on_table(base.centre, model.radius):
            return shorter
        for _ in range(max(1, int(depth / _BACKING_STEP))):  # no fewer could get it clear
            length -= _BACKING_STEP
    return None if model.base is None else path[:1]


def _deepest_overlap(others: list[Disc], base: Disc) -> float:
    depth = 0.0
    for other in others:
        depth = max(depth, -other.gap_to(base))
    return depth


def approach(
    board: Board, model: Model, goal: Disc, limit: float, target: Model | None = None
) -> Path | None:
    """A legal path of up to `limit` inches towards a goal. None if the model cannot enter."""
    obstacles = obstacles_for(board, model, model.at, target)
    if model.base is not None and isinstance(goal, Landmark):  # the others will have moved by then
        obstacles = _within_reach(obstacles, model.base.centre, limit + _LOOKING_AHEAD)
    path = _route_round(board.graph_for(model), model.at, goal, obstacles)
    if path is None:
        return None if model.base is None else [model.base.centre]
    return settled(board, model, path, limit)


def straight(board: Board, model: Model, directions: list[Point], limit: float) -> list[Path]:
    """For a model on the table, a legal path as far as it can go in each direction."""
    start = model.placed().centre
    obstacles = _within_reach(obstacles_for(board, model, start, None), start, limit + TOLERANCE)
    friends = _bases_of_friends(board, model)
    paths: list[Path] = []
    for direction in directions:
        distance = board.config.ground.slide(start, direction, limit, model.radius, obstacles)
        path = [start, start.moved(direction, distance)]
        paths.append(_settled_among(board, model, friends, path, limit) or [start])
    return paths


def nearest_coracle(board: Board, point: Point | None) -> Coracle:
    """From off the table, the middle one."""
    if point is None:
        return board.coracles[len(board.coracles) // 2]
    nearest = board.coracles[0]
    for coracle in board.coracles:
        if point.distance_to(coracle.centre) < point.distance_to(nearest.centre):
            nearest = coracle
    return nearest


def quayside(board: Board, model: Model, start: Point | None) -> Point:
    """The place on the bank that faces the nearest Coracle."""
    return board.graph_for(model).nearest_standing(nearest_coracle(board, start).centre)


def distance_to_coracle(board: Board, model: Model, start: Point) -> float:
    """To the quayside, round buildings."""
    return board.graph_for(model).distance(start, quayside(board, model, start))


def nearest_to_coracle(board: Board, model: Model, paths: list[Path], extras: list[float]) -> Path:
    """The one that leaves least to go, when each has its extra inches added.

    It does not measure from an end that is close to one which was measured and found too far.
    """
    best, least = paths[0], 2 * FAR
    measured_from, measured = paths[0][-1], 0.0
    for place, path in enumerate(paths):
        end = path[-1]
        if measured - measured_from.distance_to(end) + extras[place] < least or measured >= FAR:
            measured_from, measured = end, distance_to_coracle(board, model, end)
            if measured + extras[place] < least:
                best, least = path, measured + extras[place]
    return best
