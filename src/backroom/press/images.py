"""Components' faces as pictures, and names for their files."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from PIL import Image

from backroom.core.data import JsonObject
from backroom.core.errors import SetupError
from backroom.core.game import Game
from backroom.core.hooks.designer import Component
from backroom.press.typesetting import Typesetter

Files = dict[str, bytes]
"""By their paths inside a folder."""
_POINTS_PER_INCH = 72
_FACES_AT_ONCE = 100
_LONGEST_NAME = 50


class Shot(NamedTuple):
    """One side of a component, in the middle of so many pixels. Any to spare are bleed."""

    component: Component
    face: JsonObject
    pixels_per_mm: float
    pixels: tuple[int, int]


def check_has_components(game: Game, typesetter: Typesetter) -> None:
    if typesetter.changes is not None and not typesetter.components:
        raise SetupError("No card or other piece is new. The PDF tells what else has changed.")
    if not typesetter.components:
        raise SetupError(f"{game.definition.title} has no cards or other pieces to draw.")


def rendered(typesetter: Typesetter, shots: Sequence[Shot]) -> Iterator[Image.Image]:
    for first in range(0, len(shots), _FACES_AT_ONCE):
        wanted = [
            it._asdict() | {"component": None, "kind": it.component.kind, "size": it.component.size}
            for it in shots[first : first + _FACES_AT_ONCE]
        ]
        (typesetter.folder / "images.json").write_text(json.dumps(wanted), encoding="utf-8")
        pages = typesetter.compiler("images.typ").compile(format="png", ppi=_POINTS_PER_INCH)
        assert pages is not None
        for page in [pages] if isinstance(pages, bytes) else pages:
            yield Image.open(io.BytesIO(page)).convert("RGB")


def encoded(image: Image.Image, form: str, **settings: object) -> bytes:
    file = io.BytesIO()
    image.save(file, form, **settings)
    return file.getvalue()


def as_file_name(words: str) -> str:
    """Any system takes it, whatever was typed."""
    return "-".join(re.findall(r"[^\W_]+", words.lower()))[:_LONGEST_NAME].strip("-")


def free_name(stem: str, taken: set[str]) -> str:
    """It is numbered if need be, and added to those that are `taken`."""
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(it for it in names if it not in taken)
    taken.add(name)
    return name
