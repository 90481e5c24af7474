"""Finds legal paths for a model: towards a goal as far as it may go, or straight ahead."""

from typing import Final

from ..geometry.paths import Path, cut, distance_to_entering, length_of
from ..geometry.routes import shortest_path
from ..geometry.shapes import TOLERANCE, Disc, Point
from ..geometry.visibility_graph import VisibilityGraph
from .board import Board
from .pieces import Coracle, Model

BERTH: Final = 0.05
"""The room that a planned path leaves an enemy, so that it engages nobody by accident."""
_BACKING_STEP: Final = 0.05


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


def contact_with(model: Model, other: Disc) -> Disc:
    """The goal of touching something."""
    return other.grown(model.radius)


def route(
    board: Board, model: Model, start: Point | None, goal: Disc, target: Model | None
) -> Path | None:
    """The shortest way to a goal. If bases close every way, the way that stops short of them."""
    graph = board.graph_for(model)
    obstacles = obstacles_for(board, model, start, target)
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
    friends = [friend.placed() for friend in board.friends_of(model)]
    length = min(limit, length_of(path))
    while length > TOLERANCE:
        shorter = path if length == length_of(path) else cut(path, length)
        base = Disc(shorter[-1], model.radius)
        if _is_clear_of(friends, base) and board.config.ground.is_on_table(
            base.centre, model.radius
        ):
            return shorter
        length -= _BACKING_STEP
    return None if model.base is None else path[:1]


def _is_clear_of(others: list[Disc], base: Disc) -> bool:
    for other in others:
        if other.overlaps(base):
            return False
    return True


def approach(
    board: Board, model: Model, goal: Disc, limit: float, target: Model | None = None
) -> Path | None:
    """A legal path of up to `limit` inches towards a goal. None if the model cannot enter."""
    path = route(board, model, model.at, goal, target)
    if path is None:
        return None if model.base is None else [model.base.centre]
    return settled(board, model, path, limit)


def straight(board: Board, model: Model, direction: Point, limit: float) -> Path:
    """For a model on the table, a legal path as far as it can go in one direction."""
    start = model.placed().centre
    obstacles = obstacles_for(board, model, start, None)
    distance = board.config.ground.slide(start, direction, limit, model.radius, obstacles)
    return settled(board, model, [start, start.moved(direction, distance)], limit) or [start]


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
