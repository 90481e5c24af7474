"""Writes a game's content as CSV files or as a workbook. Text never becomes a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import count, zip_longest
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range_abs

from backroom.core.content import MOST_ROWS, Column, Content, Row, Sheet
from backroom.core.definition import GameDefinition
from backroom.sheets.grid import FORMULA_LIKE
from backroom.sheets.names import GUIDE_SHEET

Cells = Sequence[str | float | None]
_DECIMALS = 4
_TYPED_NUMBER = re.compile(r"[0-9]{1,9}")
_NARROWEST, _WIDEST = 11, 60
_LONGEST_LIST = 255
"""In characters. Excel takes no longer list of choices."""
_GUIDE_WIDTHS = (22, 16, 46, 70)
_ADVICE = (
    "Edit the sheets as you like. Add rows, a title or columns of notes, but keep every column. "
    "Delete a sheet to keep the game's own."
)


def _cell(column: Column, row: Row) -> str | int | None:
    """None for an optional cell that is empty or 0, which is left blank."""
    is_needed = column.required or column.if_empty
    return row.get(column.name) if row.get(column.name) or is_needed else None


def as_csv(sheet: Sheet, rows: list[Row]) -> bytes:
    """The sheet as UTF-8 with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(column.name for column in sheet.columns)
    for row in rows:
        cells = ["" if (it := _cell(column, row)) is None else str(it) for column in sheet.columns]
        writer.writerow(f"'{cell}" if FORMULA_LIKE.match(cell) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_workbook(definition: GameDefinition, content: Content) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bg_color": "#F3EAD3", "bottom": 1})
        long_lists: list[list[str]] = []
        for sheet in definition.sheets:
            _write_sheet(book, sheet, content, heading, long_lists)
        _write_guide(book, definition, heading)
        _write_long_lists(book.get_worksheet_by_name(GUIDE_SHEET), long_lists)
    return file.getvalue()


def plain_workbook(tabs: Mapping[str, Sequence[Cells]]) -> bytes:
    """For figures and words that are only to be read. Each tab's first row is its heading."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bg_color": "#F3EAD3", "bottom": 1})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        for title, rows in tabs.items():
            page = book.add_worksheet(title)
            page.freeze_panes(1, 0)
            for place, column in enumerate(zip_longest(*rows)):
                longest = max(len(cell) if isinstance(cell, str) else 0 for cell in column)
                page.set_column(place, place, min(_WIDEST, max(_NARROWEST, longest + 2)))
                for number, cell in enumerate(column):
                    style = wrapped if number else heading
                    if isinstance(cell, str):
                        text = cell.encode(errors="replace").decode()
                        page.write_string(number, place, text, style)
                    elif cell is not None:
                        page.write_number(number, place, round(cell, _DECIMALS), style)
    return file.getvalue()


def _write_sheet(
    book: Any, sheet: Sheet, content: Content, heading: Any, long_lists: list[list[str]]
) -> None:
    page, rows = book.add_worksheet(sheet.name), content.get(sheet.name, [])
    page.freeze_panes(1, 0)
    as_text = book.add_format({"num_format": "@"})  # so that 10-5 does not turn into a date
    for place, column in enumerate(sheet.columns):
        choices = column.choices_in(content)
        texts = [column.name, *choices, *(str(row.get(column.name, "")) for row in rows)]
        width = min(_WIDEST, max(_NARROWEST, max(map(len, texts)) + 2))
        page.set_column(place, place, width, None if column.high else as_text)
        page.write_string(0, place, column.name, heading)
        page.data_validation(1, place, MOST_ROWS, place, _validation(column, choices, long_lists))
        for number, row in enumerate(rows, start=1):
            value = _cell(column, row)
            if column.high and isinstance(value, str) and _TYPED_NUMBER.fullmatch(value):
                value = int(value)  # a cell of the workshop's grid, as it was typed
            if isinstance(value, int):
                page.write_number(number, place, value)
            elif value is not None:
                value = value.encode(errors="replace").decode()  # it may hold half a character
                looks_escaped = value.startswith("'") and FORMULA_LIKE.match(value)
                page.write_string(number, place, f"'{value}" if looks_escaped else value, as_text)


def _validation(
    column: Column, choices: list[str], long_lists: list[list[str]]
) -> dict[str, object]:
    """A list of another sheet's names refuses nothing, since the designer may add to that sheet."""
    hint = {"input_message": column.help}
    if choices:
        is_closed = not column.choices_from
        source = _list_source(choices, long_lists)
        return {"validate": "list", "source": source, "show_error": is_closed, **hint}
    if column.high:
        bounds = {"criteria": "between", "minimum": column.low, "maximum": column.high}
        return {"validate": "integer", **bounds, **hint}
    return {"validate": "any", **hint}


def _list_source(choices: list[str], long_lists: list[list[str]]) -> list[str] | str:
    """A list that is too long for a drop-down to hold gets a hidden column of the guide."""
    if len(",".join(choices)) <= _LONGEST_LIST:
        return choices
    place = len(_GUIDE_WIDTHS) + len(long_lists)
    long_lists.append(choices)
    return f"={GUIDE_SHEET}!{xl_range_abs(0, place, len(choices) - 1, place)}"


def _write_long_lists(guide: Any, long_lists: list[list[str]]) -> None:
    for place, choices in enumerate(long_lists, start=len(_GUIDE_WIDTHS)):
        guide.set_column(place, place, options={"hidden": True})
        for number, choice in enumerate(choices):
            guide.write_string(number, place, choice)


def allowed_in(column: Column) -> str:
    named = [f"a name from {column.choices_from}"] if column.choices_from else []
    kind = ", ".join([*column.choices, *named]) or (
        f"{column.low} to {column.high}" if column.high else "text"
    )
    empty = f"empty for {column.if_empty}" if column.if_empty else "empty"
    return kind if column.required else f"{kind}, or {empty}"


def _write_guide(book: Any, definition: GameDefinition, heading: Any) -> None:
    page = book.add_worksheet(GUIDE_SHEET)
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for place, width in enumerate(_GUIDE_WIDTHS):
        page.set_column(place, place, width, wrapped)
    numbers = count()

    def add_line(style: Any, *cells: str) -> None:
        number = next(numbers)
        for place, cell in enumerate(cells):
            page.write_string(number, place, cell, style)

    add_line(heading, definition.title)
    add_line(book.add_format(), _ADVICE)
    add_line(None)
    add_line(heading, "sheet", "column", "may hold", "meaning")
    for sheet in definition.sheets:
        add_line(wrapped, sheet.name, "", "", sheet.help)
        for column in sheet.columns:
            add_line(wrapped, "", column.name, allowed_in(column), column.help)
    if effects := definition.designer.effects():
        add_line(None)
        add_line(heading, "sheets", "effect", "columns (optional)", "what a card would say")
        for each in effects:
            add_line(wrapped, each.sheets, each.name, each.columns, each.example)
