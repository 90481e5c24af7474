"""A map of the docks, and reading one from its sheet."""

import re
from functools import lru_cache
from typing import Final

from backroom.core.content import Column, Row, Sheet, fault_at, raise_faults
from backroom.core.data import JsonObject
from backroom.core.errors import quote

from . import paths
from .ground import DEPTH, RIVER_WIDTH, Ground
from .shapes import Point, Polygon
from .sizes import MEDIUM
from .visibility_graph import VisibilityGraph

INCHES_PER_FOOT: Final = 12
NARROWEST_FEET: Final = 3
WIDEST_FEET: Final = 6
TABLE: Final = "table"
MARKER: Final = "marker"
BUILDING_KINDS: Final[tuple[str, ...]] = ("warehouse", "house", "crates")
FEWEST_CORNERS: Final = 3
_MOST_BUILDINGS: Final = 100
_MOST_CORNERS: Final = 600
_NUMBER: Final = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,9})?")


def _with_decimal_points(text: str) -> str:
    """In many countries a spreadsheet writes 4.5 as 4,5."""
    respelt = text.replace(",", ".")
    return respelt if _points_in(respelt) else text


DOCKS_SHEET: Final = Sheet(
    "docks",
    "The map.",
    [
        Column("kind", "What the row is.", required=True, choices=(TABLE, MARKER, *BUILDING_KINDS)),
        Column("name", "The map's or a building's name, or a marker's number."),
        Column(
            "points",
            "Inches across and from the river's far edge: x y; x y; …",
            required=True,
            respelt=_with_decimal_points,
        ),
    ],
)


class Building:
    """Its kind changes only how it is drawn. `place` is among the rows of its sheet."""

    def __init__(self, kind: str, name: str, outline: Polygon, place: int) -> None:
        self.place = place
        self.kind = kind
        self.name = name
        self.outline = outline


class Docks:
    def __init__(
        self,
        name: str,
        width: float,
        buildings: list[Building],
        markers: list[Point],
        places_of_markers: list[int],
    ) -> None:
        self.places_of_markers = places_of_markers
        """Among the rows of the sheet."""
        self.name = name
        self.buildings = buildings
        self.markers = markers
        self.ground = Ground(width, [building.outline for building in buildings])
        self._graphs: dict[float, VisibilityGraph] = {}

    def graph(self, radius: float) -> VisibilityGraph:
        if radius not in self._graphs:
            self._graphs[radius] = VisibilityGraph(self.ground, radius)
        return self._graphs[radius]

    def moorings(self, coracles: int) -> list[Point]:
        """Where the Coracles start: evenly spaced, touching the table's edge."""
        return [Point(self.ground.width * (at + 0.5) / coracles, MEDIUM) for at in range(coracles)]

    def to_json(self) -> JsonObject:
        return {
            "name": self.name,
            "width": self.ground.width,
            "depth": DEPTH,
            "river": RIVER_WIDTH,
            "buildings": [
                {"kind": it.kind, "name": it.name, "corners": paths.to_json(it.outline.corners)}
                for it in self.buildings
            ],
        }


def marker_count(width: float) -> int:
    """Six on a table of three feet, and two more for each extra foot."""
    return 2 * int(width) // INCHES_PER_FOOT


def read_docks(rows: list[Row]) -> Docks:
    return _read_docks(
        tuple([(str(row["kind"]), str(row["name"]), str(row["points"])) for row in rows])
    )


@lru_cache(maxsize=16)
def _read_docks(rows: tuple[tuple[str, str, str], ...]) -> Docks:
    """Games on one map share it, and the paths that have been worked out for it."""
    faults: list[str] = []
    tables: list[tuple[str, Point]] = []
    markers: list[tuple[str, Point]] = []
    buildings: list[Building] = []
    for index, (kind, name, text) in enumerate(rows):
        points = _points_in(text)
        problem = ""
        if not points:
            problem = f"Give points as in '3 4.5; 8 4.5', not {quote(text)}."
        elif kind in BUILDING_KINDS and len(points) < FEWEST_CORNERS:
            problem = f"A building needs at least {FEWEST_CORNERS} corners."
        elif kind in BUILDING_KINDS:
            buildings.append(Building(kind, name, Polygon(points), index))
        elif len(points) > 1:
            problem = "Give just one point."
        else:
            (tables if kind == TABLE else markers).append((name, points[0]))
        if problem:
            faults.append(fault_at("docks", index, "points", problem))
    raise_faults(faults)
    raise_faults(_faults_in_numbers(tables, markers, buildings))
    by_number = dict(markers)
    loop = [by_number[str(number + 1)] for number in range(len(markers))]
    places = {name: place for place, (kind, name, _) in enumerate(rows) if kind == MARKER}
    in_order = [places[str(number + 1)] for number in range(len(markers))]
    return Docks(tables[0][0], tables[0][1].x, buildings, loop, in_order)


def _points_in(text: str) -> list[Point]:
    """Empty if they cannot be read."""
    points: list[Point] = []
    for pair in text.strip("; ").split(";"):
        numbers = pair.split()
        if len(numbers) != 2 or not all(_NUMBER.fullmatch(number) for number in numbers):
            return []
        points.append(Point(float(numbers[0]), float(numbers[1])))
    return points


def _faults_in_numbers(
    tables: list[tuple[str, Point]], markers: list[tuple[str, Point]], buildings: list[Building]
) -> list[str]:
    widths = [feet * INCHES_PER_FOOT for feet in range(NARROWEST_FEET, WIDEST_FEET + 1)]
    if len(tables) != 1 or tables[0][1].x not in widths or tables[0][1].y != DEPTH:
        return [
            f"docks: One row of the kind table must give the size: a width of "
            f"{', '.join(map(str, widths[:-1]))} or {widths[-1]} inches, "
            f"and a depth of {DEPTH:g}."
        ]
    count = marker_count(tables[0][1].x)
    if sorted([name for name, _ in markers]) != sorted(
        [str(number + 1) for number in range(count)]
    ):
        return [f"docks: A table of this width needs {count} markers, named 1 to {count}."]
    corners = sum([len(building.outline.corners) for building in buildings])
    if len(buildings) > _MOST_BUILDINGS or corners > _MOST_CORNERS:
        return [f"docks: A map may have {_MOST_BUILDINGS} buildings and {_MOST_CORNERS} corners."]
    return []
