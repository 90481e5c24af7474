"""Reads CSV or TSV as a grid, however a spreadsheet or a person saved it."""

import codecs
import csv
import io
import re
from collections.abc import Sequence

from backroom.core.content import Sheet
from backroom.core.errors import ContentError, quote
from backroom.sheets.grid import Grid, header_score, tidy, unscrambled

_SEPARATORS = ",;\t|"
_ENCODINGS_BY_MARK = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_CHARACTERS = 20_000
_MOST_LINES = 20_000


def grid_of_text(data: bytes, source: str, sheets: Sequence[Sheet]) -> Grid:
    """The separator is the one that uncovers the header of one of these sheets."""
    text = _decode(data, source)
    separator = max(_SEPARATORS, key=lambda each: max(_fit(text, each, sheet) for sheet in sheets))
    return unscrambled(_split(text, separator, source))


def _decode(data: bytes, source: str) -> str:
    """Unicode in any usual form, or else what Excel saves in western Europe and the Americas."""
    marked = [encoding for mark, encoding in _ENCODINGS_BY_MARK if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text)
    raise ContentError(f"{source}: This is not text that can be read. Save it as CSV in UTF-8.")


def _fit(text: str, separator: str, sheet: Sheet) -> int:
    """How many of the sheet's columns this separator uncovers in one line near the top."""
    lines = text[:_SAMPLE_CHARACTERS].replace('"', "").splitlines()
    return max((header_score(line.split(separator), sheet) for line in lines), default=0)


def doubt_about_encoding(data: bytes) -> str:
    """A file does not say which older encoding it has, so the designer should look."""
    if data.startswith(tuple(mark for mark, _ in _ENCODINGS_BY_MARK)):
        return ""
    try:
        data.decode()
    except UnicodeDecodeError:
        word = next(
            it
            for it in re.findall(r"[^\s,;]+", data.decode("cp1252"), re.ASCII)
            if not it.isascii()
        )
        return f"It is read as Windows-1252. If {quote(word)} is wrong, save it as UTF-8."
    return ""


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
