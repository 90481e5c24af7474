"""Watches for damage to the database, and keeps the list of tables that are set aside for it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress

from backroom.table.errors import Damaged, StorageError, WorkerUnavailable
from backroom.table.live.readers import Readers
from backroom.table.logs import short_id
from backroom.table.packing import DAMAGED
from backroom.table.storage.checking import all_table_ids, damaged_among, is_file_damaged
from backroom.table.storage.store import Store

_SECONDS_BETWEEN_LOOKS = 0.5
_LEAST_SECONDS_BETWEEN_FILE_CHECKS = 5.0
_REST_PER_SECOND_OF_FILE_CHECK = 200
_SECONDS_BETWEEN_RECHECKS = 60.0
_SECONDS_UNTIL_FIRST_SCAN = 3600.0
_SECONDS_BETWEEN_SCANS = 24 * 3600.0
_TABLES_AT_A_TIME = 50
_WHAT_TO_DO = "See Damage in docs/hosting.md."

_log = logging.getLogger(__name__)


class Damage:
    """`on_set_aside` is given the id of each table that is found damaged."""

    def __init__(self, store: Store, readers: Readers, on_set_aside: Callable[[str], None]) -> None:
        self.is_in_the_file = False
        self.set_aside: set[str] = set()
        self._store = store
        self._readers = readers
        self._on_set_aside = on_set_aside
        self._suspects: set[str] = set()
        self._unscanned: list[str] = []
        self._check_file_at = self._recheck_at = -math.inf
        self._scan_at = time.monotonic() + _SECONDS_UNTIL_FIRST_SCAN

    def suspect(self, table_id: str) -> None:
        """A request there has met damage, which may yet be at one of the table's relatives."""
        self._suspects.add(table_id)

    async def refuse_if_set_aside(self, table_id: str) -> None:
        """It is checked again first, since the host may have restored or deleted it."""
        if table_id in self.set_aside:
            with suppress(WorkerUnavailable):
                await self._check([table_id])
        if table_id in self.set_aside:
            raise Damaged(DAMAGED)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            with suppress(StorageError, WorkerUnavailable):  # the next look tries again
                await self._look()

    async def _look(self) -> None:
        now = time.monotonic()
        if now >= self._check_file_at:
            await self._check_file()
        if now >= self._recheck_at:
            self._suspects |= self.set_aside
            self._recheck_at = now + _SECONDS_BETWEEN_RECHECKS
        if now >= self._scan_at:
            self._scan_at = now + _SECONDS_BETWEEN_SCANS
            self._unscanned = await self._readers.run(all_table_ids)
        suspects = list(self._suspects)[:_TABLES_AT_A_TIME]
        scanned = self._unscanned[: _TABLES_AT_A_TIME - len(suspects)]
        if due := suspects + scanned:
            await self._check(due)
            self._suspects.difference_update(due)
            del self._unscanned[: len(scanned)]

    async def _check_file(self) -> None:
        began = time.monotonic()
        is_damaged = await asyncio.to_thread(is_file_damaged, self._store)
        ended = time.monotonic()
        rest = _REST_PER_SECOND_OF_FILE_CHECK * (ended - began)
        self._check_file_at = ended + max(rest, _LEAST_SECONDS_BETWEEN_FILE_CHECKS)
        if is_damaged and not self.is_in_the_file:
            _log.error("The database's file is damaged. %s", _WHAT_TO_DO)
            self._scan_at = -math.inf
        self.is_in_the_file = is_damaged

    async def _check(self, table_ids: list[str]) -> None:
        damaged = set(await self._readers.run(damaged_among, table_ids))
        for table_id in damaged - self.set_aside:
            _log.error("Table %s is damaged, and is set aside. %s", short_id(table_id), _WHAT_TO_DO)
            self.set_aside.add(table_id)
            self._on_set_aside(table_id)
        for table_id in self.set_aside.intersection(table_ids) - damaged:
            _log.info("Table %s is no longer set aside.", short_id(table_id))
            self.set_aside.remove(table_id)
