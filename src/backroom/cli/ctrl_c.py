"""Ctrl-C stops a command once. Pressing it again does not break into the tidying up."""

import os
import signal
import time

INTERRUPTED = 130
_SECONDS_TO_TIDY_UP = 3.0
"""A press that comes later than this after the first ends the process where it stands."""


class CtrlC:
    """It handles the signal until the process ends, since Python itself tidies up on leaving."""

    def __init__(self) -> None:
        self._stopping_since: float | None = None
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # it may be ignored
            signal.signal(signal.SIGINT, self._on_press)

    @property
    def is_stopping(self) -> bool:
        return self._stopping_since is not None

    def begin_stopping(self) -> None:
        if self._stopping_since is None:
            self._stopping_since = time.monotonic()

    def _on_press(self, _signal: int, _frame: object) -> None:
        if self._stopping_since is None:
            self.begin_stopping()
            raise KeyboardInterrupt
        if time.monotonic() - self._stopping_since > _SECONDS_TO_TIDY_UP:
            os._exit(INTERRUPTED)
