"""Shortest paths for a base, round buildings and other bases.

An obstacle here is a disc that the moving base's centre must keep out of. A start of None is a
base that is off the table, and may enter anywhere along the edge.
"""

from typing import Final, final

from mypy_extensions import i64

from backroom.core.threads import let_other_threads_run

from .frontier import Frontier
from .ground import entry_point
from .paths import Path, crosses
from .shapes import FAR, TOLERANCE, Disc, Point
from .visibility_graph import Bend, Landmark, VisibilityGraph, bends_round_disc, remember

_START: Final = -1
_GOAL: Final = -2
_OFF_THE_TABLE: Final = Point(-1.0, -1.0)


def shortest_path(
    graph: VisibilityGraph, start: Point | None, goal: Disc, obstacles: list[Disc]
) -> Path | None:
    """The shortest way for the centre to reach `goal`, whose radius may be 0; or None.

    An obstacle is heeded only once a path has run into it, since most are nowhere near.
    """
    for obstacle in obstacles:
        if goal.centre.distance_to(obstacle.centre) + goal.radius < obstacle.radius - TOLERANCE:
            return None
    # The bends round a base that is the goal let a path touch it from any side.
    heeded = [obstacle for obstacle in obstacles if obstacle.centre is goal.centre]
    while True:
        path = _path_round(graph, start, goal, heeded)
        if path is None:
            return None
        in_the_way = [disc for disc in obstacles if disc not in heeded and crosses(path, disc)]
        if not in_the_way:
            return path
        heeded += in_the_way


def _path_round(
    graph: VisibilityGraph, start: Point | None, goal: Disc, obstacles: list[Disc]
) -> Path | None:
    origin = entry_point(goal.centre.x, graph.radius) if start is None else start
    end = _last_leg(graph, origin, goal, obstacles)
    if end is not None:
        return [origin, end] if origin.distance_to(end) > 0 else [origin]
    known = graph.routes_to_landmarks if isinstance(goal, Landmark) else graph.routes
    place = _OFF_THE_TABLE if start is None else start
    numbers = [place.x, place.y]
    for disc in [goal, *obstacles]:
        numbers += [disc.centre.x, disc.centre.y, disc.radius]
    question = tuple(numbers)
    path = known.get(question)
    if path is None:
        path = remember(known, question, Search(graph, start, obstacles, goal).run(FAR) or [])
    return path or None


def _last_leg(
    graph: VisibilityGraph, origin: Point, goal: Disc, obstacles: list[Disc]
) -> Point | None:
    """Where a base that goes straight for the goal reaches it, if nothing is in the way."""
    to_go = max(0.0, origin.distance_to(goal.centre) - goal.radius)
    end = goal.centre if goal.radius == 0 else origin.towards(goal.centre, to_go)
    ground = graph.ground
    is_clear = (
        _misses(obstacles, origin, end)
        and ground.can_pass(origin, end, graph.radius)
        and ground.can_stand(end, graph.radius)
    )
    return end if is_clear else None


def _misses(obstacles: list[Disc], start: Point, end: Point) -> bool:
    for obstacle in obstacles:
        if obstacle.is_crossed_by(start, end):
            return False
    return True


