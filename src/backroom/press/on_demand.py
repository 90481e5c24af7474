"""A kit for a print-on-demand service: a PNG of each face and back, and a list of quantities."""

import json
from collections.abc import Hashable

from backroom.core.content import Column, Row, Sheet
from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.hooks.designer import Component
from backroom.press.images import (
    Files,
    Shot,
    as_file_name,
    check_has_components,
    encoded,
    free_name,
    rendered,
)
from backroom.press.printing import Printing
from backroom.press.typesetting import typesetting, version_line
from backroom.sheets.export import as_csv

_MM_PER_INCH = 25.4
_PIXELS_PER_INCH = 300
_BLEED_MM = _MM_PER_INCH / 8
_POKER_CARD = (825, 1125)
"""2.5 by 3.5 inches, with the bleed."""
_LONGEST_SIDE = 6000
_COLUMNS = ("name", "group", "quantity", "face", "back", "width_mm", "height_mm", "dpi")
_QUANTITIES = Sheet("quantities", "", [Column(name, "") for name in _COLUMNS])
_ABOUT = """\
quantities.csv says how many of each to order, and which back goes with which face.

Cards are poker size: 825 by 1125 pixels at 300 to the inch, of which an eighth of an inch all
round is bleed. Tokens are round. They and the boards are at their true size, with the same bleed.
"""


def make_pngs(game: Game, printing: Printing, view: JsonObject | None = None) -> Files:
    with typesetting(game, printing, view) as typesetter:
        check_has_components(game, typesetter)
        shots, rows = _planned(typesetter.components)
        images = zip(shots.items(), rendered(typesetter, list(shots.values())), strict=True)
        files = {
            name: encoded(image, "PNG", dpi=(_dpi(shot.component),) * 2, compress_level=3)
            for (name, shot), image in images
        }
    changes = [] if typesetter.changes is None else [typesetter.changes.markdown()]
    about = "\n\n".join([version_line(game, printing), _ABOUT, *changes])
    return files | {
        "quantities.csv": as_csv(_QUANTITIES, rows),
        "about.txt": about.encode(errors="replace"),
    }


def _planned(components: list[Component]) -> tuple[dict[str, Shot], list[Row]]:
    """The shots by file name, and the list. Sides that look the same share a file."""
    shots: dict[str, Shot] = {}
    files: dict[Hashable, str] = {}
    taken: set[str] = set()

    def file_of(component: Component, face: JsonObject, words: str) -> str:
        look = component.size, json.dumps(face)
        if look not in files:
            folder = "" if component.kind == "card" else f"{component.kind}s/"
            files[look] = (
                free_name(folder + (as_file_name(words) or component.kind), taken) + ".png"
            )
            shots[files[look]] = _shot(component, face)
        return files[look]

    rows: list[Row] = []
    for it in components:
        deck = it.group.removesuffix(" cards") if it.kind == "card" else ""
        face = file_of(it, it.face, f"{deck} {it.name}")
        back = "" if it.back is None else file_of(it, it.back, f"{deck or it.name} back")
        width, height = (f"{side:g}" for side in it.size)
        cells: tuple[int | str, ...] = (
            it.name,
            it.group,
            it.count,
            face,
            back,
            width,
            height,
            _dpi(it),
        )
        rows.append(dict(zip(_COLUMNS, cells, strict=True)))
    return shots, rows


def _dpi(component: Component) -> int:
    inches = (max(component.size) + 2 * _BLEED_MM) / _MM_PER_INCH
    return min(_PIXELS_PER_INCH, int(_LONGEST_SIDE / inches))


def _shot(component: Component, face: JsonObject) -> Shot:
    per_mm = _dpi(component) / _MM_PER_INCH
    width, height = (round((side + 2 * _BLEED_MM) * per_mm) for side in component.size)
    return Shot(
        component, face, per_mm, _POKER_CARD if component.kind == "card" else (width, height)
    )
