"""The set-up, drawn with the table's own art. Its numbers are the steps in `rules.md`."""

import json
from collections.abc import Iterator
from pathlib import Path

from backroom.core.hooks.drawing import callout, element, label, picture, placed

from ..state.config import Config
from ..state.names import DECK_IDS, FIRST_LOCATION, HAND_DECKS

_ART = json.loads((Path(__file__).parents[1] / "web" / "art.json").read_bytes())
_COLOURS = _ART["colours"]
_WIDTH, _HEIGHT = 400, 250
_BOARD_WIDTH, _BOARD_HEIGHT, _BOARD_TOP = 116, 138, 12
_OPERATIONS_LEFT, _LOCATIONS_LEFT = 80, 204
_TRACK_TOP, _PLAYERS_TOP = 160, 212
_SPACES_SHOWN = 12
_ICON_GRID = 24
_CALLOUT_RADIUS = 8


def diagram_of(config: Config) -> str:
    steps = [(200, 14), (22, 22), (378, 22), (70, _TRACK_TOP + 10), (22, _PLAYERS_TOP + 8)]
    return picture(
        (0, 0, _WIDTH, _HEIGHT),
        _box(0, 0, _WIDTH, _HEIGHT, "#e9dfc4"),
        *_operations(config),
        *_locations(config),
        *(_deck(48, 30 + 47 * place, DECK_IDS[deck]) for place, deck in enumerate(HAND_DECKS)),
        _deck(354, 40, "enemy"),
        *(_token(342 + 12 * n, 88, f"location-{n}", "marker") for n in range(3)),
        _box(336, 108, 16, 16, "#fff") + label(344, 116, 8, f"d{config.propaganda_spots}"),
        _box(356, 108, 20, 16, "#fff") + label(366, 116, 8, f"d{config.mission_die}"),
        *_track(config),
        _deck(354, _TRACK_TOP + 8, "crackdown"),
        *_players(config),
        *(callout(x, y, _CALLOUT_RADIUS, step) for step, (x, y) in enumerate(steps, start=1)),
        _token(46, _PLAYERS_TOP - 14, "influence", "mission"),
        callout(28, _PLAYERS_TOP - 16, _CALLOUT_RADIUS, len(steps) + 1),
    )


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    paint = {"fill": fill, "stroke": "#23201a", "stroke_width": 0.5}
    return element("rect", x=x, y=y, width=width, height=height, rx=2, **paint)


def _icon(x: float, y: float, size: float, name: str, colour: str = "#fff") -> str:
    paint = {"fill": "none", "stroke": colour, "stroke_width": 2.2, "stroke_linejoin": "round"}
    path = element("path", d=_ART["icons"][name], stroke_linecap="round", **paint)
    return placed(x - size / 2, y - size / 2, size / _ICON_GRID, path)


def _token(x: float, y: float, colour: str, icon: str) -> str:
    disc = element("circle", cx=x, cy=y, r=7, fill=_COLOURS[colour], stroke="#fff")
    return disc + _icon(x, y, 9, icon)


def _deck(x: float, y: float, deck: str) -> str:
    pile = [_box(x - 10 - shift, y - 14 - shift, 22, 30, _COLOURS[deck]) for shift in (0, 1, 2)]
    return "".join([*pile, _icon(x - 1, y - 1, 14, deck), label(x, y + 22, 7.5, deck.title())])


def _operations(config: Config) -> Iterator[str]:
    """In the rows of the printed board."""
    *paired, propaganda = config.areas.ids[:FIRST_LOCATION]
    rows = [paired[:2], paired[2:], [propaganda], ["sleeper"]]
    left, height = _OPERATIONS_LEFT, (_BOARD_HEIGHT - 18) / len(rows)
    yield _box(left, _BOARD_TOP, _BOARD_WIDTH, _BOARD_HEIGHT, _COLOURS["buff"])
    yield label(left + _BOARD_WIDTH / 2, _BOARD_TOP + 8, 10, "Operations")
    for row, names in enumerate(rows):
        top, width = _BOARD_TOP + 16 + row * height, (_BOARD_WIDTH - 4) / len(names)
        for column, name in enumerate(names):
            edge, middle = left + 3 + column * width, left + 2 + (column + 0.5) * width
            yield _box(edge, top, width - 2, height - 2, "#f3ead3")
            yield _icon(middle, top + 9, 12, name, "#23201a")
            yield label(middle, top + 21, 8, "Sleeper area" if name == "sleeper" else name.title())


def _locations(config: Config) -> Iterator[str]:
    left, locations = _LOCATIONS_LEFT, config.areas.locations
    height = (_BOARD_HEIGHT - 18) / len(locations)
    yield _box(left, _BOARD_TOP, _BOARD_WIDTH, _BOARD_HEIGHT, _COLOURS["night"])
    yield label(left + _BOARD_WIDTH / 2, _BOARD_TOP + 8, 10, "Special operations", "#fff")
    for place, location in enumerate(locations):
        top, skyline = _BOARD_TOP + 16 + place * height, _ART["skylines"][location.picture]
        scale = min(0.35, (height - 3) / 70)
        yield _box(left + 3, top, _BOARD_WIDTH - 6, height - 2, _COLOURS[f"location-{place}"])
        yield _icon(left + 16, top + height / 2 - 1, 12, location.picture)
        dark = element("path", d=skyline["dark"], fill=_COLOURS["silhouette"])
        windows = element("path", d=skyline["windows"], fill=_COLOURS["windows"])
        yield placed(left + 40, top + height - 2 - 70 * scale, scale, dark, windows)


def _track(config: Config) -> Iterator[str]:
    """Its first spaces, and its last."""
    spaces: list[object] = list(range(config.track.length, -1, -1))
    if len(spaces) > _SPACES_SHOWN:
        spaces[_SPACES_SHOWN - 3 : -2] = ["…"]
    for place, space in enumerate(spaces):
        left = _OPERATIONS_LEFT + 20 * place
        yield _box(left, _TRACK_TOP, 20, 20, "#f3ead3") + label(
            left + 10, _TRACK_TOP + 10, 9, space
        )
        if space in config.track.red_lines:
            yield element(
                "path", d=f"M{left} {_TRACK_TOP - 2}v24", stroke="#c4160c", stroke_width=3
            )
    yield _token(_OPERATIONS_LEFT + 10, _TRACK_TOP + 23, "crackdown", "steps")


def _players(config: Config) -> Iterator[str]:
    for seat, sheet in enumerate(config.factions[: config.players]):
        left, (active, _, spare) = 46 + 88 * seat, config.cells_of(sheet)
        look = f"faction-{sheet.colour}", _ART["emblems"][sheet.colour]
        for x, count, words in [(left, active, "active"), (left + 38, spare, "spare")]:
            yield from (_token(x + 3 * n, _PLAYERS_TOP + 8, *look) for n in range(count))
            yield label(x + 4, _PLAYERS_TOP + 24, 8, f"{count} {words}")
