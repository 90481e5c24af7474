"""Processes that do whatever grows with a game's length, so that no table waits for it.

A thread would not do: it shares the interpreter with every table, and neither compiled rules nor
a JSON parser let go of that until they have finished. Readers never write to the database.
"""

import asyncio
from collections.abc import Callable
from functools import cache
from weakref import WeakValueDictionary

from backroom.table.storage.database import address_of, open_database
from backroom.table.storage.store import Store
from backroom.table.workers.pool import Given, Result, WorkerPool

_MOST_PROCESSES = 3
_TIMEOUT_SECONDS = 120.0


class Readers:
    def __init__(self, store: Store, most_processes: int = _MOST_PROCESSES) -> None:
        self.address = address_of(store.engine.url)
        self._pool = WorkerPool(most_processes)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, task: Callable[[Store, *Given], Result], *given: *Given) -> Result:
        """`task` is a module's function. It gets the database first, and then what is `given`.

        Arguments and results are pickled in this process too, so keep them small.
        """
        return await self._pool.run(_TIMEOUT_SECONDS, _with_store, self.address, task, given)

    async def run_in_turn(
        self, task: Callable[[Store, str, *Given], Result], table_id: str, *given: *Given
    ) -> Result:
        """A table has one reader at a time, so that a crowd at it leaves the others free."""
        async with self._turns.setdefault(table_id, asyncio.Lock()):
            return await self.run(task, table_id, *given)

    def close(self) -> None:
        self._pool.close()


@cache
def store_at(address: str) -> Store:
    """For any worker process that is to read the database."""
    return Store(open_database(address, revision=None))


def _with_store(
    address: str, task: Callable[[Store, *Given], Result], given: tuple[*Given]
) -> Result:
    return task(store_at(address), *given)
