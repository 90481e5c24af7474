"""What calamine does not tell of an xlsx or ods file, read from its XML.

Calamine gives an error, and a formula with no saved value, as an empty cell. It also makes room
for every cell up to the last, so a sheet's extent must be known before it is opened.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from backroom.core.errors import ContentError
from backroom.sheets.draft import NO_VALUE

MOST_CELLS = 2_000_000
"""From the first cell of a sheet to the last that is filled."""
_REFERENCE = re.compile(r"([A-Z]+)([0-9]+)")
_LETTERS = 26
_SOME_ERROR = "#N/A"
"""For an error that a file does not name."""

Attributes = dict[str, str]


@dataclass
class Markup:
    """Of one sheet, counting from 0. A merge is its first row, its column and its last row."""

    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        if self.height * self.width > MOST_CELLS:
            raise ContentError(
                f"A sheet may spread over at most {MOST_CELLS:,} cells, "
                f"and one reaches row {self.height:,} and column {self.width:,}."
            )


def _parse(
    archive: ZipFile,
    name: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] = lambda tag: None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Tags come without their prefixes."""

    def refuse(*_: object) -> None:
        raise expat.ExpatError("a document type")

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = text
    with archive.open(name) as member:
        parser.ParseFile(member)


def _place_of(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference)
    if found is None:
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * _LETTERS + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def markup_of_xlsx(archive: ZipFile) -> dict[str, Markup]:
    targets: dict[str, str] = {}
    paths: dict[str, str] = {}

    def note(tag: str, attributes: Attributes) -> None:
        if tag == "Relationship":
            targets[attributes["Id"]] = posixpath.join("/xl", attributes["Target"]).lstrip("/")
        elif tag == "sheet":
            link = next(value for name, value in attributes.items() if name.endswith(":id"))
            paths[attributes["name"]] = targets[link]

    _parse(archive, "xl/_rels/workbook.xml.rels", note)
    _parse(archive, "xl/workbook.xml", note)
    readers = {name: _XlsxSheet() for name in paths}
    for name, reader in readers.items():
        _parse(archive, paths[name], reader.start, reader.end, reader.text)
    return {name: reader.markup for name, reader in readers.items()}


class _XlsxSheet:
    def __init__(self) -> None:
        self.markup = Markup()
        self._row = self._column = -1
        self._kind = self._value = ""
        self._children: list[str] = []
        self._is_in_value = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "row":
            self._row = int(attributes["r"]) - 1 if "r" in attributes else self._row + 1
            self._column = -1
        elif tag == "c":
            following = (self._row, self._column + 1)
            self._row, self._column = _place_of(attributes["r"]) if "r" in attributes else following
            self._kind, self._value, self._children = attributes.get("t", ""), "", []
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.markup.merges.append((*_place_of(first), _place_of(last or first)[0]))
        else:
            self._children.append(tag)
        self._is_in_value = tag == "v"

    def text(self, text: str) -> None:
        if self._is_in_value:
            self._value += text

    def end(self, tag: str) -> None:
        self._is_in_value = False
        if tag != "c" or not self._children:
            return
        self.markup.reach(self._row, self._column)
        is_saved = (
            self._value or "is" in self._children or (self._kind == "str" and "v" in self._children)
        )
        if self._kind == "e":
            self.markup.unreadable[self._row, self._column] = (
                self._value if self._value.endswith("!") else _SOME_ERROR
            )
        elif "f" in self._children and not is_saved:
            self.markup.unreadable[self._row, self._column] = NO_VALUE


def markup_of_ods(archive: ZipFile) -> dict[str, Markup]:
    reader = _OdsSheets()
    _parse(archive, "content.xml", reader.start, reader.end)
    return reader.sheets


class _OdsSheets:
    def __init__(self) -> None:
        self.sheets: dict[str, Markup] = {}
        self._markup = Markup()
        self._row = self._column = 0
        self._rows_alike = self._columns_alike = 1
        self._has_text = self._is_bare_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self._markup = self.sheets[attributes["table:name"]] = Markup()
            self._row = 0
        elif tag == "table-row":
            self._rows_alike = int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._start_cell(attributes)
        elif tag == "p":
            self._has_text = True

    def _start_cell(self, attributes: Attributes) -> None:
        self._columns_alike = int(attributes.get("table:number-columns-repeated", 1))
        has_value = "office:value-type" in attributes
        self._has_text = False
        self._is_bare_formula = "table:formula" in attributes and not has_value
        if has_value or self._is_bare_formula:
            self._markup.reach(
                self._row + self._rows_alike - 1, self._column + self._columns_alike - 1
            )
        if attributes.get("calcext:value-type") == "error":
            self._mark(_SOME_ERROR)
        if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
            self._markup.merges.append((self._row, self._column, self._row + span - 1))

    def _mark(self, cell: str) -> None:
        self._markup.reach(self._row + self._rows_alike - 1, self._column + self._columns_alike - 1)
        for row in range(self._row, self._row + self._rows_alike):
            for column in range(self._column, self._column + self._columns_alike):
                self._markup.unreadable[row, column] = cell

    def end(self, tag: str) -> None:
        if tag == "table-row":
            self._row += self._rows_alike
        elif tag in ("table-cell", "covered-table-cell"):
            if self._is_bare_formula and not self._has_text:
                self._mark(NO_VALUE)
            self._column += self._columns_alike
