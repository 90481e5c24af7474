"""A kit for Tabletop Simulator: deck sheets, pictures of the other pieces, and a saved object.

It follows "Save File Format" and "Asset Creation" in that program's knowledge base.
"""

import hashlib
import json
import math
from collections.abc import Iterator
from urllib.parse import quote

from PIL import Image

from backroom.core.chance import Chance
from backroom.core.data import JsonObject
from backroom.core.game import Game
from backroom.core.hooks.designer import Component, Supply
from backroom.press.images import Files, Shot, as_file_name, check_has_components, encoded, rendered
from backroom.press.printing import Printing
from backroom.press.typesetting import Typesetter, typesetting, version_line

_LONGEST_SIDE = 4096
_MOST_COLUMNS, _MOST_ROWS, _FEWEST_OF_EITHER = 10, 7, 2
_CARDS_ON_A_SHEET = _MOST_COLUMNS * _MOST_ROWS - 1
"""The last place is for what others see of a card in a hand."""
_CARD_PIXELS = (408, 570)
_IDS_PER_SHEET = 100
_PIXELS_PER_MM = 10
_JPEG_QUALITY = 92
_MM_PER_UNIT = 25.4
_UNITS_ACROSS_A_TILE = 2
_BOX, _CIRCLE = 0, 2
_UNITS_BETWEEN_PILES = 3.5
_PILES_IN_A_ROW = 10
_BUILT_IN = {"bag": "Bag", "coin": "Quarter"} | {f"d{n}": f"Die_{n}" for n in (4, 6, 8, 10, 12, 20)}
_ABOUT = """\
Copy {file} into Tabletop Simulator's folder "Saves/Saved Objects". Then, at a table, choose
Objects and Saved Objects.

The object loads its pictures from {address}
Other players see them only if they can reach that address. Once the object is on your table,
Modding, Cloud Manager and Upload All copies them to where everyone can.
"""


def make_tabletop_kit(
    game: Game, printing: Printing, address: str, view: JsonObject | None = None
) -> Files:
    """`address` is the URL of the folder in which these files will be."""
    title = version_line(game, printing)
    with typesetting(game, printing, view) as typesetter:
        check_has_components(game, typesetter)
        box = _Box(typesetter, address.rstrip("/") + "/")
        flat = [it for it in typesetter.components if it.kind in ("board", "sheet")]
        piles, flats = box.piles(), box.tiles(flat)
    supplies = game.definition.designer.supplies(game.ruleset.position(Chance()))
    piles += [] if printing.since else [it for each in supplies for it in _built_in(each)]
    _spread_out(piles, flats, flat)
    saved = {"SaveName": title, "GameMode": title, "ObjectStates": [*flats, *piles]}
    file = f"{game.definition.name}.json"
    changes = [] if typesetter.changes is None else [typesetter.changes.markdown()]
    about = "\n\n".join([title, _ABOUT.format(file=file, address=address), *changes])
    return box.files | {
        file: json.dumps(saved, indent=2).encode(),
        "about.txt": about.encode(errors="replace"),
    }


