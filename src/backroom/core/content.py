"""Content: a game's cards and other tables, as rows under declared columns."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from backroom.core.errors import ContentError, quote, unknown
from backroom.core.threads import let_other_threads_run

Row = dict[str, int | str]
Content = dict[str, list[Row]]
"""Checked rows by sheet name. Plain data, so that a record can embed it."""

LONGEST_TEXT: Final = 300
MOST_ROWS: Final = 500
_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,2})?(e[+-]?[0-9]{1,2})?")
"""Never with three decimals, which could be a thousand."""


def keyword(text: str) -> str:
    """A header or vocabulary word however it was typed: 'Enemy Type ' is 'enemy_type'."""
    return "_".join(_plain(text).replace("-", " ").split())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _whole_number_in(text: str) -> int | None:
    """A whole number as a spreadsheet may write it: 3, 3.0, 3,00 or 3E+00."""
    if not _NUMBER.fullmatch(_plain(text)):
        return None
    number = float(_plain(text).replace(",", "."))
    return int(number) if number.is_integer() else None


@dataclass(frozen=True)
class Column:
    """A number if `high` is given, a word if `choices` are, and otherwise free text.

    The names in the sheet `choices_from` are choices too, which the game checks. A column that is
    `added_later` may be missing from a file, and is in a row only where it is filled.
    """

    name: str
    help: str
    required: bool = False
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0
    choices_from: str = ""
    added_later: bool = False
    noun: str = ""
    """What a refusal calls one of its choices, if not by the column's name."""
    longest: int = LONGEST_TEXT
    respelt: Callable[[str], str] | None = None
    """Turns another way of writing its text into the usual one."""
    is_picture: bool = False
    """It names a picture's file. Older sheets may keep notes there, so it never has a fault."""
    has_paragraphs: bool = False
    """It keeps its line breaks. Any other column's become spaces."""
    if_empty: int = 0
    """What an empty cell counts as, in a column of numbers."""
    other_names: tuple[str, ...] = ()
    """Headings that were most likely meant for it, and so must not pass for notes."""

    def put(self, row: Row, cell: object) -> None:
        value = self.check(cell)
        if value or self.if_empty or not self.added_later:
            row[self.name] = value

    def choices_in(self, content: Content) -> list[str]:
        named = content.get(self.choices_from, [])
        return [*self.choices, *[keyword(str(row.get("name", ""))) for row in named]]

    def check(self, cell: object) -> int | str:
        """The cell's value. An empty optional cell is `if_empty` or ''."""
        text = "" if cell is None else str(cell)
        lines = text.splitlines() if self.has_paragraphs else [text]
        text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
        if not text:
            if self.required:
                raise ContentError("This cell must not be empty.")
            return self.if_empty if self.high else ""
        if self.high:
            number = _whole_number_in(text)
            if number is None or not self.low <= number <= self.high:
                raise ContentError(
                    f"Give a whole number from {self.low} to {self.high}, not {quote(text)}."
                )
            return number
        if self.choices and not self.choices_from:
            if keyword(text) not in self.choices:
                raise ContentError(unknown(self.noun or self.name, text, self.choices))
            return keyword(text)
        if self.is_picture:
            return text[: self.longest].rstrip()
        if len(text) > self.longest:
            raise ContentError(f"Text may have at most {self.longest:,} characters.")
        if self.respelt is not None:
            return self.respelt(text)
        return keyword(text) if self.choices_from else text


@dataclass(frozen=True)
class Sheet:
    """One table of a game's content, such as a deck.

    One that is `added_later` may be missing from a stored table or record, and the game must cope.
    If it `describes` other sheets, its first column names a row of one of them. One that
    `is_for_show` changes no rule, and is in a game's content only if it has rows.
    """

    name: str
    help: str
    columns: list[Column]
    added_later: bool = False
    describes: tuple[str, ...] = ()
    is_for_show: bool = False

    def essential_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.added_later]

    def check(self, rows: Mapping[int, Mapping[str, object]], source: str) -> list[Row]:
        """Check raw rows, keyed by their row numbers in `source`. Reports every fault at once."""
        if len(rows) > MOST_ROWS:
            raise ContentError(f"{source}: A sheet may have at most {MOST_ROWS} rows.")
        faults: list[str] = []
        checked: list[Row] = []
        for number, cells in rows.items():
            let_other_threads_run()
            row: Row = {}
            for column in self.columns:
                try:
                    column.put(row, cells.get(column.name))
                except ContentError as fault:
                    faults.append(f"{source}, row {number}, column {column.name}: {fault}")
            checked.append(row)
        raise_faults(faults)
        return checked


IMAGE: Final = Column(
    "image", "A picture's file, beside the sheet or uploaded.", added_later=True, is_picture=True
)
PICTURES: Final = Sheet(
    "pictures",
    "Which picture each file name stands for. Backroom fills it in, and no spreadsheet holds it.",
    [
        Column("name", "The file's name.", required=True),
        Column("id", "The hash of the picture, under which it is kept.", required=True),
    ],
    added_later=True,
    is_for_show=True,
)


def stored_sheets(sheets: Sequence[Sheet]) -> list[Sheet]:
    """A game's own, and `PICTURES` if its cards may have any."""
    has_pictures = any(column.is_picture for sheet in sheets for column in sheet.columns)
    return [*sheets, PICTURES] if has_pictures else list(sheets)


def fault_at(sheet: str, index: int, column: str, problem: str) -> str:
    """A fault in a cell, by its row's place in the content. A reader turns that into the file's."""
    return f"{sheet}, row {index + 1}, column {column}: {problem}"


def raise_faults(faults: list[str]) -> None:
    if faults:
        raise ContentError("\n".join(faults))


def check_content(sheets: Sequence[Sheet], stored: Mapping[str, object]) -> Content:
    """Check content that comes from a record or a table, not from a designer's file."""
    content: Content = {}
    for sheet in stored_sheets(sheets):
        if sheet.added_later and sheet.name not in stored:
            continue
        if sheet.is_for_show and not stored[sheet.name]:
            continue
        rows = stored.get(sheet.name)
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ContentError(f"The {sheet.name} sheet is missing or is not a list of rows.")
        content[sheet.name] = sheet.check(dict(enumerate(rows, start=1)), sheet.name)
    return content
