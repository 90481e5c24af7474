"""Where the lab's work runs: in this process, on a pool, or on a Dask cluster.

Results come back in the order in which they were asked for, wherever they were computed.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from backroom.core.errors import BackroomError
from backroom.runtime.extras import require_extra
from backroom.runtime.signals import shielding_new_processes
from backroom.runtime.workers import WorkersLost, become_a_worker

_Result = TypeVar("_Result")
Submit = Callable[[Callable[[], Any]], Callable[[], Any]]
"""Starts a task, and gives a function that waits for its result."""

_QUEUED_TASKS_PER_WORKER = 3
SECONDS_PER_BATCH = 0.2
"""Short enough for Ctrl-C and for sharing out the last games; long enough to be worth sending."""
_LARGEST_BATCH = 2000
_FASTEST_GROWTH = 4
_FINEST_SPLIT = 8
"""The last batches are smaller, so that the workers finish together, by up to this many times."""
_MOST_WORKERS_ON_WINDOWS = 61
"""`ProcessPoolExecutor` refuses more."""


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Runs tasks. `on_games` is called with the number of games in each finished batch."""

    def __init__(self, submit: Submit | None = None, workers: int = 1) -> None:
        self._submit = submit
        self.workers = workers
        self.on_games: Callable[[int], None] = lambda games: None

    def each(self, tasks: Iterable[Callable[[], _Result]]) -> Iterator[_Result]:
        if self._submit is None:
            yield from (task() for task in tasks)
            return
        pending: deque[Callable[[], _Result]] = deque()
        for task in tasks:
            pending.append(self._submit(task))
            if len(pending) >= self.workers * _QUEUED_TASKS_PER_WORKER:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()

    def in_batches(
        self, play: Callable[[range], _Result], games: range, first_size: int = 1
    ) -> Iterator[_Result]:
        """Batches grow or shrink to suit how long the games take."""
        size = max(1, first_size)

        def batches() -> Iterator[Callable[[], tuple[_Result, int, float]]]:
            rest = games
            while rest:
                count = max(
                    1, min(size, max(len(rest) // (2 * self.workers), size // _FINEST_SPLIT))
                )
                yield partial(_timed, play, rest[:count])
                rest = rest[count:]

        for result, count, seconds in self.each(batches()):
            fitting = int(count * SECONDS_PER_BATCH / seconds) if seconds else _LARGEST_BATCH
            size = max(1, min(fitting, size * _FASTEST_GROWTH, _LARGEST_BATCH))
            self.on_games(count)
            yield result


def _timed(play: Callable[[range], _Result], games: range) -> tuple[_Result, int, float]:
    started = time.perf_counter()
    return play(games), len(games), time.perf_counter() - started


def _submit_to(pool: ProcessPoolExecutor, task: Callable[[], _Result]) -> Callable[[], _Result]:
    with shielding_new_processes():
        return pool.submit(task).result


@contextmanager
def open_runner(workers: int | None, cluster: str | None = None) -> Iterator[Runner]:
    """With no number of `workers`, it uses every core."""
    count = workers or every_core()
    if cluster is not None:
        if not cluster.strip():
            raise BackroomError("--cluster needs the address of a Dask scheduler.")
        require_extra("cluster", "--cluster")
        from backroom.lab.cluster import connected  # only now is Dask known to be installed

        with connected(cluster) as dask:
            yield Runner(dask.submit, dask.threads)
    elif count == 1:
        yield Runner()
    else:
        if sys.platform == "win32":
            count = min(count, _MOST_WORKERS_ON_WINDOWS)
        pool = ProcessPoolExecutor(count, initializer=become_a_worker)
        try:
            yield Runner(partial(_submit_to, pool), count)
        except BrokenProcessPool:
            raise WorkersLost("A worker was killed, perhaps for want of memory.") from None
        finally:
            pool.shutdown(cancel_futures=True)
