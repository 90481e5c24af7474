"""Turns the parts of a table into the values of its rows, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from backroom.core.data import JsonObject
from backroom.core.history import STRUCK
from backroom.table.errors import Damaged, DamagedFile
from backroom.table.packing import DAMAGED
from backroom.table.replies import Note
from backroom.table.seating import Attendance, Seat

_ATTENDANCE = TypeAdapter(Attendance)
_NOTE = TypeAdapter(Note)


@contextmanager
def decoding() -> Iterator[None]:
    """Around code that only reads one table, where any such error comes from the data."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, DamagedFile):
        raise Damaged(DAMAGED) from None


def stored_size(column: sa.Column[Any]) -> sa.ColumnElement[int]:
    """About how many bytes a value of JSON or packed data takes."""
    return sa.func.length(sa.cast(column, sa.Text) if isinstance(column.type, sa.JSON) else column)


def seat_rows(table_id: str, seated: list[Seat]) -> list[JsonObject]:
    return [{"table_id": table_id, "seat": n, **asdict(seat)} for n, seat in enumerate(seated)]


def attendance_as_json(attendance: Attendance) -> Any:
    return _ATTENDANCE.dump_python(attendance, mode="json", by_alias=True)


def read_attendance(stored: Any) -> Attendance:
    return _ATTENDANCE.validate_python(stored or {})


def read_note(stored: Any) -> Note:
    return _NOTE.validate_python(stored)


def is_struck_passage(entry: JsonObject) -> bool:
    is_passage = all(event["words"][-1:] == [STRUCK] for event in entry["events"])
    return entry["value"] == STRUCK and is_passage


def struck_passages(history: list[JsonObject]) -> tuple[int, ...]:
    return tuple(number for number, entry in enumerate(history) if is_struck_passage(entry))
