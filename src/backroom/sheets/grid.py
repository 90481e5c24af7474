"""Finds the header in a grid of cells, and the rows under it."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import islice

from backroom.core.content import Sheet, keyword
from backroom.core.errors import quote
from backroom.sheets.draft import DraftSheet, Fault

Grid = dict[int, list[str]]
"""The rows that are not blank, by their numbers in the file."""

FORMULA_LIKE = re.compile(r"'*[=+\-@]")
"""Such text is exported after an apostrophe, so that no spreadsheet runs it."""
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # byte-order mark, zero-width space, end of file
_MISREAD_MARK = "\ufeff".encode().decode("latin-1")
_UNDEFINED_BYTES = {0xF100 + byte: byte for byte in range(0x80, 0xA0)}
"""Where LibreOffice puts the bytes that Windows-1252 has no letter for."""
_ROWS_ABOVE_A_HEADER = 50
_ALIKE = 0.75
_MOST_GUESSES = 3


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def unscrambled(grid: Grid) -> Grid:
    """A spreadsheet that opens UTF-8 as Latin text shows the byte-order mark as three letters."""
    return reread_as_utf8(grid) if grid.get(1, [""])[0].startswith(_MISREAD_MARK) else grid


def reread_as_utf8(grid: Grid) -> Grid:
    """Turns "CafÃ©" back into "Café", and leaves alone a cell that was never UTF-8."""
    return {number: list(map(_as_utf8, cells)) for number, cells in grid.items()}


def _as_utf8(cell: str) -> str:
    try:
        latin = cell.translate(_UNDEFINED_BYTES)
        data = b"".join(each.encode("latin-1" if each <= "\xff" else "cp1252") for each in latin)
        return cell if cell.isascii() else tidy(data.decode())
    except UnicodeError:
        return cell


def header_score(cells: list[str], sheet: Sheet) -> int:
    """How many of the sheet's columns these cells name."""
    names = {keyword(cell) for cell in cells}
    return sum(column.name in names for column in sheet.essential_columns())


def header_row(grid: Grid, sheet: Sheet) -> tuple[int, int]:
    """The number of the row that is likeliest to be the header, and its `header_score`."""
    top = islice(grid, _ROWS_ABOVE_A_HEADER)
    scores = [(header_score(grid[number], sheet), -number) for number in top]
    score, number = max(scores, default=(0, 0))
    return -number, score


def rows_under_header(
    grid: Grid, sheet: Sheet, source: str, *, is_delimited: bool
) -> tuple[DraftSheet | None, list[Fault]]:
    """Titles above the header, and columns of notes, are passed over.

    In a file that `is_delimited`, a cell beyond the header means that a row has slipped.
    """
    header_number, score = header_row(grid, sheet)
    if score == 0:
        names = ", ".join(column.name for column in sheet.columns)
        return None, [Fault(f"No header row was found. It should name: {names}.", source)]
    header = [keyword(cell) for cell in grid[header_number]]
    width = max(place for place, name in enumerate(header) if name) + 1
    if problems := _problems_of_header(header, sheet):
        return None, [Fault(problem, source, sheet.name, header_number) for problem in problems]

    rows: dict[int, Mapping[str, object]] = {}
    faults: list[Fault] = []
    for number, cells in grid.items():
        if number <= header_number or header_score(cells, sheet) == score:
            continue
        beyond = [cell for cell in cells[width:] if cell.strip()]
        if beyond and is_delimited:
            problem = (
                f"{quote(beyond[0])} is beyond the last column. "
                "Give it a heading, or put text that holds a separator in quotation marks."
            )
            faults.append(Fault(problem, source, sheet.name, number))
        by_name = dict(zip(header, cells, strict=False))
        row = {column.name: _value_of(by_name.get(column.name, "")) for column in sheet.columns}
        if any(row[column.name] for column in sheet.columns if not column.is_picture):
            rows[number] = {name: cell for name, cell in row.items() if name in header}
    return DraftSheet(sheet, source, rows), faults


def _value_of(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text.startswith("'") and FORMULA_LIKE.match(text) else text


def _problems_of_header(header: list[str], sheet: Sheet) -> list[str]:
    """A column must be there once: a misspelt one must not pass for a column of notes."""
    known = [column.name for column in sheet.columns]
    others = [name for name in header if name and name not in known]
    problems = []
    for column in sheet.columns:
        name = column.name
        if header.count(name) > 1 and not column.is_picture:
            problems.append(f"The column {name!r} is there twice.")
        elif name not in header and column.other_names:
            alike = get_close_matches(name, others, n=1, cutoff=_ALIKE)
            for other in [it for it in others if it in column.other_names] or alike:
                problems.append(f"The column {name!r} is missing. Is {other!r} meant to be it?")
        elif name not in header and not column.added_later:
            likely = get_close_matches(name, others, n=1, cutoff=_ALIKE) or others[:_MOST_GUESSES]
            hint = f" Is {' or '.join(map(repr, likely))} meant to be it?" if likely else ""
            problems.append(f"The column {name!r} is missing.{hint}")
    return problems
