"""Lets a server play on while one of its threads is in a long stretch of compiled rules.

Python switches between threads only in code that it interprets, so this module is never compiled.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SECONDS_BEFORE_THE_FIRST_REST = 0.005
_SECONDS_BETWEEN_RESTS = 0.001
_SECONDS_OF_REST = 0.003
_next_rest: ContextVar[float | None] = ContextVar("next_rest", default=None)


@contextmanager
def resting_if_slow() -> Iterator[None]:
    """Work that turns out to be long then takes rests, each enough for a move at another table.

    Such a move lets go of the interpreter many times, and would have to wait for it each time.
    """
    token = _next_rest.set(time.thread_time() + _SECONDS_BEFORE_THE_FIRST_REST)
    try:
        yield
    finally:
        _next_rest.reset(token)


def let_other_threads_run() -> None:
    """Call it about once a millisecond in work that grows with the cards or the map."""
    due = _next_rest.get()
    if due is not None and time.thread_time() >= due:
        time.sleep(_SECONDS_OF_REST)
        _next_rest.set(time.thread_time() + _SECONDS_BETWEEN_RESTS)
