"""The shortest way into contact with something that walls and other bases hem in.

Such a way either ends heading straight for the goal's centre, which is what `shortest_path` finds,
or ends beside whatever is in the way: at one end of a free arc of the goal's rim.
"""

from typing import Final

from .paths import Path, length_of
from .routes import shortest_path
from .shapes import FAR, TOLERANCE, Disc, Point, compass
from .visibility_graph import VisibilityGraph

_ROUND_THE_RIM: Final[list[Point]] = compass(4)
_POINTS_OF_A_STRAIGHT_WAY: Final = 2


def way_into_contact(
    graph: VisibilityGraph, start: Point, goal: Disc, obstacles: list[Disc], taken: list[Disc]
) -> Path | None:
    """The centre may pass through the discs that are `taken`, but not end in one."""
    best = shortest_path(graph, start, goal, obstacles)
    if best is not None and not is_outside(taken, best[-1]):
        best = None
    if best is not None:
        is_in_the_open = not any(obstacle.overlaps(goal) for obstacle in obstacles)
        if is_in_the_open or len(best) <= _POINTS_OF_A_STRAIGHT_WAY:
            return best
    least = FAR if best is None else length_of(best)
    for place in _places_to_try(graph, goal, obstacles + taken):
        if start.distance_to(place) < least:
            way = shortest_path(graph, start, Disc(place, 0.0), obstacles)
            if way is not None and length_of(way) < least:
                best, least = way, length_of(way)
    return best


def is_outside(discs: list[Disc], point: Point) -> bool:
    for disc in discs:
        if disc.centre.distance_to(point) < disc.radius - TOLERANCE / 2:
            return False
    return True


def _places_to_try(graph: VisibilityGraph, goal: Disc, discs: list[Disc]) -> list[Point]:
    """The ends of each free arc, and its middle, since an end may be too tight to get into."""
    near = [disc for disc in discs if disc.overlaps(goal)]
    rim = [goal.centre.moved(direction, goal.radius) for direction in _ROUND_THE_RIM]
    has_room = graph.ground.can_stand(goal.centre, graph.radius + goal.radius + TOLERANCE)
    is_free = [
        is_outside(near, at) and (has_room or graph.ground.can_stand(at, graph.radius))
        for at in rim
    ]
    places: list[Point] = []
    for first in range(len(rim)):
        if is_free[first] and not is_free[first - 1]:
            last = first
            while is_free[(last + 1) % len(rim)]:
                last += 1
            places += [rim[at % len(rim)] for at in (first, last, (first + last) // 2)]
    return places
