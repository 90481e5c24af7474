"""Looks after SQLite's write-ahead log, the `-wal` file. On PostgreSQL this does nothing.

A checkpoint copies the log into the database's own file. Left to itself, SQLite would make a move
wait for that, and would keep struck words and deleted tables in the log.
"""

import math
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any, NamedTuple

import sqlalchemy as sa

from backroom.table.errors import StorageError

MOST_PAGES = 2000
"""Past this length, writers are paused so that the log can start again from its beginning."""
_MOST_PAGES_TO_COPY_IN_A_PAUSE = 100
_SECONDS_BETWEEN_CHECKPOINTS = 1.0
_SECONDS_BETWEEN_CLEARINGS = 60.0
"""For what another process has deleted, if it could not clear the log itself."""
_ATTEMPTS = 5
_SECONDS_BETWEEN_ATTEMPTS = 0.01


class _Checkpoint(NamedTuple):
    was_blocked: bool
    pages: int
    pages_copied: int


class WriteAheadLog:
    def __init__(self, engine: sa.Engine, turn_to_write: AbstractContextManager[object]) -> None:
        self._engine = engine
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._turn_to_write = turn_to_write
        self._turn_to_checkpoint = threading.Lock()
        self._clear_at = -math.inf  # the last process may have left something in it

    def clear(self) -> None:
        """Call this after erasing something, outside any transaction. It waits for no long read.

        If one is under way, the process that is `tending` the log clears it afterwards.
        """
        if self._is_sqlite:
            with self._turn_to_checkpoint:
                self._clear_at = -math.inf
            self._tend()

    @contextmanager
    def tending(self) -> Iterator[None]:
        """Meanwhile a thread takes the checkpoints, and this process's commits take none."""
        if not self._is_sqlite:
            yield
            return
        stopped = threading.Event()

        def tend_until_stopped() -> None:
            while not stopped.wait(_SECONDS_BETWEEN_CHECKPOINTS):
                self._tend()

        sa.event.listen(self._engine, "connect", _take_no_checkpoints)
        self._engine.dispose()  # so that every connection is a new one
        thread = threading.Thread(target=tend_until_stopped, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            self.clear()

    def _tend(self) -> None:
        """If the database is failing, requests say so, and the next call tries again."""
        with (
            self._turn_to_checkpoint,
            suppress(sqlite3.Error, sa.exc.SQLAlchemyError, StorageError),
            self._connection_that_never_waits() as worker,
            closing(self._engine.raw_connection()) as guard,
        ):
            for _ in range(_ATTEMPTS):
                if self._attempt(worker, guard):
                    return
                time.sleep(_SECONDS_BETWEEN_ATTEMPTS)

    def _attempt(self, worker: Any, guard: Any) -> bool:
        """The bulk is copied while others write. Returns whether all that was due is done."""
        must_clear = time.monotonic() >= self._clear_at
        bulk = _checkpoint(worker, guard, "PASSIVE")
        if not must_clear and bulk.pages <= MOST_PAGES:
            return True
        rest = _checkpoint(worker, guard, "PASSIVE")  # what was written meanwhile
        if rest.was_blocked or rest.pages - rest.pages_copied > _MOST_PAGES_TO_COPY_IN_A_PAUSE:
            return False
        with self._turn_to_write:
            _checkpoint(worker, guard, "PASSIVE")  # or else the guard would block the next
            if _checkpoint(worker, guard, "TRUNCATE" if must_clear else "RESTART").was_blocked:
                return False
        if must_clear:
            self._clear_at = time.monotonic() + _SECONDS_BETWEEN_CLEARINGS
        return True

    @contextmanager
    def _connection_that_never_waits(self) -> Iterator[Any]:
        """A checkpoint that waited for a reader would hold the write lock all the while."""
        with closing(self._engine.raw_connection()) as pooled:
            connection: Any = pooled
            [(usual,)] = connection.execute("PRAGMA busy_timeout")
            connection.execute("PRAGMA busy_timeout = 0")
            try:
                yield connection
            finally:
                connection.execute(f"PRAGMA busy_timeout = {usual}")


def _take_no_checkpoints(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA wal_autocheckpoint = 0")


def _checkpoint(worker: Any, guard: Any, mode: str) -> _Checkpoint:
    """`guard` holds a read open meanwhile, to avoid https://sqlite.org/wal.html#walresetbug.

    Before SQLite 3.51.3, commits can be lost if a writer restarts the log just as a checkpoint
    begins. A read prevents one or the other: if it uses the log, the log cannot be restarted, and
    if it does not, nothing can be copied.
    """
    guard.execute("BEGIN")
    try:
        guard.execute("PRAGMA schema_version").fetchall()
        [row] = worker.execute(f"PRAGMA wal_checkpoint({mode})")
        return _Checkpoint(*row)
    finally:
        guard.rollback()
