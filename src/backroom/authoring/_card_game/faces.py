"""How each card looks. The table, the workshop and the kit all draw from this."""

from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.layout import Layout
from backroom.authoring._secrets.bits import size_of
from backroom.authoring._sheets import Sheet
from backroom.core.content import IMAGE, Content, keyword
from backroom.core.data import JsonObject
from backroom.core.presentation import PictureIndex

NAMED_COLOURS = {
    "red": "#a32a22",
    "blue": "#24548f",
    "green": "#26683f",
    "purple": "#70408a",
    "orange": "#9a4c08",
    "teal": "#14666e",
    "pink": "#a3306a",
    "brown": "#6b4423",
    "yellow": "#7d6200",
    "grey": "#565d61",
    "black": "#23201a",
}
"""White can be read on each of them, and each on a card's cream. They begin as the seats' do."""
PALETTE = list(NAMED_COLOURS.values())
_COLOURS_OF_BACKS = ("#7a2a24", "#24445f", "#2f5233", "#4f3563", "#6b4a14", "#34383b")


def faces_in(layout: Layout, content: Content) -> JsonObject:
    pictures, cards = PictureIndex(content), layout.cards
    backs = {
        name: {
            "title": in_words(name),
            "colour": _COLOURS_OF_BACKS[place % len(_COLOURS_OF_BACKS)],
            "is_token": sheet._is_tokens,
        }
        for place, (name, sheet) in enumerate(layout.sheets.items())
    }
    sorts = list(dict.fromkeys(map(_sort_of, cards.by_face, cards.sheets)))
    faces = [
        _face(card, sheet, sorts)
        | {
            "image": pictures.id_of(getattr(card, IMAGE.name)),
            "count": size_of(copies) or count,
        }
        for card, sheet, count, copies in zip(
            cards.by_face, cards.sheets, cards.counts, layout.catalog.copies_of_face, strict=True
        )
    ]
    for name in layout.sheets:
        own = [face for face in faces if face["sheet"] == name]
        is_plain = _are_told_by_their_corners(own)
        for face in own:
            face["is_plain"] = is_plain
    return {"cards": faces, "backs": backs}


def _are_told_by_their_corners(faces: list[JsonObject]) -> bool:
    """As playing cards are. A number is more likely a cost, unless it is the name as well."""
    corners = {
        face["corner"]
        for face in faces
        if face["corner"] and not face["text"]
        if face["corner"] == face["name"] or not face["corner"].lstrip("-").isdecimal()
    }
    return len(corners) == len(faces)


def in_words(word: str) -> str:
    words = word.replace("_", " ")
    return words[:1].upper() + words[1:]


def _sort_of(card: Card, sheet: Sheet) -> tuple[str, str]:
    """Cards of one sort have one colour."""
    return card.sheet, _cell(card, sheet, sheet._colour)


def _cell(card: Card, sheet: Sheet, name: str) -> str:
    column = next((it for it in sheet._sheet.columns if it.name == name), None)
    if column is None:
        return ""
    value = str(getattr(card, name))
    return in_words(value) if column.choices else value


def _face(card: Card, sheet: Sheet, sorts: list[tuple[str, str]]) -> JsonObject:
    sort = _sort_of(card, sheet)
    named_colour = NAMED_COLOURS.get(keyword(sort[1]))
    others = [it for it in sheet._printed if it not in (sheet._corner, sheet._colour)]
    return {
        "name": card.name,
        "sheet": card.sheet,
        "is_token": sheet._is_tokens,
        "text": card.text,
        "corner": _cell(card, sheet, sheet._corner),
        "colour": named_colour or PALETTE[sorts.index(sort) % len(PALETTE)],
        "sort": sort[1] if sheet._colour in sheet._printed else "",
        "facts": [[in_words(it), _cell(card, sheet, it)] for it in others if getattr(card, it)],
    }
