"""Shortest paths for a base, round buildings and other bases.

An obstacle here is a disc that the moving base's centre must keep out of. A start of None is a
base that is off the table, and may enter anywhere along the edge.
"""

from heapq import heappop, heappush
from typing import Final

from backroom.games.smugglers.ground import entry_point
from backroom.games.smugglers.network import Bend, Network, bends_round_disc
from backroom.games.smugglers.paths import Path, crosses
from backroom.games.smugglers.shapes import FAR, TOLERANCE, Disc, Point

_START: Final = -1
_GOAL: Final = -2


def shortest_path(
    network: Network, start: Point | None, goal: Disc, obstacles: list[Disc]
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
        path = Search(network, start, heeded, goal).run(FAR)
        if path is None:
            return None
        in_the_way = [disc for disc in obstacles if disc not in heeded and crosses(path, disc)]
        if not in_the_way:
            return path
        heeded += in_the_way


class Search:
    """A* over the bends. A leg is checked for collisions only when its turn comes."""

    def __init__(
        self, network: Network, start: Point | None, obstacles: list[Disc], goal: Disc | None
    ) -> None:
        self._network = network
        self._start = start
        self._obstacles = obstacles
        self._goal = goal
        self._fixed = len(network.bends)
        self.bends = network.bends + [
            bend
            for obstacle in obstacles
            for bend in bends_round_disc(obstacle)
            if network.ground.can_stand(bend.point, network.radius)
        ]
        self.distances = [FAR] * len(self.bends)
        """From the start to each bend that has been reached."""
        self._parents = [_START] * len(self.bends)
        self._frontier: list[tuple[float, int, int]] = []

    def run(self, limit: float) -> Path | None:
        """Search until the goal is reached, or all that lies within `limit` has been."""
        self._leave_start()
        while self._frontier:
            estimate, number, parent = heappop(self._frontier)
            if estimate > limit:
                break
            if number == _GOAL:
                path = self._finish_from(parent)
                if path is not None:
                    return path
            elif self.distances[number] == FAR:
                self._try_bend(number, parent)
        return None

    def _origin(self, parent: int, heading_for: Point) -> Point:
        if parent != _START:
            return self.bends[parent].point
        if self._start is None:
            return entry_point(heading_for.x, self._network.radius)
        return self._start

    def _travelled(self, parent: int) -> float:
        return 0.0 if parent == _START else self.distances[parent]

    def _still_to_go(self, point: Point) -> float:
        goal = self._goal
        return 0.0 if goal is None else max(0.0, point.distance_to(goal.centre) - goal.radius)

    def _offer(self, number: int, parent: int, origin: Point) -> None:
        point = self.bends[number].point
        estimate = self._travelled(parent) + origin.distance_to(point) + self._still_to_go(point)
        heappush(self._frontier, (estimate, number, parent))

    def _offer_goal(self, parent: int) -> None:
        if self._goal is not None:
            origin = self._origin(parent, self._goal.centre)
            estimate = self._travelled(parent) + self._still_to_go(origin)
            heappush(self._frontier, (estimate, _GOAL, parent))

    def _leave_start(self) -> None:
        self._offer_goal(_START)
        for number, bend in enumerate(self.bends):
            origin = self._origin(_START, bend.point)
            if bend.is_tangent_to(origin):
                self._offer(number, _START, origin)

    def _try_bend(self, number: int, parent: int) -> None:
        bend = self.bends[number]
        origin = self._origin(parent, bend.point)
        is_known_link = 0 <= parent < self._fixed and number < self._fixed
        if not self._misses_obstacles(origin, bend.point):
            return
        if not is_known_link and not self._misses_buildings(origin, bend.point):
            return
        self.distances[number] = self._travelled(parent) + origin.distance_to(bend.point)
        self._parents[number] = parent
        self._leave_bend(number, bend)

    def _leave_bend(self, number: int, bend: Bend) -> None:
        if self._goal is not None and (
            self._goal.radius > 0 or bend.is_tangent_to(self._goal.centre)
        ):
            self._offer_goal(number)
        if number < self._fixed:
            for other in self._network.links[number]:
                if self.distances[other] == FAR:
                    self._offer(other, number, bend.point)
        for other in range(self._fixed if number < self._fixed else 0, len(self.bends)):
            onward = self.bends[other]
            is_taut = bend.is_tangent_to(onward.point) and onward.is_tangent_to(bend.point)
            if is_taut and self.distances[other] == FAR:
                self._offer(other, number, bend.point)

    def _finish_from(self, parent: int) -> Path | None:
        goal = self._goal
        assert goal is not None
        origin = self._origin(parent, goal.centre)
        end = (
            goal.centre
            if goal.radius == 0
            else origin.towards(goal.centre, self._still_to_go(origin))
        )
        if not self._network.ground.can_stand(end, self._network.radius):
            return None
        if not (self._misses_obstacles(origin, end) and self._misses_buildings(origin, end)):
            return None
        backwards = [end] if origin.distance_to(end) > 0 else []
        while parent != _START:
            backwards.append(self.bends[parent].point)
            parent = self._parents[parent]
        backwards.append(self._origin(_START, backwards[-1] if backwards else end))
        return backwards[::-1]

    def _misses_buildings(self, start: Point, end: Point) -> bool:
        return self._network.ground.can_pass(start, end, self._network.radius)

    def _misses_obstacles(self, start: Point, end: Point) -> bool:
        for obstacle in self._obstacles:
            if obstacle.is_crossed_by(start, end):
                return False
        return True
