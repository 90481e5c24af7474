"""Finds the header in a grid of cells, and the rows under it."""

from collections.abc import Mapping
from difflib import get_close_matches

from backroom.core.content import Sheet, keyword, raise_faults
from backroom.core.errors import ContentError, quote

Grid = dict[int, list[str]]
"""The rows that are not blank, by their numbers in the file."""


def header_score(cells: list[str], sheet: Sheet) -> int:
    """How many of the sheet's columns these cells name."""
    names = {keyword(cell) for cell in cells}
    return sum(column.name in names for column in sheet.columns)


def rows_under_header(grid: Grid, sheet: Sheet, source: str) -> dict[int, Mapping[str, object]]:
    """Cells by column name. Titles above the header, and columns of notes, are passed over."""
    header_number = max(grid, key=lambda number: header_score(grid[number], sheet), default=0)
    if not grid or header_score(grid[header_number], sheet) == 0:
        names = ", ".join(column.name for column in sheet.columns)
        raise ContentError(f"{source}: No header row was found. It should name: {names}.")
    header = [keyword(cell) for cell in grid[header_number]]
    _check_header(header, sheet, f"{source}, row {header_number}")

    rows: dict[int, Mapping[str, object]] = {}
    faults: list[str] = []
    for number, cells in grid.items():
        is_repeated_header = [keyword(cell) for cell in cells] == header
        if number <= header_number or is_repeated_header:
            continue
        beyond = [cell for cell in cells[len(header) :] if cell.strip()]
        if beyond:
            faults.append(
                f"{source}, row {number}: {quote(beyond[0])} is beyond the last column. "
                "Put text that holds a separator in quotation marks."
            )
        row = dict(zip(header, cells, strict=False))
        if any(row.get(column.name, "").strip() for column in sheet.columns):
            rows[number] = row
    raise_faults(faults)
    return rows


def _check_header(header: list[str], sheet: Sheet, place: str) -> None:
    """Every column must be there once: a misspelt one must not pass for a column of notes."""
    known = [column.name for column in sheet.columns]
    others = [name for name in header if name not in known]
    faults = []
    for name in known:
        if header.count(name) > 1:
            faults.append(f"{place}: The column {name!r} is there twice.")
        elif name not in header:
            close = get_close_matches(name, others, n=1)
            hint = f" Is {close[0]!r} meant to be it?" if close else ""
            faults.append(f"{place}: The column {name!r} is missing.{hint}")
    raise_faults(faults)
