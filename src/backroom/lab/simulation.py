"""Plays a job's games and sums them up, perhaps keeping a row for each."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING

from backroom.bots import self_play
from backroom.core.data import JsonObject
from backroom.lab.job import GameResult, Job
from backroom.lab.runners import Runner
from backroom.lab.summary import Summary

if TYPE_CHECKING:
    from backroom.lab.results import Results


def is_compiled() -> bool:
    """Whether the rules are running as the mypyc build."""
    return self_play.__file__.endswith(tuple(EXTENSION_SUFFIXES))


def simulate(
    job: Job, games: int, runner: Runner | None = None, results: "Results | None" = None
) -> JsonObject:
    """It resumes after the games in `results`. After Ctrl-C it sums up what was played."""
    summary = Summary(job.game.players, job.bots)
    for result in results.kept() if results else ():
        summary.add(result)
    resumed = summary.games
    play = partial(_play, job.taught() if resumed < games else job, results is not None)
    started = time.perf_counter()
    try:
        for batch in (runner or Runner()).in_batches(play, range(resumed, games)):
            with _ctrl_c_deferred():
                if results:
                    results.add(batch)
                for result in batch:
                    summary.add(result)
    except KeyboardInterrupt:
        if summary.games == 0:
            raise
    seconds = time.perf_counter() - started
    facts = {"seconds": seconds, "compiled": is_compiled(), "resumed": resumed}
    return {**summary.to_json(), **facts, "interrupted": summary.games < games}


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Delay Ctrl-C until the block ends, so that the file and the summary hold the same games."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGINT)
    if not is_main_thread or not callable(handler):
        yield
        return
    presses: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _frame: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if presses:
        handler(signal.SIGINT, None)


def _play(job: Job, keeps_moves: bool, numbers: range) -> list[GameResult]:
    return [job.play(number, keeps_moves=keeps_moves) for number in numbers]
