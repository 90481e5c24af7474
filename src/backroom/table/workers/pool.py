"""Worker processes, at a low priority, so that no search holds up a table."""

import asyncio
import faulthandler
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar, TypeVarTuple

from backroom.runtime.signals import leave_the_group, shielding_new_processes
from backroom.runtime.workers import become_a_worker, give_way
from backroom.table.errors import WorkerUnavailable

Given = TypeVarTuple("Given")
Result = TypeVar("Result")
_TOO_BUSY = "The server is too busy to think about that. Try again."
_STOPPED = "The process that was thinking has stopped. Try again."
_MOST_PROCESSES = 6
_RUNAWAY_SECONDS = 10.0
"""A process that is still at a task this long after its answer was due is ended."""


def _start_worker() -> None:
    become_a_worker()
    give_way()
    leave_the_group()  # the server ends its workers itself


def _with_watchdog(call: Callable[[], Result], timeout: float) -> Result:
    """Compiled code never yields to a thread or a signal, but this timer needs neither."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(timeout + _RUNAWAY_SECONDS, exit=True, file=nowhere)
        try:
            return call()
        finally:
            faulthandler.cancel_dump_traceback_later()


class WorkerPool:
    """Processes start as they are needed."""

    def __init__(self, most_processes: int = _MOST_PROCESSES) -> None:
        self._most_processes = most_processes
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, timeout: float, task: Callable[[*Given], Result], *given: *Given) -> Result:
        """Raises `WorkerUnavailable` if there is no answer within `timeout` seconds."""
        with shielding_new_processes():  # the first pool starts Python's resource tracker
            executor = self._executor = self._executor or ProcessPoolExecutor(
                self._most_processes, multiprocessing.get_context("spawn"), _start_worker
            )
        call = partial(task, *given)
        try:
            with shielding_new_processes():
                answer = executor.submit(_with_watchdog, call, timeout)
            async with asyncio.timeout(timeout):
                return await asyncio.wrap_future(answer)
        except TimeoutError:
            raise WorkerUnavailable(_TOO_BUSY) from None
        except (BrokenProcessPool, OSError):
            if self._executor is executor:
                self.close()
            raise WorkerUnavailable(_STOPPED) from None

    def close(self, *, waiting: bool = False) -> None:
        """With `waiting`, its processes are ended in the middle of any task, and are then gone."""
        executor, self._executor = self._executor, None
        if executor is None:
            return
        # Before Python 3.14 there is no public way to end them.
        processes, results = list(executor._processes.values()), executor._result_queue
        executor.shutdown(wait=False, cancel_futures=True)
        if waiting:
            for process in processes:
                process.kill()
                process.join()
            results._writer.close()  # type: ignore[attr-defined]  # or half a result is awaited