class _Box:
    """Makes the objects, and keeps the pictures that they need."""

    def __init__(self, typesetter: Typesetter, address: str) -> None:
        self.files: Files = {}
        self._typesetter = typesetter
        self._address = address
        self._sheets = 0

    def piles(self) -> list[JsonObject]:
        """A deck for each group of cards, and a bag for each group of tokens."""
        decks = [self._deck(name, cards) for name, cards in self._groups("card").items()]
        return decks + [self._bag(name, tokens) for name, tokens in self._groups("token").items()]

    def _groups(self, kind: str) -> dict[str, list[Component]]:
        groups: dict[str, list[Component]] = {}
        for component in self._typesetter.components:
            if component.kind == kind:
                groups.setdefault(component.group, []).append(component)
        return groups

    def _url_of(self, words: str, image: Image.Image) -> str:
        """The program never fetches an address twice, so a changed picture needs a new name."""
        data = encoded(image, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        name = f"{as_file_name(words)}-{hashlib.sha256(data).hexdigest()[:8]}.jpg"
        self.files[name] = data
        return self._address + quote(name)

    def _deck(self, name: str, designs: list[Component]) -> JsonObject:
        sheets: JsonObject = {}
        cards = []
        for first in range(0, len(designs), _CARDS_ON_A_SHEET):
            on_sheet = designs[first : first + _CARDS_ON_A_SHEET]
            self._sheets += 1
            own = {str(self._sheets): self._sheet(name, on_sheet)}
            sheets |= own
            for card_id, it in enumerate(on_sheet, start=self._sheets * _IDS_PER_SHEET):
                cards += [_object("Card", it.name, CardID=card_id, CustomDeck=own)] * it.count
        ids = [card["CardID"] for card in cards]
        deck = _object("DeckCustom", name, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=cards)
        face_down = cards[0] if len(cards) == 1 else deck
        face_down["Transform"]["rotZ"] = 180
        return face_down

    def _sheet(self, name: str, designs: list[Component]) -> JsonObject:
        sides = [(it, it.face) for it in designs] + [
            (designs[0], designs[0].back or designs[0].face)
        ]
        width, height = _CARD_PIXELS
        shots = [Shot(it, face, width / it.size[0], _CARD_PIXELS) for it, face in sides]
        *faces, back = rendered(self._typesetter, shots)
        columns = max(_FEWEST_OF_EITHER, min(_MOST_COLUMNS, len(sides)))
        rows = max(_FEWEST_OF_EITHER, math.ceil(len(sides) / columns))
        sheet = Image.new("RGB", (columns * width, rows * height))
        for place, image in [*enumerate(faces), (columns * rows - 1, back)]:
            sheet.paste(image, (place % columns * width, place // columns * height))
        return {
            "FaceURL": self._url_of(name, sheet),
            "BackURL": self._url_of(f"{name} back", back),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }

    def _bag(self, name: str, tokens: list[Component]) -> JsonObject:
        tiles = self.tiles(tokens)
        return tiles[0] if len(tiles) == 1 else _object("Bag", name, ContainedObjects=tiles)

    def tiles(self, components: list[Component]) -> list[JsonObject]:
        shots = [_shot(it, face) for it in components for face in (it.face, it.back) if face]
        images = rendered(self._typesetter, shots)
        tiles = []
        for it in components:
            urls = [self._url_of(it.name, next(images)) for face in (it.face, it.back) if face]
            shape = {"Type": _CIRCLE if it.kind == "token" else _BOX, "Thickness": 0.1}
            picture = {
                "ImageURL": urls[0],
                "ImageSecondaryURL": urls[-1],
                "CustomTile": shape | {"Stackable": False, "Stretch": True},
            }
            scale = min(it.size) / _MM_PER_UNIT / _UNITS_ACROSS_A_TILE
            for _ in range(it.count):
                tiles.append(_object("Custom_Tile", it.name, scale, CustomImage=picture))
        return tiles


def _shot(component: Component, face: JsonObject) -> Shot:
    per_mm = min(_PIXELS_PER_MM, _LONGEST_SIDE / max(component.size))
    width, height = (round(side * per_mm) for side in component.size)
    return Shot(component, face, per_mm, (width, height))


def _object(kind: str, nickname: str, scale: float = 1.0, **more: object) -> JsonObject:
    place = {"posX": 0.0, "posY": 1.0, "posZ": 0.0, "rotX": 0, "rotY": 180, "rotZ": 0}
    size = {"scaleX": round(scale, 3), "scaleY": 1.0, "scaleZ": round(scale, 3)}
    white = {"r": 1.0, "g": 1.0, "b": 1.0}
    shown = nickname.replace("[", "(").replace("]", ")")  # brackets would be read as formatting
    return {
        "Name": kind,
        "Nickname": shown,
        "Transform": place | size,
        "ColorDiffuse": white,
    } | more


def _built_in(supply: Supply) -> Iterator[JsonObject]:
    for _ in range(supply.count if supply.form in _BUILT_IN else 0):
        yield _object(_BUILT_IN[supply.form], supply.name)


def _spread_out(
    piles: list[JsonObject], flats: list[JsonObject], components: list[Component]
) -> None:
    """The boards and sheets lie side by side, with the piles in rows in front of them.

    `components` are those that the `flats` were made from.
    """
    sizes = [
        [side / _MM_PER_UNIT for side in it.size] for it in components for _ in range(it.count)
    ]
    left = -sum(width + 1 for width, _ in sizes) / 2
    for flat, (width, _) in zip(flats, sizes, strict=True):
        flat["Transform"]["posX"] = round(left + width / 2, 2)
        left += width + 1
    near_edge = -max((depth for _, depth in sizes), default=0.0) / 2
    for number, pile in enumerate(piles):
        row, column = divmod(number, _PILES_IN_A_ROW)
        pile["Transform"]["posX"] = (column - _PILES_IN_A_ROW // 2) * _UNITS_BETWEEN_PILES
        pile["Transform"]["posZ"] = round(near_edge - (row + 1) * _UNITS_BETWEEN_PILES, 2)
