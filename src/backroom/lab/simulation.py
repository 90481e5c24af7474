"""Runs a job in this process or on a pool. The result does not depend on which."""

import signal
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES

from backroom.core.data import JsonObject
from backroom.lab import playout
from backroom.lab.job import GameResult, Job
from backroom.lab.summary import Summary

_LARGEST_BATCH = 250
_BATCHES_AHEAD_PER_WORKER = 4


def is_compiled() -> bool:
    """Whether the rules are running as the mypyc build."""
    return playout.__file__.endswith(tuple(EXTENSION_SUFFIXES))


def simulate(job: Job, games: int, workers: int) -> JsonObject:
    summary = Summary(job.game.players, job.bots)
    started = time.perf_counter()
    results = map(job.play, range(games)) if workers == 1 else _on_pool(job, games, workers)
    for result in results:
        summary.add(result)
    seconds = time.perf_counter() - started
    return {**summary.to_json(), "seconds": seconds, "compiled": is_compiled()}


def _play_batch(job: Job, numbers: range) -> list[GameResult]:
    return [job.play(number) for number in numbers]


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _on_pool(job: Job, games: int, workers: int) -> Iterator[GameResult]:
    """Results in order, with only a few batches in flight at a time."""
    ahead = workers * _BATCHES_AHEAD_PER_WORKER
    size = max(1, min(_LARGEST_BATCH, games // ahead))
    pending: deque[Future[list[GameResult]]] = deque()
    pool = ProcessPoolExecutor(min(workers, games), initializer=_leave_interrupts_to_the_parent)
    try:
        for first in range(0, games, size):
            pending.append(pool.submit(_play_batch, job, range(first, min(first + size, games))))
            if len(pending) == ahead:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
