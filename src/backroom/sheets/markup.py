"""What calamine does not tell of an xlsx or ods file, read from its XML.

Calamine gives an error, and a formula with no saved value, as an empty cell, and knows no merged
cells in ods. It also makes room for every cell up to the last, so a sheet's extent must be known
before it is opened. openpyxl is no help: it cannot open Strict xlsx, or a file with an odd style.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from xlsxwriter.utility import xl_cell_to_rowcol

from backroom.core.errors import ContentError
from backroom.sheets.draft import NO_VALUE

MOST_CELLS = 2_000_000
"""From the first cell of a sheet to the last that is filled."""
_MOST_ELEMENTS_IN_MEMORY = 1_000_000
_SOME_ERROR = "#N/A"
"""For an error that a file does not name."""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Markup:
    """One sheet, counting from 0. A merge is its first row, its column and its last row."""

    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    height: int = 0
    width: int = 0

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        if self.height * self.width > MOST_CELLS:
            raise ContentError(
                f"A sheet may spread over at most {MOST_CELLS:,} cells, "
                f"and one reaches row {self.height:,} and column {self.width:,}."
            )


def _elements(archive: ZipFile, name: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, whole, and then dropped. Tags lose their namespaces."""
    ancestors: list[Element] = []
    held = 0
    with archive.open(name) as member:
        for event, element in iterparse(member, ("start", "end"), forbid_dtd=True):
            if event == "start":
                ancestors.append(element)
                if (held := held + 1) > _MOST_ELEMENTS_IN_MEMORY:
                    raise ValueError("no spreadsheet writes so much in one row")
                continue
            ancestors.pop().tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element
                del ancestors[-1][:]
                held = 0


def markup_of_xlsx(archive: ZipFile) -> dict[str, Markup]:
    paths = {
        link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]).lstrip("/")
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    markups = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        markups[sheet.attrib["name"]] = _xlsx_sheet(_elements(archive, paths[link], "col", "row"))
    return markups


def _xlsx_sheet(rows: Iterator[Element]) -> Markup:
    """A row or a cell that does not give its place follows the one before it."""
    markup, row = Markup(), -1
    for cells in rows:
        is_hidden = cells.get("hidden") in ("1", "true")
        if cells.tag == "col":
            columns = range(int(cells.attrib["min"]) - 1, int(cells.attrib["max"]))
            markup.hidden_columns += [columns] * is_hidden
            continue
        row, column = int(cells.attrib["r"]) - 1 if "r" in cells.attrib else row + 1, -1
        markup.hidden_rows += [range(row, row + 1)] * (is_hidden and len(cells) > 0)
        for cell in cells.iterfind("c"):
            place = cell.get("r")
            row, column = xl_cell_to_rowcol(place) if place else (row, column + 1)
            if len(cell):
                markup.reach(row, column)
                if fault := _xlsx_fault(cell):
                    markup.unreadable[row, column] = fault
    return markup


def _xlsx_fault(cell: Element) -> str | None:
    kind, value, parts = cell.get("t"), cell.findtext("v", ""), {part.tag for part in cell}
    if kind == "e":
        return value if value.endswith("!") else _SOME_ERROR
    is_saved = value or "is" in parts or (kind == "str" and "v" in parts)
    return NO_VALUE if "f" in parts and not is_saved else None


def markup_of_ods(archive: ZipFile) -> dict[str, Markup]:
    """One element may stand for several rows, or cells, that are alike."""
    markups, markup, rows, described = {}, Markup(), range(0), range(0)
    for element in _elements(archive, "content.xml", "table", "table-column", "table-row"):
        is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if element.tag == "table-column":
            described = _span(described.stop, element, "columns-repeated")
            markup.hidden_columns += [described] * is_hidden
            continue
        if element.tag == "table":  # it ends after its rows
            markups[element.attrib[f"{_TABLE}name"]] = markup
            markup, rows, described = Markup(), range(0), range(0)
            continue
        rows, columns = _span(rows.stop, element, "rows-repeated"), range(0)
        markup.hidden_rows += [rows] * is_hidden
        for cell in element:
            columns = _span(columns.stop, cell, "columns-repeated")
            _add_ods_cell(markup, cell, rows, columns)
    return markups


def _span(first: int, element: Element, count: str) -> range:
    return range(first, first + int(element.get(f"{_TABLE}number-{count}", 1)))


def _add_ods_cell(markup: Markup, cell: Element, rows: range, columns: range) -> None:
    has_value = f"{_OFFICE}value-type" in cell.attrib
    is_bare_formula = f"{_TABLE}formula" in cell.attrib and not has_value
    fault = _SOME_ERROR if cell.get(f"{_CALC}value-type") == "error" else None
    if is_bare_formula and cell.find(".//p") is None:
        fault = NO_VALUE
    if has_value or is_bare_formula or fault:
        markup.reach(rows.stop - 1, columns.stop - 1)
    if fault:
        markup.unreadable |= dict.fromkeys(product(rows, columns), fault)
    if len(merged := _span(rows.start, cell, "rows-spanned")) > 1:
        markup.merges.append((rows.start, columns.start, merged[-1]))
