"""Worker processes, at a low priority, so that no long task holds up a table."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from backroom.table.errors import WorkerUnavailable
from backroom.table.workers.worker import Worker

Given = TypeVarTuple("Given")
Result = TypeVar("Result")
_TOO_BUSY = "The server is too busy for that. Try again in a minute."
_MOST_PROCESSES = 6
_IDLE_SECONDS = 300.0


class WorkerPool:
    """Processes start as they are needed, and end when they have been idle for a while.

    A task is refused at once if `most_waiting` others are waiting for a process. A process also
    ends after a task that took `large_task_seconds` of CPU time, to give its memory back.
    """

    def __init__(
        self,
        most_processes: int = _MOST_PROCESSES,
        *,
        most_waiting: float = math.inf,
        large_task_seconds: float = math.inf,
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        self._large_task_seconds = large_task_seconds
        self._workers = [Worker(large_task_seconds) for _ in range(most_processes)]
        self._threads = ThreadPoolExecutor(most_processes)
        self._slots = asyncio.Semaphore(most_processes)
        self._free = list(self._workers)
        """The last is taken first, so that the others can stay idle."""
        self._idle_timers: dict[Worker, asyncio.TimerHandle] = {}
        self._idle_seconds = idle_seconds
        self._most_tasks = most_processes + most_waiting
        self._tasks = 0
        self._is_closed = False

    async def run(self, timeout: float, task: Callable[[*Given], Result], *given: *Given) -> Result:
        """Raises `WorkerUnavailable` if there is no answer within `timeout` seconds."""
        if self._tasks >= self._most_tasks:
            raise WorkerUnavailable(_TOO_BUSY)
        self._tasks += 1
        try:
            async with asyncio.timeout(timeout):
                return await self._run(partial(task, *given), timeout)
        except TimeoutError:
            raise WorkerUnavailable(_TOO_BUSY) from None
        finally:
            self._tasks -= 1

    async def _run(self, call: Callable[[], Result], timeout: float) -> Result:
        """A worker is free again only once it has finished, even if nobody waits for its answer."""
        await self._slots.acquire()
        if self._is_closed:
            self._slots.release()
            raise WorkerUnavailable("The server is stopping.")
        worker = self._free.pop()
        if timer := self._idle_timers.pop(worker, None):
            timer.cancel()
        work = asyncio.wrap_future(self._threads.submit(worker.run, call, timeout))
        work.add_done_callback(partial(self._finished, worker))
        return await asyncio.shield(work)

    def _finished(self, worker: Worker, work: asyncio.Future[Any]) -> None:
        work.exception()  # or else asyncio would log one that nobody waited for
        self._free.append(worker)
        self._slots.release()
        loop = asyncio.get_running_loop()
        self._idle_timers[worker] = loop.call_later(self._idle_seconds, self._rest, worker)

    def _rest(self, worker: Worker) -> None:
        """A new worker takes its place, so that no task goes to a process that is ending."""
        del self._idle_timers[worker]
        if not self._is_closed:
            self._threads.submit(worker.close)
            fresh = Worker(self._large_task_seconds)
            self._workers[self._workers.index(worker)] = fresh
            self._free.remove(worker)
            self._free.insert(0, fresh)

    def close(self) -> None:
        """End every process now, whatever it is doing."""
        self._is_closed = True
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()
