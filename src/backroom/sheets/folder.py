"""Reads a folder that holds a CSV file for some or all of a game's sheets."""

from collections.abc import Sequence
from pathlib import Path

from backroom.core.content import Content, Sheet, keyword, raise_faults
from backroom.core.errors import ContentError, unknown
from backroom.sheets.csv_file import read_csv_file

_LOCK_FILE_PREFIXES = (".", "~")


def csv_files(folder: Path) -> list[Path]:
    """The folder's CSV files, without those that editors and file managers leave beside them."""
    try:
        if not folder.is_dir():
            raise ContentError(f"{folder} is not a folder. Give a folder of CSV files.")
        files = sorted(folder.iterdir())
    except OSError as fault:
        raise ContentError(f"Cannot read {folder}: {fault.strerror}.") from None
    return [
        file
        for file in files
        if file.suffix.lower() == ".csv" and not file.name.startswith(_LOCK_FILE_PREFIXES)
    ]


def read_folder(folder: Path, sheets: Sequence[Sheet]) -> Content:
    """The sheets that the folder has. The error lists the faults of all its files."""
    by_file_name = {f"{sheet.name}.csv": sheet for sheet in sheets}
    files = csv_files(folder)
    if not files:
        raise ContentError(f"{folder} has none of these files: {', '.join(by_file_name)}.")
    content: Content = {}
    faults: list[str] = []
    for file in files:
        sheet = by_file_name.get(keyword(file.name))
        if sheet is None:
            faults.append(unknown("card file", file.name, by_file_name))
        elif sheet.name in content:
            faults.append(f"{file.name}: Another file already holds the {sheet.name} sheet.")
        else:
            try:
                content[sheet.name] = read_csv_file(file, sheet)
            except ContentError as fault:
                faults.append(str(fault))
    raise_faults(faults)
    return content
