"""Reads a designer's folder, workbook or single sheet, and works out which sheet is which."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from backroom.core.content import Content, Sheet, keyword
from backroom.core.errors import ContentError, quote
from backroom.sheets.csv_file import grid_of_text
from backroom.sheets.draft import Draft, Fault
from backroom.sheets.grid import Grid, header_row, rows_under_header
from backroom.sheets.names import (
    EXPORT_FROM_NUMBERS,
    has_a_remark,
    is_no_sheet,
    named,
    named_among_more,
    named_nearly,
)
from backroom.sheets.stray_rows import without_stray_rows

if TYPE_CHECKING:
    from backroom.sheets.workbook import Tab

LARGEST_FILE_MEGABYTES = 20
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_NUMBERS = ".numbers"
_MOST_ROWS_NAMED = 12
_LOCK_FILE_PREFIXES = (".", "~")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SHARE_OF_A_HEADER = 0.7


def read_content(path: Path, sheets: Sequence[Sheet]) -> Content:
    content = read_path(path, sheets).content()
    empty = [it.name for it in sheets if it.is_for_show and content.get(it.name) == []]
    return {name: rows for name, rows in content.items() if name not in empty}


def read_path(path: Path, sheets: Sequence[Sheet]) -> Draft:
    """In a folder, a file of text must be named after its sheet."""
    if not sheets:
        raise ContentError("This game has no cards or other sheets.")
    if path.suffix.lower() == _NUMBERS:  # which may be a folder
        raise ContentError(f"{path.name}: {EXPORT_FROM_NUMBERS}")
    draft = Draft()
    try:
        is_folder = path.is_dir()
        for file in _files_in(path, sheets) if is_folder else [path]:
            with file.open("rb") as opened:
                data = opened.read(LARGEST_FILE_MEGABYTES * 1_000_000 + 1)
            _add_file(draft, file.name, data, sheets, is_alone=not is_folder)
    except OSError as fault:
        raise ContentError(f"Cannot read {fault.filename or path}: {fault.strerror}.") from None
    return draft


def read_file(name: str, data: bytes, sheets: Sequence[Sheet]) -> Draft:
    draft = Draft()
    _add_file(draft, name, data, sheets, is_alone=True)
    return draft


def _files_in(folder: Path, sheets: Sequence[Sheet]) -> list[Path]:
    """The folder's sheets and workbooks, apart from hidden files and editors' lock files."""
    files = [
        file
        for file in sorted(folder.iterdir())
        if file.suffix.lower() in SUFFIXES and not file.name.startswith(_LOCK_FILE_PREFIXES)
    ]
    if not files:
        for file in folder.glob(f"*{_NUMBERS}"):
            raise ContentError(f"{file.name}: {EXPORT_FROM_NUMBERS}")
        names = ", ".join(f"{sheet.name}.csv" for sheet in sheets)
        raise ContentError(f"{folder} has no workbook, and none of these files: {names}.")
    return files


def _add_file(
    draft: Draft, name: str, data: bytes, sheets: Sequence[Sheet], *, is_alone: bool
) -> None:
    try:
        if len(data) > LARGEST_FILE_MEGABYTES * 1_000_000:
            raise ContentError(f"{name}: A file may be at most {LARGEST_FILE_MEGABYTES} MB.")
        if PurePath(name).suffix.lower() == _NUMBERS:
            raise ContentError(f"{name}: {EXPORT_FROM_NUMBERS}")
        if data.startswith(_WORKBOOK_MARKS):
            _add_workbook(draft, name, data, sheets)
        else:
            _add_text(draft, name, data, sheets, is_alone=is_alone)
    except ContentError as fault:
        draft.faults.append(Fault(str(fault)))


def _add_text(
    draft: Draft, name: str, data: bytes, sheets: Sequence[Sheet], *, is_alone: bool
) -> None:
    stem = PurePath(name).stem
    sheet = named(stem, sheets)
    if not is_alone and not named_among_more(stem, sheets) and is_no_sheet(stem):
        return
    grid, doubt = grid_of_text(data, name, [sheet] if sheet else sheets)
    sheet = sheet or _with_its_header(named_among_more(stem, sheets), grid)
    if sheet is None and not is_alone:
        alike = named_nearly(stem, sheets) or _likeliest(grid, sheets)
        advice = f"Did you mean '{alike.name}.csv'?" if alike else "Move it out of the folder."
        raise ContentError(f"{name}: It is none of the sheets: {_names_of(sheets)}. {advice}")
    if sheet is not None and has_a_remark(stem, sheet):
        draft.warnings.append(_read_despite_its_name(sheet, name))
    if doubt:
        draft.warnings.append(Fault(doubt, name))
    _add_grid(draft, grid, sheet or _recognised(grid, sheets, name), name, is_delimited=True)


def _add_workbook(draft: Draft, name: str, data: bytes, sheets: Sequence[Sheet]) -> None:
    from backroom.sheets.workbook import tabs_of_workbook  # its libraries are slow to import

    tabs = {
        title: tab
        for title, tab in tabs_of_workbook(data, name).items()
        if named_among_more(title, sheets) or not is_no_sheet(title)
        if tab.grid or named(title, sheets)
    }
    for title, sheet in _sheets_on(tabs, name, sheets).items():
        tab, source = tabs[title], f"{name}, sheet {title}"
        if sheet is not None:
            _add_grid(draft, tab.grid, sheet, source, is_delimited=False)
            draft.warnings += [Fault(it, source, sheet.name) for it in _hidden_parts(tab, sheet)]
            draft.warnings += [_read_despite_its_name(sheet, source)] * has_a_remark(title, sheet)
        elif not tab.is_hidden and (alike := _likeliest(tab.grid, sheets)):
            problem = f"Did you mean {alike.name!r}? Name it so, or move it to another workbook."
            draft.faults.append(Fault(problem, source))
        else:
            draft.warnings.append(Fault(_why_passed_over(title, tab, sheets), source))


def _sheets_on(
    tabs: "dict[str, Tab]", name: str, sheets: Sequence[Sheet]
) -> dict[str, Sheet | None]:
    """If no tab is named after a sheet, the only one that has a sheet's header is taken."""
    found = {title: _sheet_on(title, tab, sheets) for title, tab in tabs.items()}
    if not any(found.values()):
        fitting = [it for it in tabs if _likeliest(tabs[it].grid, sheets)]
        fitting = [it for it in fitting if not tabs[it].is_hidden] or fitting
        if not fitting:
            raise ContentError(f"{name}: It has none of these sheets: {_names_of(sheets)}.")
        if len(fitting) == 1 or tabs[fitting[0]].is_hidden:
            title, by_name = fitting[0], named(PurePath(name).stem, sheets)
            found[title] = by_name or _recognised(tabs[title].grid, sheets, name)
    return found


