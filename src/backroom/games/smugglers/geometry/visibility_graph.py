"""The places where a shortest path can bend, and which of them a base can pass between.

A base rounds a corner on an arc. Paths are polylines, so each arc is replaced by a bend every
30 degrees, just outside it. That costs under 3% of the arc's length, and never cuts the corner.
The bends stand about 0.04 inches off the arc, so a path goes the long way round a gap that the base
would clear by less than that.
"""

from typing import Final, TypeVar, final

from backroom.core.threads import let_other_threads_run

from .frontier import Frontier
from .ground import Ground
from .paths import Path
from .shapes import FAR, TOLERANCE, TWELFTH_TURN, Disc, Point, Polygon, compass

_WIDEST_BEND_COSINE: Final = 0.84
"""33 degrees, so that a corner which is only nearly square still gets three bends."""
_STRAIGHT_SINE: Final = 1e-9
_MOST_ANSWERS_KEPT: Final = 2048
_MOST_DISTANCES_KEPT: Final = 450_000
"""In all the lists of one graph. They take about 14 MB."""
_AROUND: Final[list[Point]] = compass(0)

_Answer = TypeVar("_Answer")
Question = tuple[float, ...]


def remember(known: dict[Question, _Answer], question: Question, answer: _Answer) -> _Answer:
    """Bots ask about the same ways again and again. No result depends on what is kept."""
    if len(known) >= _MOST_ANSWERS_KEPT:
        known.clear()
    known[question] = answer
    return answer


class Landmark(Disc):
    """A point that bots often head for. Ways to it are found fast, and round bases may be a little
    longer than need be, so no rule may use one."""

    def __init__(self, point: Point) -> None:
        super().__init__(point, 0.0)


@final
class Bend:
    """A point just outside an arc. `before` and `after` are the arc's normals on either side."""

    def __init__(self, centre: Point, radius: float, before: Point, after: Point) -> None:
        middle = Point(before.x + after.x, before.y + after.y)
        self.point = centre.moved(middle, radius / (1 + before.dot(after)))
        self.before = before
        self.after = after
        # As plain numbers, since no other test is made as often as `is_tangent_to`.
        self.x, self.y = self.point.x, self.point.y
        self._before_x, self._before_y = before.x, before.y
        self._after_x, self._after_y = after.x, after.y
        self._beside = radius * radius / 2

    def is_taut_to(self, other: "Bend") -> bool:
        return self.is_tangent_to(other.x, other.y) and other.is_tangent_to(self.x, self.y)

    def is_tangent_to(self, x: float, y: float) -> bool:
        """Whether a taut path could come here from that point, or go on to it."""
        across = x - self.x
        along = y - self.y
        first = across * self._before_x + along * self._before_y
        second = across * self._after_x + along * self._after_y
        if first * second <= 0 or abs(first) < 2 * TOLERANCE or abs(second) < 2 * TOLERANCE:
            return True
        # A base that touches the arc stands inside the bends, and must be let out.
        return across * across + along * along < self._beside


def bends_round_disc(disc: Disc) -> list[Bend]:
    return [
        Bend(disc.centre, disc.radius, _AROUND[at - 1], _AROUND[at]) for at in range(len(_AROUND))
    ]


def _bends_round_building(building: Polygon, radius: float) -> list[Bend]:
    bends: list[Bend] = []
    for at, wall in enumerate(building.walls):
        normal = building.walls[at - 1].outward
        if normal.x * wall.outward.y - normal.y * wall.outward.x < _STRAIGHT_SINE:
            continue  # no path bends round an inside corner
        while normal.dot(wall.outward) < _WIDEST_BEND_COSINE:
            following = normal.turned(TWELFTH_TURN)
            bends.append(Bend(wall.start, radius, normal, following))
            normal = following
        bends.append(Bend(wall.start, radius, normal, wall.outward))
    return bends


class VisibilityGraph:
    """For one size of base on one map, with no other models about."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self.ground = ground
        self.radius = radius
        self.bends = [
            bend
            for building in ground.buildings
            for bend in _bends_round_building(building, radius)
            if ground.can_stand(bend.point, radius)
        ]
        self.links: list[list[int]] = [[] for _ in self.bends]
        for number, bend in enumerate(self.bends):
            let_other_threads_run()
            for other in range(number):
                if self._is_linked(bend, self.bends[other]):
                    self.links[number].append(other)
                    self.links[other].append(number)
        self._distances_by_goal: dict[Question, list[float]] = {}
        self._distances: dict[Question, float] = {}
        self.routes: dict[Question, Path] = {}
        """An empty path means that there is no way."""
        self.routes_to_landmarks: dict[Question, Path] = {}

    def _is_linked(self, one: Bend, other: Bend) -> bool:
        return one.is_taut_to(other) and self.ground.can_pass(one.point, other.point, self.radius)

    def nearest_standing(self, point: Point) -> Point:
        """The place itself if a base can stand there, or else one close by where it can."""
        ground = self.ground
        clamped = ground.clamped(point, self.radius)
        if ground.can_stand(clamped, self.radius):
            return clamped
        places = ground.places_beside_walls(clamped, self.radius) + [
            bend.point for bend in self.bends
        ]
        places.sort(key=clamped.distance_to)
        for place in places:
            if ground.can_stand(place, self.radius):
                return place
        return clamped

    def distance(self, start: Point, goal: Point) -> float:
        """The length of the shortest way, or `FAR`. It is quick for a goal that is often asked."""
        question = (start.x, start.y, goal.x, goal.y)
        known = self._distances.get(question)
        return known or remember(self._distances, question, self._measure(start, goal))

    def _measure(self, start: Point, goal: Point) -> float:
        if self.ground.can_pass(start, goal, self.radius):
            return start.distance_to(goal)
        onward = self.distances_to(goal)
        ways = Frontier()
        for number, bend in enumerate(self.bends):
            if bend.is_tangent_to(start.x, start.y):
                ways.add(start.distance_to(bend.point) + onward[number], number, 0)
        while (way := ways.take()) is not None:
            if self.ground.can_pass(start, self.bends[way.number].point, self.radius):
                return min(way.estimate, FAR)
        return FAR

    def distances_to(self, goal: Point) -> list[float]:
        """From each bend, for a path that is taut there."""
        question = (goal.x, goal.y)
        known = self._distances_by_goal.get(question)
        if known:
            return known
        if len(self._distances_by_goal) * len(self.bends) >= _MOST_DISTANCES_KEPT:
            self._distances_by_goal.clear()
        return remember(self._distances_by_goal, question, self._spread_from(goal))

    def _spread_from(self, goal: Point) -> list[float]:
        """Dijkstra's algorithm."""
        let_other_threads_run()
        distances = [FAR] * len(self.bends)
        legs = Frontier()
        for number, bend in enumerate(self.bends):
            is_taut = bend.is_tangent_to(goal.x, goal.y)
            if is_taut and self.ground.can_pass(goal, bend.point, self.radius):
                legs.add(goal.distance_to(bend.point), number, 0)
        while (leg := legs.take()) is not None:
            if distances[leg.number] < FAR:
                continue
            distances[leg.number] = leg.estimate
            point = self.bends[leg.number].point
            for other in self.links[leg.number]:
                if distances[other] == FAR:
                    legs.add(leg.estimate + point.distance_to(self.bends[other].point), other, 0)
        return distances
