"""Reads a designer's folder, workbook or single sheet, and works out which sheet is which."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from backroom.core.content import Content, Sheet, keyword
from backroom.core.errors import ContentError, quote, unknown
from backroom.sheets.csv_file import grid_of_text
from backroom.sheets.draft import Draft, Fault
from backroom.sheets.grid import Grid, header_row, rows_under_header

LARGEST_FILE_MEGABYTES = 20
GUIDE_SHEET = "guide"
"""The sheet of an exported workbook that explains the others."""
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_LOCK_FILE_PREFIXES = (".", "~")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SHARE_OF_A_HEADER = 0.7


def read_content(path: Path, sheets: Sequence[Sheet]) -> Content:
    return read_path(path, sheets).content()


def read_path(path: Path, sheets: Sequence[Sheet]) -> Draft:
    """In a folder, a file of text must be named after its sheet."""
    if not sheets:
        raise ContentError("This game has no cards or other sheets.")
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
        names = ", ".join(f"{sheet.name}.csv" for sheet in sheets)
        raise ContentError(f"{folder} has no workbook, and none of these files: {names}.")
    return files


def _add_file(
    draft: Draft, name: str, data: bytes, sheets: Sequence[Sheet], *, is_alone: bool
) -> None:
    try:
        if len(data) > LARGEST_FILE_MEGABYTES * 1_000_000:
            raise ContentError(f"{name}: A file may be at most {LARGEST_FILE_MEGABYTES} MB.")
        if data.startswith(_WORKBOOK_MARKS):
            _add_workbook(draft, name, data, sheets)
            return
        sheet = _named(PurePath(name).stem, sheets)
        if sheet is None and not is_alone:
            raise ContentError(unknown("card file", name, [f"{each.name}.csv" for each in sheets]))
        grid, doubt = grid_of_text(data, name, [sheet] if sheet else sheets)
        if doubt:
            draft.warnings.append(Fault(doubt, name))
        _add_grid(draft, grid, sheet or _recognised(grid, sheets, name), name, is_delimited=True)
    except ContentError as fault:
        draft.faults.append(Fault(str(fault)))


def _add_workbook(draft: Draft, name: str, data: bytes, sheets: Sequence[Sheet]) -> None:
    from backroom.sheets.workbook import grids_of_workbook  # its libraries are slow to import

    grids = {
        tab: grid
        for tab, grid in grids_of_workbook(data, name).items()
        if keyword(tab) != GUIDE_SHEET and (grid or _named(tab, sheets))
    }
    found = {tab: _sheet_on(tab, grid, sheets) for tab, grid in grids.items()}
    if not any(found.values()):
        fitting = [tab for tab, grid in grids.items() if _likeliest(grid, sheets)]
        if len(fitting) == 1:
            [tab] = fitting
            found[tab] = _named(PurePath(name).stem, sheets) or _recognised(
                grids[tab], sheets, name
            )
        elif not fitting:
            raise ContentError(f"{name}: It has none of these sheets: {_names_of(sheets)}.")
    for tab, sheet in found.items():
        source = f"{name}, sheet {tab}"
        if sheet is not None:
            _add_grid(draft, grids[tab], sheet, source, is_delimited=False)
        elif alike := _likeliest(grids[tab], sheets):
            problem = f"Did you mean {alike.name!r}? Name it so, or move it to another workbook."
            draft.faults.append(Fault(problem, source))
        elif named := _named(tab, sheets):
            columns = ", ".join(column.name for column in named.essential_columns())
            problem = f"It is passed over as notes, since its header does not name: {columns}."
            draft.warnings.append(Fault(problem, source))
        else:
            draft.warnings.append(
                Fault(f"It is passed over, as it is none of: {_names_of(sheets)}.", source)
            )


def _add_grid(draft: Draft, grid: Grid, sheet: Sheet, source: str, *, is_delimited: bool) -> None:
    rows, faults = rows_under_header(grid, sheet, source, is_delimited=is_delimited)
    draft.faults += faults
    if sheet.name in draft.sheets:
        problem = f"{quote(draft.sheets[sheet.name].source)} already holds the {sheet.name} sheet."
        draft.faults.append(Fault(problem, source))
    elif rows is not None:
        draft.sheets[sheet.name] = rows


def _names_of(sheets: Sequence[Sheet]) -> str:
    return ", ".join(sheet.name for sheet in sheets)


def _sheet_on(tab: str, grid: Grid, sheets: Sequence[Sheet]) -> Sheet | None:
    """An older workbook may have a tab of notes under a name that a sheet has since taken."""
    sheet = _named(tab, sheets)
    if sheet is not None and sheet.added_later and grid:
        has_its_header = 2 * header_row(grid, sheet)[1] > len(sheet.essential_columns())
        return sheet if has_its_header else None
    return sheet


def _named(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if sheet.name == keyword(name)), None)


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
