"""The server's log, on standard error. It is safe to show to others, and cannot be flooded."""

import asyncio
import logging
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TextIO

MOST_ALIKE_PER_MINUTE = 20
_MINUTE = 60
_SHORT_ID_LENGTH = 8
_TABLE_ID = re.compile(r"\b[0-9a-f]{24}\b")
_JOURNAL_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4}
_JOURNAL_ERROR = 3
_IN_A_WORKER = "In a worker process:\n"


def short_id(table_id: str) -> str:
    """Enough to name a table. Its whole id would let anyone watch it."""
    return table_id[:_SHORT_ID_LENGTH]


def is_journal(stream: TextIO) -> bool:
    """Whether systemd's journal is at its other end, found as systemd.exec(5) says."""
    if "JOURNAL_STREAM" not in os.environ:
        return False
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return False
    return os.environ["JOURNAL_STREAM"] == f"{status.st_dev}:{status.st_ino}"


@contextmanager
def keeping_a_log() -> Iterator[None]:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines(for_journal=is_journal(sys.stderr)))
    handler.addFilter(_is_not_a_cancelled_request)
    handler.addFilter(_FloodGuard())
    logging.getLogger("backroom").setLevel(logging.INFO)
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)


class _Lines(logging.Formatter):
    """Every line starts with its time and level. The journal adds the time itself."""

    def __init__(self, *, for_journal: bool) -> None:
        super().__init__()
        self._for_journal = for_journal

    def format(self, record: logging.LogRecord) -> str:
        lines = record.getMessage().strip().splitlines() or [""]
        if left_out := getattr(record, "left_out", 0):
            lines[-1] += f" ({left_out:,} more like this were left out.)"
        if record.exc_info and record.exc_info[1]:
            lines += _traceback_of(record.exc_info[1]).splitlines()
        start = self._start_of_line(record)
        text = "\n".join(start + line for line in lines)
        return _TABLE_ID.sub(lambda found: short_id(found[0]), text)

    def _start_of_line(self, record: logging.LogRecord) -> str:
        if self._for_journal:
            return f"<{_JOURNAL_PRIORITIES.get(record.levelno, _JOURNAL_ERROR)}>"
        return f"{self.formatTime(record, '%Y-%m-%dT%H:%M:%S%z')} {record.levelname} "


def _traceback_of(fault: BaseException) -> str:
    """Without the exception's message, which may quote a request or a hand."""
    notes = [note for note in getattr(fault, "__notes__", []) if note.startswith(_IN_A_WORKER)]
    places = "".join([*traceback.format_tb(fault.__traceback__), *notes])
    return f"Traceback (most recent call last):\n{places}{type(fault).__name__}"


def note_place_in_worker(fault: BaseException) -> None:
    """For the log, since a fault that is sent to the server loses its traceback."""
    fault.add_note(_IN_A_WORKER + "".join(traceback.format_tb(fault.__traceback__)))


def _is_not_a_cancelled_request(record: logging.LogRecord) -> bool:
    """A stopping server cancels the requests that take too long, which is no fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


@dataclass
class _Count:
    since: float
    lines: int = 0


class _FloodGuard(logging.Filter):
    """Lines are alike if they come from one place in the code."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[tuple[str, int], _Count] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        place = (record.pathname, record.lineno)
        count = self._counts.setdefault(place, _Count(record.created))
        if abs(record.created - count.since) > _MINUTE:
            record.left_out = max(0, count.lines - MOST_ALIKE_PER_MINUTE)
            count.since, count.lines = record.created, 0
        count.lines += 1
        return count.lines <= MOST_ALIKE_PER_MINUTE
