"""Reads CSV or TSV as a grid, however a spreadsheet or a person saved it."""

import csv
import io
import logging
import re
from codecs import BOM_UTF8
from collections.abc import Sequence

from backroom.core.content import Sheet
from backroom.core.errors import ContentError, quote
from backroom.sheets.grid import Grid, header_score, reread_as_utf8, tidy, unscrambled

_SEPARATORS = ",;\t|"
_LEGACY = "windows-1252"
"""What Excel saves in western Europe and the Americas."""
_ACCEPTED = ("utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be", _LEGACY)
_SAMPLE_CHARACTERS = 20_000
_MOST_LINES = 20_000

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we report a file that it cannot decode


def grid_of_text(data: bytes, source: str, sheets: Sequence[Sheet]) -> tuple[Grid, str]:
    """The grid, and any warning. The separator is the one that reveals a sheet's header."""
    from bs4 import UnicodeDammit  # it is slow to import, and many commands read no file

    decoded = UnicodeDammit(data, user_encodings=["utf-8", _LEGACY])  # a byte-order mark wins
    text, encoding = tidy(decoded.unicode_markup or ""), decoded.original_encoding
    fits = {each: max(_fit(text, each, sheet) for sheet in sheets) for each in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    # One stray NUL under a header is its cell's fault. A run of them may have wiped out rows.
    is_binary = "\0\0" in text or ("\0" in text and not fits[separator])
    if encoding not in _ACCEPTED or is_binary or (text and decoded.contains_replacement_characters):
        raise ContentError(f"{source}: This is not text that can be read. Save it as CSV in UTF-8.")
    grid = _split(text, separator, source)
    if encoding != _LEGACY:
        return unscrambled(grid), ""
    # A file that was begun in UTF-8 may have had rows added in the older encoding.
    return reread_as_utf8(grid) if data.startswith(BOM_UTF8) else unscrambled(grid), _doubt(text)


def _doubt(text: str) -> str:
    """A file does not say which older encoding it has, so the designer should check a word."""
    word = next(it for it in re.findall(r"[^\s,;]+", text, re.ASCII) if not it.isascii())
    return f"It is read as Windows-1252. If {quote(word)} is wrong, save it as UTF-8."


def _fit(text: str, separator: str, sheet: Sheet) -> int:
    """How many of the sheet's columns this separator uncovers in one line near the top."""
    lines = text[:_SAMPLE_CHARACTERS].replace('"', "").splitlines()
    return max((header_score(line.split(separator), sheet) for line in lines), default=0)


def _split(text: str, separator: str, source: str) -> Grid:
    try:
        return _split_strictly(text, separator, source)
    except ContentError:  # perhaps only for a space after a closing quote, which is harmless
        mended = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
        return _split_strictly(mended, separator, source)


def _split_strictly(text: str, separator: str, source: str) -> Grid:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    grid: Grid = {}
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                grid[number] = cells
            if len(grid) > _MOST_LINES:
                break  # far too many rows, as the reader of the grid will say
    except csv.Error:
        raise ContentError(
            f"{source}, row {number + 1}: A quotation mark is out of place, or is never closed."
        ) from None
    return grid
