"""Makes PDFs for whoever asks, one at a time, in a process that serves nothing else."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any

from backroom.table.workers.pool import Given, Result, WorkerPool

_MOST_WAITING = 4
_TIMEOUT_SECONDS = 120.0


class Press:
    def __init__(self) -> None:
        # Typst keeps all that it has laid out, so each task gets a new process.
        self._pool = WorkerPool(1, most_waiting=_MOST_WAITING, large_task_seconds=0)
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, task: Callable[[*Given], Result], *given: *Given) -> Result:
        """`task` is a module's function. Raises `WorkerUnavailable` if too many are waiting."""
        return await self._pool.run(_TIMEOUT_SECONDS, task, *given)

    async def run_once(
        self, key: Hashable, task: Callable[[*Given], Result], *given: *Given
    ) -> Result:
        """Whoever gives the same `key` while the task is under way gets the same result."""
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self.run(task, *given))
            self._under_way[key].add_done_callback(lambda _: self._forget(key))
        result: Result = await asyncio.shield(self._under_way[key])
        return result

    def _forget(self, key: Hashable) -> None:
        work = self._under_way.pop(key)
        if not work.cancelled():
            work.exception()  # or else asyncio would log one that nobody waited for

    def close(self) -> None:
        self._pool.close()
