"""The set-up rules that every map must meet."""

from functools import lru_cache
from typing import Final

from backroom.core.content import fault_at
from backroom.core.errors import quote
from backroom.core.threads import let_other_threads_run

from .docks import Building, Docks
from .ground import DEPTH, RIVER_WIDTH, Ground
from .routes import shortest_path
from .shapes import TOLERANCE, Disc, Point, Wall, nearest_on_segment
from .sizes import MEDIUM, SMALL

NEAREST_MARKERS: Final = 7.0
FURTHEST_MARKERS: Final = 11.0
CORACLE_CLEARANCE: Final = 9.0
MOST_FAVOUR: Final = 2.0
"""By how many inches the average way to the Coracle may differ between the edge's two halves."""
_GRID: Final = 0.5


@lru_cache(maxsize=16)
def broken_rules(docks: Docks, coracles: int) -> list[str]:
    """A line for each rule that a map breaks. Later rules are tried only once earlier ones hold."""
    faults = [
        _at_row(building.place, problem)
        for building in docks.buildings
        for problem in _building_faults(docks, building)
    ]
    faults = faults or _marker_faults(docks) + _coracle_faults(docks, coracles)
    faults = faults or _unreachable_ground(docks)
    return faults or [f"docks: {problem}" for problem in _favoured_side(docks)]


def _at_row(place: int, problem: str) -> str:
    return fault_at("docks", place, "points", problem)


def _near(docks: Docks, point: Point, problem: str) -> str:
    """At the row of the nearest building, which is the one to move."""
    gaps = [
        (nearest_on_segment(point, wall.start, wall.end).distance_to(point), building.place)
        for building in docks.buildings
        for wall in building.outline.walls
    ]
    return _at_row(min(gaps)[1], problem) if gaps else f"docks: {problem}"


def _building_faults(docks: Docks, building: Building) -> list[str]:
    corners = building.outline.corners
    name = quote(building.name) if building.name else f"at {corners[0].x:g} {corners[0].y:g}"
    if not all(docks.ground.is_on_table(corner, 0.0) for corner in corners):
        return [f"The building {name} is not wholly on the table."]
    if not all(docks.ground.is_dry(corner, 0.0) for corner in corners):
        return [f"The building {name} stands in the river, which is {RIVER_WIDTH:g} inches wide."]
    if not _is_simple(building.outline.walls):
        return [f"The walls of the building {name} cross or lie on each other."]
    return []


def _is_simple(walls: list[Wall]) -> bool:
    for wall in walls:
        for other in walls:
            is_own_corner = other.start is wall.start or other.start is wall.end
            foot = nearest_on_segment(other.start, wall.start, wall.end)
            if not is_own_corner and foot.distance_to(other.start) <= TOLERANCE:
                return False
            if _straddles(wall, other) and _straddles(other, wall):
                return False
    return True


def _straddles(wall: Wall, other: Wall) -> bool:
    level = wall.start.dot(wall.outward)
    heights = [other.start.dot(wall.outward) - level, other.end.dot(wall.outward) - level]
    return min(heights) < -TOLERANCE and max(heights) > TOLERANCE


def _marker_faults(docks: Docks) -> list[str]:
    faults: list[str] = []
    markers = docks.markers
    for at, marker in enumerate(markers):
        following = (at + 1) % len(markers)
        apart = marker.distance_to(markers[following])
        problems: list[str] = []
        if not docks.ground.can_stand(marker, SMALL):
            problems.append(f"A Watch cannot stand on marker {at + 1}.")
        if not NEAREST_MARKERS <= apart <= FURTHEST_MARKERS:
            problems.append(
                f"Markers {at + 1} and {following + 1} are {apart:.1f} inches apart. They must be "
                f"about 9: from {NEAREST_MARKERS:g} to {FURTHEST_MARKERS:g}."
            )
        for other in range(at):
            if Disc(marker, SMALL).touches(Disc(markers[other], SMALL)):
                problems.append(f"Markers {other + 1} and {at + 1} are in one place.")
        faults += [_at_row(docks.places_of_markers[at], problem) for problem in problems]
    return faults


def _coracle_faults(docks: Docks, coracles: int) -> list[str]:
    faults: list[str] = []
    for mooring in docks.moorings(coracles):
        for at in range(0, len(docks.markers), 2):
            gap = Disc(mooring, MEDIUM).gap_to(Disc(docks.markers[at], SMALL))
            if gap < CORACLE_CLEARANCE - TOLERANCE:
                problem = (
                    f"The Watch on marker {at + 1} starts {gap:.1f} inches from a Coracle. "
                    f"It must be at least {CORACLE_CLEARANCE:g}."
                )
                faults.append(_at_row(docks.places_of_markers[at], problem))
        bank = Point(mooring.x, RIVER_WIDTH + SMALL)
        if not docks.ground.can_stand(bank, SMALL):
            problem = f"The bank facing a Coracle, {mooring.x:g} inches across, is built on."
            faults.append(_near(docks, bank, problem))
    return faults


def _unreachable_ground(docks: Docks) -> list[str]:
    """Groups a grid of places by easy steps, then looks for a way into each group."""
    ground = docks.ground
    columns, rows = int(ground.width / _GRID), int(DEPTH / _GRID)
    grid = [(column, row) for row in range(rows) for column in range(columns)]
    unvisited = {cell for cell in grid if ground.can_stand(_place_of(cell), SMALL)}
    places = list(docks.markers)
    for cell in grid:
        if cell in unvisited:
            places.append(_place_of(cell))
            _visit_from(ground, cell, unvisited)
    problem = "cannot be reached from the entry edge."
    return [
        _near(docks, place, f"The ground at {place.x:g} {place.y:g} {problem}")
        for place in places
        if shortest_path(docks.graph(SMALL), None, Disc(place, 0.0), []) is None
    ][:1]


def _place_of(cell: tuple[int, int]) -> Point:
    return Point(cell[0] * _GRID, cell[1] * _GRID)


def _visit_from(ground: Ground, first: tuple[int, int], unvisited: set[tuple[int, int]]) -> None:
    unvisited.remove(first)
    waiting = [first]
    while waiting:
        let_other_threads_run()
        column, row = waiting.pop()
        here = _place_of((column, row))
        for cell in [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]:
            if cell in unvisited and ground.can_pass(here, _place_of(cell), SMALL):
                unvisited.remove(cell)
                waiting.append(cell)


def can_cross(docks: Docks, radius: float) -> bool:
    """Whether a base of this size can get from the entry edge to the middle of the quay."""
    graph = docks.graph(radius)
    quay = graph.nearest_standing(Point(docks.ground.width / 2, 0.0))
    return shortest_path(graph, None, Disc(quay, 0.0), []) is not None


def _favoured_side(docks: Docks) -> list[str]:
    graph = docks.graph(SMALL)
    width = docks.ground.width
    quay = graph.nearest_standing(Point(width / 2, 0.0))
    half = int(width) // 2
    favour = 0.0
    for inch in range(half):
        left = graph.nearest_standing(Point(inch + 0.5, DEPTH))
        right = graph.nearest_standing(Point(width - inch - 0.5, DEPTH))
        favour += (graph.distance(right, quay) - graph.distance(left, quay)) / half
    if abs(favour) <= MOST_FAVOUR:
        return []
    return [
        f"The entry edge favours its {'left' if favour > 0 else 'right'} half, whose way to the "
        f"Coracle is {abs(favour):.1f} inches shorter. The most allowed is {MOST_FAVOUR:g}."
    ]
