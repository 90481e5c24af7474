"""Points, discs and polygons, in inches.

Only arithmetic and square roots are used, never trigonometry, so that every machine gets the same
floats and a record replays anywhere.
"""

from math import sqrt
from typing import Final, final

TOLERANCE: Final = 0.001
"""The one tolerance: things this near are touching, and a limit may be passed by this much."""

MILLIMETRES_PER_INCH: Final = 25.4
FAR: Final = 1e9


@final
class Point:
    """A place, or a direction. `y` grows away from the river. It never changes."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def distance_to(self, other: "Point") -> float:
        across = other.x - self.x
        along = other.y - self.y
        return sqrt(across * across + along * along)

    def direction_to(self, other: "Point") -> "Point":
        """Of length 1. The direction from a point to itself is taken as towards the river."""
        distance = self.distance_to(other)
        if distance == 0:
            return Point(0.0, -1.0)
        return Point((other.x - self.x) / distance, (other.y - self.y) / distance)

    def moved(self, direction: "Point", distance: float) -> "Point":
        return Point(self.x + direction.x * distance, self.y + direction.y * distance)

    def towards(self, other: "Point", distance: float) -> "Point":
        return self.moved(self.direction_to(other), distance)

    def dot(self, other: "Point") -> float:
        return self.x * other.x + self.y * other.y

    def turned(self, turn: "Point") -> "Point":
        """This direction, rotated by the angle whose cosine and sine `turn` holds."""
        return Point(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)

    def to_json(self) -> list[float]:
        return [self.x, self.y]

    def rounded(self) -> list[float]:
        """For showing, and never for measuring from."""
        return [round(self.x, 3), round(self.y, 3)]


def halved(turn: Point) -> Point:
    """Half of a turn of less than 180 degrees."""
    return Point(0.0, 0.0).direction_to(Point(turn.x + 1, turn.y))


TWELFTH_TURN: Final = Point(sqrt(3.0) / 2, 0.5)
_TWELFTHS: Final = 12


def compass(halvings: int) -> list[Point]:
    """Evenly spaced directions: 12, doubled for each halving. The first is towards the river."""
    turn = TWELFTH_TURN
    count: int = _TWELFTHS
    for _ in range(halvings):
        turn = halved(turn)
        count *= 2
    directions = [Point(0.0, -1.0)]
    while len(directions) < count:
        directions.append(directions[-1].turned(turn))
    return directions


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    share = _share_of_segment(point, start, end)
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    share = _share_of_segment(point, start, end)
    across = point.x - (start.x + (end.x - start.x) * share)
    along = point.y - (start.y + (end.y - start.y) * share)
    return sqrt(across * across + along * along)


def _share_of_segment(point: Point, start: Point, end: Point) -> float:
    """How far along it, from 0 to 1, the segment comes nearest to the point."""
    across = end.x - start.x
    along = end.y - start.y
    squared_length = across * across + along * along
    if squared_length == 0:
        return 0.0
    share = ((point.x - start.x) * across + (point.y - start.y) * along) / squared_length
    return min(1.0, max(0.0, share))


class Disc:
    """A base or a token. It never changes."""

    def __init__(self, centre: Point, radius: float) -> None:
        self.centre = centre
        self.radius = radius

    def gap_to(self, other: "Disc") -> float:
        """Between the nearest points of the two; negative if they overlap."""
        return self.centre.distance_to(other.centre) - self.radius - other.radius

    def is_within(self, distance: float, other: "Disc") -> bool:
        return self.gap_to(other) <= distance + TOLERANCE

    def touches(self, other: "Disc") -> bool:
        return self.is_within(0.0, other)

    def overlaps(self, other: "Disc") -> bool:
        return self.gap_to(other) < -TOLERANCE

    def grown(self, margin: float) -> "Disc":
        return Disc(self.centre, self.radius + margin)

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        centre = self.centre
        if centre.y + self.radius < min(start.y, end.y) or centre.y - self.radius > max(
            start.y, end.y
        ):
            return False
        return distance_to_segment(centre, start, end) < self.radius - TOLERANCE

    def distance_along(self, start: Point, direction: Point) -> float:
        """How far a point can go before it enters: 0 from inside going deeper, else maybe `FAR`."""
        return _distance_to_circle(start, direction, self.centre, self.radius)


def _distance_to_circle(start: Point, direction: Point, centre: Point, radius: float) -> float:
    across = centre.x - start.x
    along = centre.y - start.y
    ahead = across * direction.x + along * direction.y
    squared_miss = across * across + along * along - ahead * ahead
    if ahead <= 0 or squared_miss >= radius * radius:
        return FAR
    return max(0.0, ahead - sqrt(radius * radius - squared_miss))


@final
class Wall:
    """One side of a building."""

    def __init__(self, start: Point, end: Point) -> None:
        self.start = start
        self.end = end
        self.length = start.distance_to(end)
        self.direction = start.direction_to(end)
        self.outward = Point(self.direction.y, -self.direction.x)

    def distance_along(self, start: Point, direction: Point, clearance: float) -> float:
        """How far a point can go before it comes within `clearance` of the wall or its start."""
        distance = _distance_to_circle(start, direction, self.start, clearance)
        across = start.x - self.start.x
        along = start.y - self.start.y
        closing = -direction.dot(self.outward)
        height = across * self.outward.x + along * self.outward.y
        if closing > 0 and height > 0:
            to_wall = max(0.0, (height - clearance) / closing)
            across += direction.x * to_wall
            along += direction.y * to_wall
            if 0 <= across * self.direction.x + along * self.direction.y <= self.length:
                return min(distance, to_wall)
        return distance


def signed_area(corners: list[Point]) -> float:
    twice = 0.0
    previous = corners[-1]
    for corner in corners:
        twice += previous.x * corner.y - corner.x * previous.y
        previous = corner
    return twice / 2


@final
class Polygon:
    """A simple polygon, convex or not, whose corners may be given either way round."""

    def __init__(self, corners: list[Point]) -> None:
        self.corners = corners if signed_area(corners) > 0 else corners[::-1]
        self.walls = [Wall(self.corners[at - 1], self.corners[at]) for at in range(len(corners))]
        self.left = min([corner.x for corner in corners])
        self.right = max([corner.x for corner in corners])
        self.top = min([corner.y for corner in corners])
        self.bottom = max([corner.y for corner in corners])

    def is_near(self, point: Point, distance: float) -> bool:
        """A quick test that is sure only when it says no."""
        return (
            self.left - distance < point.x < self.right + distance
            and self.top - distance < point.y < self.bottom + distance
        )

    def contains(self, point: Point) -> bool:
        is_inside = False
        for wall in self.walls:
            start, end = wall.start, wall.end
            if (start.y > point.y) != (end.y > point.y):
                crossing = start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x)
                if crossing > point.x:
                    is_inside = not is_inside
        return is_inside

    def is_within(self, distance: float, point: Point) -> bool:
        for wall in self.walls:
            if distance_to_segment(point, wall.start, wall.end) < distance:
                return True
        return self.contains(point)

    def blocks(self, start: Point, direction: Point, length: float, clearance: float) -> bool:
        """Whether a segment, whose ends are themselves clear, comes within `clearance`."""
        last = self.corners[-1]
        last_aside = (last.y - start.y) * direction.x - (last.x - start.x) * direction.y
        last_ahead = (last.x - start.x) * direction.x + (last.y - start.y) * direction.y
        for corner in self.corners:
            aside = (corner.y - start.y) * direction.x - (corner.x - start.x) * direction.y
            ahead = (corner.x - start.x) * direction.x + (corner.y - start.y) * direction.y
            if -clearance < aside < clearance and 0 <= ahead <= length:
                return True
            if (aside > 0) != (last_aside > 0):
                crossing = last_ahead + (ahead - last_ahead) * last_aside / (last_aside - aside)
                if 0 <= crossing <= length:
                    return True
            last_aside = aside
            last_ahead = ahead
        return False
