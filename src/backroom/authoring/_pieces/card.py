"""A game's cards, made from the rows of its sheets."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from backroom.authoring._sheets import COUNT, NAME, TEXT, Sheet
from backroom.core.chance import code_of
from backroom.core.content import IMAGE, Content, Row, fault_at, raise_faults
from backroom.core.errors import quote, unknown


class Card(str):
    """It is its name, as text. Each of its sheet's columns is an attribute, as in `card.cost`."""

    name: str
    text: str
    sheet: str
    _face: int

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card never changes. Keep what does in a Track or a Marker")


class Cards:
    """By face, which is a card's place among the rows of all the sheets."""

    def __init__(self, sheets: Sequence[Sheet], content: Content) -> None:
        raise_faults(list(_names_used_twice(sheets, content)))
        rows = [(sheet, row) for sheet in sheets for row in content[sheet._sheet.name]]
        self.by_face = tuple(_card(sheet, row, face) for face, (sheet, row) in enumerate(rows))
        self.sheets = [sheet for sheet, _ in rows]
        self.backs = [sheets.index(sheet) for sheet in self.sheets]
        self.counts = [int(row.get(COUNT.name, 1)) for _, row in rows]
        self._by_name = {card.name: card for card in self.by_face}

    def named(self, name: str) -> Card:
        if not isinstance(name, str):
            raise ValueError(f"a card or its name is needed, not {quote(name)}")
        if name not in self._by_name:
            raise ValueError(unknown("card", name, self._by_name))
        return self._by_name[name]


def _card(sheet: Sheet, row: Row, face: int) -> Card:
    card = Card(row[NAME.name])
    columns = {COUNT.name: 1, TEXT.name: "", IMAGE.name: ""} | row
    text = str(columns[TEXT.name])
    for column, value in columns.items():
        if column != TEXT.name:
            text = text.replace(f"{{{column}}}", str(value))
    vars(card).update(columns, text=text, sheet=sheet._sheet.name, _face=face)
    return card


def _names_used_twice(sheets: Sequence[Sheet], content: Content) -> Iterator[str]:
    """A record knows a card by the code of its name."""
    first_uses: dict[int, str] = {}
    for sheet in [each._sheet.name for each in sheets]:
        for place, row in enumerate(content[sheet]):
            name = str(row[NAME.name])
            if code_of(name) in first_uses:
                problem = (
                    f"There is already a card named {quote(first_uses[code_of(name)])}. "
                    "For several copies, use the count column."
                )
                yield fault_at(sheet, place, NAME.name, problem)
            first_uses[code_of(name)] = name
