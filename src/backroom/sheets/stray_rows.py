"""Passes over rows that are plainly no card: totals, and headings between the cards."""

import re
from collections.abc import Mapping
from dataclasses import replace

from backroom.core.errors import quote
from backroom.sheets.draft import DraftSheet, Fault

_TOTAL = re.compile(
    r"(?i)(grand |sub-? ?)?(totals?|sum|count|average|mean)( (of )?(cards|copies))? ?:?"
)
_FIGURE = re.compile(r"[+-]?[0-9][0-9.,]*%?")


def without_stray_rows(draft: DraftSheet) -> tuple[DraftSheet, list[Fault]]:
    """With a warning for each. A row that could be read as it stands is always kept."""
    strays = {number: row for number, row in draft.rows.items() if _is_stray(draft, number)}
    warnings = [
        draft.fault(f"{quote(', '.join(_filled(row).values()))} is passed over as a note.", number)
        for number, row in strays.items()
    ]
    rest = {number: row for number, row in draft.rows.items() if number not in strays}
    return replace(draft, rows=rest), warnings


def _filled(row: Mapping[str, object]) -> dict[str, str]:
    return {column: str(cell) for column, cell in row.items() if cell}


def _is_stray(draft: DraftSheet, number: int) -> bool:
    filled, first = _filled(draft.rows[number]), draft.sheet.columns[0]
    words = [cell for cell in filled.values() if not _FIGURE.fullmatch(cell)]
    is_a_total = len(words) == 1 and _TOTAL.fullmatch(words[0]) is not None
    is_a_bare_total = not words and len(filled) == 1 and first.name not in filled
    is_a_bare_name = list(filled) == [first.name] and bool(words) and words[0] not in first.choices
    is_a_heading = is_a_bare_name and (number - 1 not in draft.rows or words[0].endswith(":"))
    if not (is_a_total or is_a_bare_total or is_a_heading):
        return False
    _, faults = replace(draft, rows={number: draft.rows[number]}).check()
    return bool(faults)
