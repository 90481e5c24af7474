"""A designer's sheets as they were written, before their cells are checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from backroom.core.content import MOST_ROWS, Content, Row, Sheet, raise_faults, stored_sheets
from backroom.core.errors import ContentError, unknown
from backroom.sheets.characters import broken_character_in, control_character_in

_LOCATED = re.compile(r"(\w+)(?:, row (\d+))?(?:, column (\w+))?: (.*)")
"""The form of `fault_at`, and of a fault in a whole sheet."""


NO_VALUE = "#NO VALUE"
A_DATE = "#DATE"
_ERROR_VALUE = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:\d{3}")
_PROBLEMS = {
    NO_VALUE: "This formula has no saved value. Open the file in a spreadsheet, and save it again.",
    A_DATE: "The spreadsheet has made this a date or a time. Format it as text, and type it again.",
}
"""A cell with no usable value is read as one of these words, or as the error that it shows."""


def _check_is_a_value(cell: object) -> None:
    text = str(cell).strip()
    if text in _PROBLEMS:
        raise ContentError(_PROBLEMS[text])
    if _ERROR_VALUE.fullmatch(text):
        raise ContentError(f"This cell shows the error {text}. Mend its formula.")
    if problem := broken_character_in(text) or control_character_in(text):
        raise ContentError(problem)


@dataclass(frozen=True)
class Fault:
    """A fault or a warning. `source` is the file or the tab, and `row` is its number there."""

    problem: str
    source: str = ""
    sheet: str = ""
    row: int | None = None
    column: str | None = None

    def __str__(self) -> str:
        place = [
            self.source,
            self.row and f"row {self.row}",
            self.column and f"column {self.column}",
        ]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.problem}" if where else self.problem


@dataclass(frozen=True)
class DraftSheet:
    sheet: Sheet
    source: str
    rows: Mapping[int, Mapping[str, object]]
    """Cells by column, by the row's number in its source."""

    def fault(self, problem: str, row: int | None = None, column: str | None = None) -> Fault:
        return Fault(problem, self.source, self.sheet.name, row, column)

    def check(self) -> tuple[dict[int, Row], list[Fault]]:
        """The rows that have no faulty cell, and the faults of the others."""
        if len(self.rows) > MOST_ROWS:
            return {}, [self.fault(f"A sheet may have at most {MOST_ROWS} rows.")]
        valid: dict[int, Row] = {}
        faults: list[Fault] = []
        for number, cells in self.rows.items():
            row: Row = {}
            earlier_faults = len(faults)
            for column in self.sheet.columns:
                cell = cells.get(column.name)
                try:
                    _check_is_a_value(cell)
                    column.put(row, cell)
                except ContentError as fault:
                    if not column.is_picture:
                        faults.append(self.fault(str(fault), number, column.name))
            if len(faults) == earlier_faults:
                valid[number] = row
        return valid, faults


@dataclass
class Draft:
    """`faults` and `warnings` are those of the files themselves, and not of any cell."""

    sheets: dict[str, DraftSheet] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By id: those that were found beside the sheets."""
    why_no_picture: dict[str, str] | None = None
    """By `image` cell, where there is more to say than that it is missing. None if nobody has
    looked for the pictures."""

    @classmethod
    def of_rows(
        cls, rows: Mapping[str, Sequence[Mapping[str, object]]], sheets: Sequence[Sheet]
    ) -> "Draft":
        names = [sheet.name for sheet in stored_sheets(sheets)]
        draft = cls(faults=[Fault(unknown("sheet", it, names)) for it in rows if it not in names])
        draft.why_no_picture = {}
        for sheet in stored_sheets(sheets):
            if sheet.name in rows:
                numbered = dict(enumerate(rows[sheet.name], start=1))
                draft.sheets[sheet.name] = DraftSheet(sheet, sheet.name, numbered)
        return draft

    def content(self) -> Content:
        """Raises `ContentError`, with a line for each fault."""
        checked = {name: sheet.check() for name, sheet in self.sheets.items()}
        in_cells = [fault for _, faults in checked.values() for fault in faults]
        raise_faults([str(fault) for fault in self.faults + in_cells])
        return {name: list(rows.values()) for name, (rows, _) in checked.items()}

    def locate(self, line: str, rows_given: Mapping[str, Sequence[int]]) -> Fault:
        """Turn a game's message about its Nth row into a fault at that row of the source file."""
        found = _LOCATED.fullmatch(line)
        if found is None:
            return Fault(line)
        name, place, column, problem = found.groups()
        row = None if place is None else int(place)
        if name not in self.sheets:
            return Fault(problem, name, name, row, column)
        return self.sheets[name].fault(problem, row and rows_given[name][row - 1], column)
