"""Progress and the time left, on standard error: in words, or in JSON for the workshop."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from backroom.runtime.workers import is_in_workshop, report_job_status

_SECONDS_ON_A_TERMINAL = 0.5
_SECONDS_IN_A_LOG = 10.0
_SECONDS_IN_A_YEAR = timedelta(days=365).total_seconds()


@contextmanager
def showing_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each number of games that have been played."""
    done = 0
    with showing_share_done() as show:

        def advance(games: int) -> None:
            nonlocal done
            done += games
            show(done / total if total else 1.0, f"{done:,} of {total:,} games")

        yield advance


@contextmanager
def showing_share_done() -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the share of the work that is done, and words for it."""
    is_terminal = sys.stderr.isatty()
    pause = _SECONDS_ON_A_TERMINAL if is_terminal or is_in_workshop() else _SECONDS_IN_A_LOG
    started = shown_at = time.monotonic()
    width = 0

    def show(done: float, words: str) -> None:
        nonlocal shown_at, width
        if time.monotonic() - shown_at >= pause and 0 < done < 1:
            shown_at = time.monotonic()
            left = _in_words((shown_at - started) * (1 - done) / done)
            if is_in_workshop():
                report_job_status(progress=round(done, 2), time_left=left)
                return
            line = f"{words} ({done:.0%}), about {left} left"
            width = max(width, len(line))
            print(line.ljust(width), end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_terminal and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)


def _in_words(seconds: float) -> str:
    years = round(seconds / _SECONDS_IN_A_YEAR)
    return f"{years:,} years" if years > 1 else str(timedelta(seconds=round(seconds)))
