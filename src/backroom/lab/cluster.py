"""A Dask cluster. Its scheduler gives the tasks of a worker that is lost to the others."""

import logging
import operator
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError

from backroom import __version__
from backroom.core.errors import BackroomError, quote
from backroom.runtime.workers import WorkersLost

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_CLOSE = 2
_SECONDS_TO_WAIT = 30
"""For a worker when there is none, and for an answer from the scheduler."""
_SECONDS_BETWEEN_CHECKS = 5
_SECONDS_BETWEEN_COUNTS = 0.2
_NO_SCHEDULER = "The cluster failed: its scheduler no longer answers."
_DASKS_LOGGERS = ("distributed", "distributed.client", "tornado.application")
"""Dask gives each a level of its own, and logs tracebacks to them when a connection is lost."""
_VERSION_QUERY = "__import__('backroom').__version__"
"""It is sent as text, so that a worker without Backroom can still be asked."""


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self.threads = self._count_threads() or self._wait_for_a_worker()
        self._check_versions()

    def submit(self, task: Callable[[], Any]) -> Callable[[], Any]:
        """Gives a function that waits for the result."""
        return partial(self._result_of, self._client.submit(operator.call, task, pure=False))

    def _result_of(self, future: Any) -> Any:
        """Dask itself would wait for ever for a worker, or for a scheduler that has gone silent."""
        while True:
            try:
                return future.result(timeout=_SECONDS_BETWEEN_CHECKS)
            except TimeoutError:
                if future.status == "error":
                    return future.result()
            if not self._count_threads():
                self._wait_for_a_worker()
                self._check_versions()

    def _count_threads(self) -> int:
        if self._client.status != "running":
            raise WorkersLost(_NO_SCHEDULER)
        try:
            return sum(self._client.nthreads(callback_timeout=_SECONDS_TO_WAIT).values())
        except OSError:
            raise WorkersLost(_NO_SCHEDULER) from None

    def _wait_for_a_worker(self) -> int:
        print(f"Waiting up to {_SECONDS_TO_WAIT} seconds for a worker.", file=sys.stderr)
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while not (threads := self._count_threads()):
            if time.monotonic() > deadline:
                raise WorkersLost(
                    f"The cluster failed: it has had no worker for {_SECONDS_TO_WAIT} seconds."
                )
            time.sleep(_SECONDS_BETWEEN_COUNTS)
        return threads

    def _check_versions(self) -> None:
        for worker, version in self._client.run(eval, _VERSION_QUERY, on_error="return").items():
            if version != __version__ and not isinstance(version, OSError):  # or it was just lost
                raise BackroomError(f"The worker at {worker} does not have Backroom {__version__}.")


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    for name in _DASKS_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        connect: Any = Client
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, OverflowError):
        raise BackroomError(f"No Dask scheduler answers at {quote(address)}.") from None
    try:
        yield Cluster(client)
    except (CancelledError, ClosedClientError, CommClosedError, ConnectionError):
        raise WorkersLost(_NO_SCHEDULER) from None
    except KilledWorker:
        raise WorkersLost("The cluster failed: the same games killed several workers.") from None
    finally:
        with suppress(TimeoutError):
            client.close(timeout=_SECONDS_TO_CLOSE)
