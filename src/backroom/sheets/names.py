"""Finds a sheet's name in a file's or a tab's, among what spreadsheet programs add to it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from backroom.core.content import Sheet, keyword

GUIDE_SHEET = "guide"
"""The sheet of an exported workbook that explains the others."""
EXPORT_FROM_NUMBERS = (
    "Only Numbers can read its own files. In Numbers, choose File, Export To, Excel, "
    "and use that workbook."
)
_SUMMARY_FROM_NUMBERS = "export_summary"
_ALIKE = 0.65
"""Enough for "enemies" to suggest "enemy"."""
_BETWEEN_PARTS = re.compile(r"[-\u2013\u2014.]")
_NUMBERED = re.compile(r"\s*\w* ?\d+\s*")
"""What programs add, in any language: "Table 1" or "Sheet1"."""
_SIGN_OF_A_COPY = re.compile(r"(?i)^\s*copy of |\s*\(\d+\)| copy( \d+)?\s*$| \d+\s*$")


def named(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if sheet.name == keyword(name)), None)


def named_among_more(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    """As in "My cards - enemy", "enemy - Table 1", "cards(enemy)" and "enemy (2)"."""
    found = [named(part, sheets) for part in _parts_of(name)]
    return next(filter(None, reversed(found)), None)


def has_a_remark(name: str, sheet: Sheet) -> bool:
    """Whether a person's words follow the sheet's name, as in "enemy - old"."""
    places = [place for place, part in enumerate(_parts_of(name)) if named(part, [sheet])]
    following = _whole_parts_of(name)[places[-1] + 1 :] if places else []
    return not all(map(_NUMBERED.fullmatch, following))


def named_nearly(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    close = get_close_matches(keyword(name), [it.name for it in sheets], n=1, cutoff=_ALIKE)
    return named(close[0], sheets) if close else None


def is_no_sheet(name: str) -> bool:
    """Our own guide, or the list of contents that Numbers adds to a workbook."""
    return not {GUIDE_SHEET, _SUMMARY_FROM_NUMBERS}.isdisjoint(map(keyword, _parts_of(name)))


def _parts_of(name: str) -> list[str]:
    return [_SIGN_OF_A_COPY.sub("", part) for part in _whole_parts_of(name)]


def _whole_parts_of(name: str) -> list[str]:
    return _BETWEEN_PARTS.split(re.sub(r"\((\D+)\)", r"-\1", name))
