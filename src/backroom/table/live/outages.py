"""Tells the log when the database fails, and when it works again."""

import asyncio
import logging
from contextlib import suppress

from backroom.table.errors import StorageError
from backroom.table.storage.store import Store

_log = logging.getLogger(__name__)


class Outages:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_failing = False

    def note(self, fault: StorageError) -> None:
        if not self._is_failing:
            _log.error("%s", str(fault).removesuffix(" Try again."))
        self._is_failing = True

    async def look_for_recovery(self) -> None:
        """By writing, since a full disk can still be read."""
        if self._is_failing:
            with suppress(StorageError):
                await asyncio.to_thread(self._store.try_a_write)
                self._is_failing = False
                _log.info("The database works again.")
