"""Reads one CSV file, however a spreadsheet or a person saved it."""

import codecs
import csv
import io
import re
import unicodedata
from pathlib import Path

from backroom.core.content import Row, Sheet
from backroom.core.errors import ContentError
from backroom.sheets.grid import Grid, header_score, rows_under_header

LARGEST_FILE_MEGABYTES = 20
_SEPARATORS = ",;\t|"
_ENCODINGS_BY_MARK = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # byte-order mark, zero-width space, end of file
_SAMPLE_CHARACTERS = 20_000


def read_csv_file(file: Path, sheet: Sheet) -> list[Row]:
    text = _decode(_read_bytes(file), file.name)
    separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate, sheet))
    grid = _split(text, separator, file.name)
    return sheet.check(rows_under_header(grid, sheet, file.name), file.name)


def _read_bytes(file: Path) -> bytes:
    try:
        if file.stat().st_size > LARGEST_FILE_MEGABYTES * 1_000_000:
            raise ContentError(f"{file.name}: A file may be at most {LARGEST_FILE_MEGABYTES} MB.")
        return file.read_bytes()
    except OSError as fault:
        raise ContentError(f"Cannot read {file}: {fault.strerror}.") from None


def _decode(data: bytes, source: str) -> str:
    """Unicode in any usual form, or else what Excel saves in western Europe and the Americas."""
    marked = [encoding for mark, encoding in _ENCODINGS_BY_MARK if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    raise ContentError(f"{source}: This is not text that can be read. Save it as CSV in UTF-8.")


def _fit(text: str, separator: str, sheet: Sheet) -> int:
    """How many of the sheet's columns this separator uncovers in one line near the top."""
    lines = text[:_SAMPLE_CHARACTERS].replace('"', "").splitlines()
    return max((header_score(line.split(separator), sheet) for line in lines), default=0)


def _split(text: str, separator: str, source: str) -> Grid:
    # A space after a closing quote is harmless, but a strict reader would refuse it.
    tidy = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    lines = io.StringIO(tidy, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    grid: Grid = {}
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(cell.strip() for cell in cells):
                grid[number] = cells
    except csv.Error:
        raise ContentError(
            f"{source}, row {number + 1}: A quotation mark is out of place, or is never closed."
        ) from None
    return grid