def _sheet_on(title: str, tab: "Tab", sheets: Sequence[Sheet]) -> Sheet | None:
    """An older workbook may have a tab of notes under a name that a sheet has since taken."""
    sheet = named(title, sheets)
    if sheet is None and not tab.is_hidden:
        return _with_its_header(named_among_more(title, sheets), tab.grid)
    return _with_its_header(sheet, tab.grid) if sheet and sheet.added_later and tab.grid else sheet


def _with_its_header(sheet: Sheet | None, grid: Grid) -> Sheet | None:
    if sheet is None or 2 * header_row(grid, sheet)[1] <= len(sheet.essential_columns()):
        return None
    return sheet


def _why_passed_over(title: str, tab: "Tab", sheets: Sequence[Sheet]) -> str:
    if tab.is_hidden:
        return "This tab is hidden, and is passed over."
    if sheet := named(title, sheets):
        columns = ", ".join(column.name for column in sheet.essential_columns())
        return f"It is passed over as notes, since its header does not name: {columns}."
    return f"It is passed over, as it is none of: {_names_of(sheets)}."


def _read_despite_its_name(sheet: Sheet, source: str) -> Fault:
    advice = "If it is an old copy, take it out."
    return Fault(f"It is read as the {sheet.name} sheet. {advice}", source, sheet.name)


def _hidden_parts(tab: "Tab", sheet: Sheet) -> list[str]:
    header = tab.grid.get(header_row(tab.grid, sheet)[0], [])
    hidden = [keyword(header[place]) for place in tab.hidden_columns if place < len(header)]
    columns = [column.name for column in sheet.columns if column.name in hidden]
    rows = [str(number) for number in tab.hidden_rows]
    rows[_MOST_ROWS_NAMED:] = ["and more"] * (len(rows) > _MOST_ROWS_NAMED)
    used = "hidden, but read all the same"
    return [
        *[f"This tab is {used}."] * tab.is_hidden,
        *[f"These rows are {used}: {', '.join(rows)}."] * bool(rows),
        *[f"These columns are {used}: {', '.join(columns)}."] * bool(columns),
    ]


def _add_grid(draft: Draft, grid: Grid, sheet: Sheet, source: str, *, is_delimited: bool) -> None:
    rows, faults = rows_under_header(grid, sheet, source, is_delimited=is_delimited)
    draft.faults += faults
    if sheet.name in draft.sheets:
        problem = f"{quote(draft.sheets[sheet.name].source)} already holds the {sheet.name} sheet."
        draft.faults.append(Fault(f"{problem} Keep only one of the two.", source))
    elif rows is not None:
        draft.sheets[sheet.name], warnings = without_stray_rows(rows)
        draft.warnings += warnings


def _names_of(sheets: Sequence[Sheet]) -> str:
    return ", ".join(sheet.name for sheet in sheets)


def _likeliest(grid: Grid, sheets: Sequence[Sheet]) -> Sheet | None:
    """The sheet with the most of its columns in the grid, and the fewest missing."""

    def fit(sheet: Sheet) -> int:
        return 2 * header_row(grid, sheet)[1] - len(sheet.essential_columns())

    best = max(sheets, key=fit)
    enough = _SHARE_OF_A_HEADER * len(best.essential_columns())
    return best if header_row(grid, best)[1] >= enough else None


def _recognised(grid: Grid, sheets: Sequence[Sheet], name: str) -> Sheet:
    sheet = _likeliest(grid, sheets)
    if sheet is None:
        raise ContentError(
            f"{name}: Neither its name nor its header is that of a sheet: {_names_of(sheets)}. "
            "Start from an exported one, and keep all its columns."
        )
    return sheet
