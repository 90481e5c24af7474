"""Reads the sheets of an xlsx, ods or xls workbook as grids."""

import datetime
import io
from collections.abc import Sequence
from typing import NamedTuple
from zipfile import ZipFile

import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from backroom.core.errors import ContentError
from backroom.sheets.draft import A_DATE
from backroom.sheets.grid import Grid, tidy, unscrambled
from backroom.sheets.markup import Markup, markup_of_ods, markup_of_xlsx
from backroom.sheets.names import EXPORT_FROM_NUMBERS

LARGEST_UNPACKED_MEGABYTES = 100
_ENDINGS_INSIDE_NUMBERS = (".iwa", "Index.zip")
_ZIP_MARK = b"PK\x03\x04"
_TIMES = (datetime.date, datetime.time, datetime.timedelta)
_DIGITS_SHOWN = 14
"""So that a formula's 2.9999999999999996 is the 3 that the spreadsheet shows."""


class Tab(NamedTuple):
    """Its hidden rows count from 1 and its hidden columns from 0. All of them hold something."""

    grid: Grid
    is_hidden: bool
    hidden_rows: list[int]
    hidden_columns: list[int]

    @classmethod
    def of(cls, grid: Grid, is_hidden: bool, markup: Markup) -> "Tab":
        width = max(map(len, grid.values()), default=0)
        rows = _within(markup.hidden_rows, max(grid, default=0))
        columns = _within(markup.hidden_columns, width)
        return cls(grid, is_hidden, [row + 1 for row in rows if row + 1 in grid], columns)


def _within(spans: list[range], end: int) -> list[int]:
    """A span may run to the end of the largest sheet that there can be."""
    return [place for span in spans for place in range(span.start, min(span.stop, end))]


def tabs_of_workbook(data: bytes, source: str) -> dict[str, Tab]:
    try:
        return _read_zipped(data) if data.startswith(_ZIP_MARK) else _read_xls(data)
    except ContentError as fault:
        raise ContentError(f"{source}: {fault}") from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # each library fails in many ways, and a panic in Rust is no `Exception`
        raise ContentError(
            f"{source}: This is damaged, locked by a password, or not a workbook. "
            "Save it again as .xlsx, .ods or CSV."
        ) from None


def _read_zipped(data: bytes) -> dict[str, Tab]:
    with ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(each.file_size for each in archive.infolist())
        if unpacked > LARGEST_UNPACKED_MEGABYTES * 1_000_000:
            raise ContentError(f"A workbook may unpack to at most {LARGEST_UNPACKED_MEGABYTES} MB.")
        if any(name.endswith(_ENDINGS_INSIDE_NUMBERS) for name in archive.namelist()):
            raise ContentError(EXPORT_FROM_NUMBERS)
        is_ods = "content.xml" in archive.namelist()
        markups = markup_of_ods(archive) if is_ods else markup_of_xlsx(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    hidden = [it.name for it in book.sheets_metadata if it.visible != SheetVisibleEnum.Visible]
    tabs = {}
    for name, markup in markups.items():
        grid = _grid_of_sheet(book.get_sheet_by_name(name), markup) if markup.height else {}
        tabs[name] = Tab.of(grid, name in hidden, markup)
    return tabs


def _grid_of_sheet(sheet: CalamineSheet, markup: Markup) -> Grid:
    markup.merges += [(*first, last[0]) for first, last in sheet.merged_cell_ranges or ()]
    return _grid(sheet.to_python(skip_empty_area=False), markup)


def _read_xls(data: bytes) -> dict[str, Tab]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    tabs = {}
    for sheet in book.sheets():
        merges = [(top, left, below - 1) for top, below, left, _ in sheet.merged_cells]
        rows = [list(map(_xls_value, sheet.row(number))) for number in range(sheet.nrows)]
        markup = Markup(
            merges=merges,
            hidden_rows=[range(at, at + 1) for at, it in sheet.rowinfo_map.items() if it.hidden],
            hidden_columns=[range(at, at + 1) for at, it in sheet.colinfo_map.items() if it.hidden],
        )
        tabs[sheet.name] = Tab.of(_grid(rows, markup), sheet.visibility != 0, markup)
    return tabs


def _xls_value(cell: xlrd.sheet.Cell) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#N/A")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return A_DATE
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _text_of(value: object) -> str:
    if isinstance(value, _TIMES):
        return A_DATE
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.{_DIGITS_SHOWN}g}" if isinstance(value, float) else tidy(str(value))


def _grid(rows: Sequence[Sequence[object]], markup: Markup) -> Grid:
    """A cell that is merged down over several rows holds for each that is not blank."""
    grid = {
        number: [_text_of(value) for value in row]
        for number, row in enumerate(rows, start=1)
        if any(value != "" for value in row)
    }

    def put(number: int, column: int, text: str) -> None:
        cells = grid.setdefault(number, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    for (row, column), cell in markup.unreadable.items():
        put(row + 1, column, cell)
    for top, column, bottom in markup.merges:
        first = grid.get(top + 1, [])
        for number in range(top + 2, min(bottom + 1, len(rows)) + 1):
            if number in grid and column < len(first):
                put(number, column, first[column])
    return unscrambled(dict(sorted(grid.items())))