@final
class Search:
    """A* over the bends. A leg is checked for collisions only when its turn comes."""

    def __init__(
        self, graph: VisibilityGraph, start: Point | None, obstacles: list[Disc], goal: Disc | None
    ) -> None:
        self._graph = graph
        self._start = start
        self._obstacles = obstacles
        self._goal = goal
        self._fixed: i64 = len(graph.bends)
        self._round_bases = [
            bend
            for obstacle in obstacles
            for bend in bends_round_disc(obstacle)
            if graph.ground.can_stand(bend.point, graph.radius)
        ]
        self.bends = graph.bends + self._round_bases if obstacles else graph.bends
        self._onward = graph.distances_to(goal.centre) if isinstance(goal, Landmark) else []
        self.distances = [FAR] * len(self.bends)
        """From the start to each bend that has been reached."""
        self._parents = [_START] * len(self.bends)
        self._frontier = Frontier()

    def run(self, limit: float) -> Path | None:
        """Search until the goal is reached, or all that lies within `limit` has been."""
        let_other_threads_run()
        self._leave_start()
        while (leg := self._frontier.take()) is not None and leg.estimate <= limit:
            if leg.number == _GOAL:
                path = self._finish_from(leg.parent)
                if path is not None:
                    return path
            elif self.distances[leg.number] == FAR:
                self._try_bend(leg.number, leg.parent)
        return None

    def _origin(self, parent: i64, heading_for: Point) -> Point:
        if parent != _START:
            return self.bends[parent].point
        if self._start is None:
            return entry_point(heading_for.x, self._graph.radius)
        return self._start

    def _travelled(self, parent: i64) -> float:
        return 0.0 if parent == _START else self.distances[parent]

    def _still_to_go(self, point: Point) -> float:
        goal = self._goal
        return 0.0 if goal is None else max(0.0, point.distance_to(goal.centre) - goal.radius)

    def _offer(self, number: i64, parent: i64, origin: Point) -> None:
        point = self.bends[number].point
        to_go = self._onward[number] if number < len(self._onward) else FAR
        if to_go == FAR:
            to_go = self._still_to_go(point)
        estimate = self._travelled(parent) + origin.distance_to(point) + to_go
        self._frontier.add(estimate, number, parent)

    def _offer_goal(self, parent: i64) -> None:
        if self._goal is not None:
            origin = self._origin(parent, self._goal.centre)
            estimate = self._travelled(parent) + self._still_to_go(origin)
            self._frontier.add(estimate, _GOAL, parent)

    def _leave_start(self) -> None:
        self._offer_goal(_START)
        start = self._start
        for number, bend in enumerate(self.bends):
            origin = self._origin(_START, bend.point) if start is None else start
            if bend.is_tangent_to(origin.x, origin.y):
                self._offer(number, _START, origin)

    def _try_bend(self, number: i64, parent: i64) -> None:
        bend = self.bends[number]
        origin = self._origin(parent, bend.point)
        is_known_link = 0 <= parent < self._fixed and number < self._fixed
        if not _misses(self._obstacles, origin, bend.point):
            return
        graph = self._graph
        if not is_known_link and not graph.ground.can_pass(origin, bend.point, graph.radius):
            return
        self.distances[number] = self._travelled(parent) + origin.distance_to(bend.point)
        self._parents[number] = parent
        self._leave_bend(number, bend)

    def _leave_bend(self, number: i64, bend: Bend) -> None:
        goal = self._goal
        if goal is not None and (
            goal.radius > 0 or bend.is_tangent_to(goal.centre.x, goal.centre.y)
        ):
            self._offer_goal(number)
        if number < self._fixed:
            for other in self._graph.links[number]:
                if self.distances[other] == FAR:
                    self._offer(other, number, bend.point)
        else:
            self._offer_if_taut(self._graph.bends, 0, number)
        self._offer_if_taut(self._round_bases, self._fixed, number)

    def _offer_if_taut(self, others: list[Bend], first_number: i64, parent: i64) -> None:
        bend = self.bends[parent]
        for place, other in enumerate(others):
            if bend.is_taut_to(other) and self.distances[first_number + place] == FAR:
                self._offer(first_number + place, parent, bend.point)

    def _finish_from(self, parent: i64) -> Path | None:
        goal = self._goal
        assert goal is not None
        origin = self._origin(parent, goal.centre)
        end = _last_leg(self._graph, origin, goal, self._obstacles)
        if end is None:
            return None
        backwards = [end] if origin.distance_to(end) > 0 else []
        while parent != _START:
            backwards.append(self.bends[parent].point)
            parent = self._parents[parent]
        backwards.append(self._origin(_START, backwards[-1] if backwards else end))
        return backwards[::-1]
