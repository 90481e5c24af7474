"""The figures and the docks as SVG, from the table's own art. `web/scenery.js` draws the same."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from backroom.core.hooks.drawing import INK, callout, element, label, picture, placed

from ..geometry.docks import Building
from ..geometry.ground import DEPTH, RIVER_WIDTH
from ..geometry.shapes import Point
from ..state.config import Config

_ART = json.loads((Path(__file__).parents[1] / "web" / "art.json").read_bytes())
_COLOURS = _ART["colours"]
_ROOF_TONES = 4
_CORNERS_OF_A_ROOF = 4
_LONGEST_HIP = 0.4
_INCHES_PER_BOLLARD = 3
_FIGURE_SCALE = 0.16
"""In the diagram, where figures are larger than life."""
_BETWEEN_SMUGGLERS = 2.0
_ROOM_BELOW = 6.0
_CALLOUT_RADIUS = 1.0


def _figure(colour: str, *parts: str, hat: str = "") -> str:
    shapes = [shape for part in parts for shape in _ART["parts"][part]] + [["hat", hat]] * bool(hat)
    paths = [element("path", d=d, **_ART["paints"][kind.split()[0]]) for kind, d in shapes]
    return element("g", *paths, color=_COLOURS[colour], **_ART["paints"]["drawing"])


def _smuggler(seat: int) -> str:
    parts = ("legs", "smuggler", "head", "scarf", "arm")
    return _figure(f"crew-{seat}", *parts, hat=_ART["hats"][seat])


def _watch() -> str:
    return _figure("watch", "glow", "legs", "watch", "head", "helmet", "halberd", "arm")


def smuggler(seat: int) -> str:
    return picture((-11, -21.5, 22, 22), _smuggler(seat))


def watch() -> str:
    return picture((-13, -25, 26, 26), _watch())


def coracle() -> str:
    return picture((-11, -11.5, 22, 22), _figure("water", "coracle"))


def crate() -> str:
    return picture((-3, -3, 6, 6), _figure("crates", "crate"))


def docks_of(config: Config, *, in_colour: bool) -> str:
    """In inches, with the places where the markers and the Coracles start."""
    starts = [*config.docks.markers, *config.docks.moorings(config.coracles)]
    dashed = {"fill": "none", "stroke": INK, "stroke_width": 0.02, "stroke_dasharray": ".08 .06"}
    return picture(
        (0, 0, config.ground.width, DEPTH),
        *_scenery(config, in_colour=in_colour),
        *(element("circle", cx=it.x, cy=it.y, r=0.42, **dashed) for it in starts),
        *(label(it.x, it.y, 0.5, n) for n, it in enumerate(config.docks.markers, start=1)),
    )


def _scenery(config: Config, *, in_colour: bool) -> Iterator[str]:
    width = config.ground.width
    for name, colour, top, height in [
        ("cobbles", "land", RIVER_WIDTH, DEPTH - RIVER_WIDTH),
        ("ripples", "water", 0.0, RIVER_WIDTH),
    ] * in_colour:
        pattern, area = _ART["patterns"][name], {"y": top, "width": width, "height": height}
        tile = {it: pattern[it] for it in ("width", "height")} | {"patternUnits": "userSpaceOnUse"}
        path = element("path", d=pattern["d"], **pattern["paint"])
        yield element("pattern", path, id=f"printed-{name}", **tile)
        yield element("rect", fill=_COLOURS[colour], **area)
        yield element("rect", fill=f"url(#printed-{name})", **area)
    quay = {"stroke": _COLOURS["quay"], "stroke_width": 0.14}
    yield element("path", d=f"M0 {RIVER_WIDTH}h{width}", **quay)
    for number in range(int(width) // _INCHES_PER_BOLLARD):
        x = (number + 0.5) * _INCHES_PER_BOLLARD
        yield element("circle", cx=x, cy=RIVER_WIDTH, r=0.13, fill=_COLOURS["bollard"])
    edge = {"stroke": "#b07f0c", "stroke_width": 0.24, "stroke_dasharray": ".5 .3"}
    yield element("path", d=f"M0 {DEPTH}h{width}", **edge)
    for number, building in enumerate(config.docks.buildings):
        yield from _building(building, number, in_colour=in_colour)


def _points(corners: Sequence[Point]) -> str:
    return " ".join(f"{it.x:.5g},{it.y:.5g}" for it in corners)


def _between(start: Point, end: Point, share: float = 0.5) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def _building(building: Building, number: int, *, in_colour: bool) -> Iterator[str]:
    """A four-sided one has a ridge along its length, and one slope in shadow."""
    corners, kind = building.outline.corners, building.kind
    roof = _COLOURS[f"house-{number % _ROOF_TONES}" if kind == "house" else kind]
    walls = {"stroke": _COLOURS["walls"], "stroke_width": 0.07, "stroke_linejoin": "round"}
    yield element("polygon", points=_points(corners), fill=roof if in_colour else "#fff", **walls)
    if len(corners) != _CORNERS_OF_A_ROOF:
        return
    is_long_first = corners[0].distance_to(corners[1]) >= corners[1].distance_to(corners[2])
    a, b, c, d = corners if is_long_first else [*corners[1:], corners[0]]
    hip = min(_LONGEST_HIP, d.distance_to(a) / 2 / a.distance_to(b))
    ends = _between(d, a), _between(b, c)
    near, far = _between(ends[0], ends[1], hip), _between(ends[1], ends[0], hip)
    if in_colour and kind != "crates":
        shaded = [a, b, far, near] if a.y + b.y > c.y + d.y else [d, c, far, near]
        yield element("polygon", points=_points(shaded), fill_opacity=0.15)
    lines = [a, c, d, b] if kind == "crates" else [a, near, d, near, far, b, far, c]
    ridge = {"fill": "none", "stroke": "#000", "stroke_opacity": 0.27, "stroke_width": 0.05}
    yield element("polyline", points=_points(lines), **ridge)


def diagram_of(config: Config, crew: int) -> str:
    """The set-up. Its numbers are the steps in `rules.md`."""
    width, markers = config.ground.width, config.docks.markers
    moorings = config.docks.moorings(config.coracles)
    loop = {"fill": "none", "stroke": INK, "stroke_width": 0.12, "stroke_dasharray": ".3 .3"}
    feet = DEPTH + _ROOM_BELOW - 1.5
    gap = (width - 10) / config.players
    apart = min(_BETWEEN_SMUGGLERS, gap / (crew + 1))
    steps = [
        (1.5, 1.5),
        (markers[1].x + 2.2, markers[1].y),
        (markers[0].x + 2.6, markers[0].y - 2.6),
        (moorings[0].x + 3, 1.5),
        (1.5, feet - 1.5),
        (width - 1.5, feet - 2.6),
    ]
    return picture(
        (0, 0, width, DEPTH + _ROOM_BELOW),
        element("rect", width=width, height=DEPTH + _ROOM_BELOW, fill="#f3ead3"),
        *_scenery(config, in_colour=True),
        element("polygon", points=_points(markers), **loop),
        *(placed(it.x, it.y - 0.7, _FIGURE_SCALE, _watch()) for it in markers[::2]),
        *(_marker(it, number) for number, it in enumerate(markers, start=1)),
        *(_patrol_die(markers[at], at + 2) for at in range(0, len(markers), 2)),
        *(placed(it.x, 1.7, _FIGURE_SCALE, _figure("water", "coracle")) for it in moorings),
        *(
            placed(4 + gap * seat + apart * n, feet, _FIGURE_SCALE, _smuggler(seat))
            for seat in range(config.players)
            for n in range(crew)
        ),
        element("circle", cx=width - 4, cy=feet - 1.3, r=1.8, fill="#6b4a22"),
        label(width - 4, feet - 1.3, 1.2, "Bag", "#fff"),
        *(callout(x, y, _CALLOUT_RADIUS, step) for step, (x, y) in enumerate(steps, start=1)),
    )


def _marker(at: Point, number: int) -> str:
    diamond = element("path", d="M0-1L1 0L0 1L-1 0z", fill="#f7f0dc", stroke=INK, stroke_width=0.08)
    return placed(at.x, at.y, 1.3, diamond, label(0, 0, 1.1, number))


def _patrol_die(beside: Point, number: int) -> str:
    die = element("rect", x=-0.7, y=-0.7, width=1.4, height=1.4, rx=0.25, fill=INK)
    return placed(beside.x + 2.1, beside.y, 1.0, die, label(0, 0, 1.2, number, "#fff"))
