"""The signals that ask a process to stop: from Ctrl-C, a closed terminal or a service manager."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

if sys.platform == "win32":
    _STOP_SIGNALS = [signal.SIGTERM, signal.SIGINT, signal.SIGBREAK]
else:
    _STOP_SIGNALS = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT]


class StopRequest:
    """Notes a signal, so that the process can stop at a point of its own choosing."""

    def __init__(self) -> None:
        self.signal: signal.Signals | None = None
        self.is_asked = False
        self.on_arrival: Callable[[], None] = lambda: None

    def ask(self) -> None:
        """Stop as for a signal, though none has come."""
        self.is_asked = True
        self.on_arrival()

    def _arrive(self, number: signal.Signals) -> None:
        self.signal = number
        self.ask()


@contextmanager
def noting_stop_signals() -> Iterator[StopRequest]:
    request = StopRequest()
    with _handling_the_first(request._arrive):
        yield request


def interrupted_by_stop_signals() -> AbstractContextManager[None]:
    """Any of them acts as Ctrl-C does, so that files and databases are closed."""

    def interrupt(_: signal.Signals) -> None:
        raise KeyboardInterrupt

    return _handling_the_first(interrupt)


@contextmanager
def _handling_the_first(handle: Callable[[signal.Signals], None]) -> Iterator[None]:
    """Once one has come, the process is on its way out, and ignores the rest."""
    has_come = False

    def handler(number: int, _: object) -> None:
        nonlocal has_come
        if not has_come:
            has_come = True
            handle(signal.Signals(number))

    before = {number: signal.signal(number, handler) for number in _to_handle()}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, signal.SIG_IGN if has_come else usual)


def _to_handle() -> list[signal.Signals]:
    if threading.current_thread() is not threading.main_thread():
        return []
    return [
        number
        for number in _STOP_SIGNALS
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN  # as by nohup
    ]


@contextmanager
def shielding_new_processes() -> Iterator[None]:
    """A process that starts meanwhile never gets a stop signal, so its parent must end it."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
