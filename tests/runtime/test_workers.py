"""How a worker process ended, in words."""

import signal

from backroom.runtime.workers import how_it_ended


def test_an_ending_is_told_on_windows_which_has_no_sigkill(monkeypatch):
    """There, `multiprocessing` gives -SIGTERM for a process that it has ended."""
    monkeypatch.delattr(signal, "SIGKILL", raising=False)
    assert how_it_ended(-signal.SIGTERM).startswith("was ended by a signal")
