"""Tells people by Web Push that a table is waiting for them, unless they have seen it.

An open socket proves nothing: a phone's outlives its tab, and a hidden tab keeps its own. So a
page that is in view says so, and a notice goes out for whatever has gone unseen for a few seconds.
"""

import asyncio
import logging
from collections.abc import Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from backroom.core.errors import BackroomError
from backroom.table.devices import web_push
from backroom.table.devices.occasions import Occasion, occasions
from backroom.table.devices.push_services import PushServices
from backroom.table.devices.subscriptions import Subscriptions
from backroom.table.devices.web_push import Recipient
from backroom.table.errors import StorageError
from backroom.table.live.room import Room
from backroom.table.live.rooms import Rooms
from backroom.table.replies import as_json
from backroom.table.seating import hashed

_SENDING_THREADS = 8
_SHARE_OF_THE_DELAY_TO_GATHER = 0.1

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NoticeSettings:
    services: PushServices
    delay_seconds: float


NO_NOTICES = NoticeSettings(PushServices(()), 0)


class Notices:
    def __init__(self, rooms: Rooms, settings: NoticeSettings) -> None:
        self.services = settings.services
        self.subscriptions = Subscriptions(rooms.store)
        self._rooms = rooms
        self._delay_seconds = settings.delay_seconds
        self._considered: WeakKeyDictionary[Room, list[Occasion]] = WeakKeyDictionary()
        self._arisen: list[tuple[Room, list[Occasion]]] = []
        self._waiting: set[asyncio.Task[None]] = set()
        # Threads of its own, so that a slow push service holds up nothing else.
        self._senders = ThreadPoolExecutor(_SENDING_THREADS)

    def consider(self, room: Room) -> None:
        """Start the delay for each occasion that has just arisen at this table."""
        if not self.services.hosts:
            return
        before = self._considered.get(room, [])
        now = self._considered[room] = occasions(room.table)
        if arisen := [occasion for occasion in now if occasion not in before]:
            if not self._arisen:
                self._start(self._look_at_those_arising())
            self._arisen.append((room, arisen))

    async def note_seen(self, room: Room, tokens: Collection[str]) -> None:
        """Those players are looking at the table, so none of their devices needs a notice."""
        players = {hashed(token) for token in tokens}
        if seen := [each for each in occasions(room.table) if each.token_hash in players]:
            await asyncio.to_thread(self._mark_told, room.table.id, seen)

    def close(self) -> None:
        for task in self._waiting:
            task.cancel()
        self._senders.shutdown(wait=False, cancel_futures=True)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._waiting.add(task)
        task.add_done_callback(self._waiting.discard)

    async def _look_at_those_arising(self) -> None:
        """Most players want no notices. One query finds those who do, among many tables."""
        await asyncio.sleep(self._delay_seconds * _SHARE_OF_THE_DELAY_TO_GATHER)
        gathered, self._arisen = self._arisen, []
        await asyncio.sleep(self._delay_seconds)
        players = [occasion.token_hash for _, arisen in gathered for occasion in arisen]
        try:
            subscribed = await asyncio.to_thread(self.subscriptions.subscribed_among, players)
        except BackroomError as fault:
            _log.warning("A notice was not sent. %s", fault)
            return
        for room, arisen in gathered:
            if any(it.token_hash in subscribed and it in self._considered[room] for it in arisen):
                self._start(self._tell_if_unseen(room, arisen))

    async def _tell_if_unseen(self, room: Room, arisen: list[Occasion]) -> None:
        table_id = room.table.id
        try:
            await room.catch_up(await self._rooms.version_of(table_id))
            lasting = [occasion for occasion in occasions(room.table) if occasion in arisen]
            untold = await asyncio.to_thread(self._mark_told, table_id, lasting)
        except BackroomError as fault:
            _log.warning("A notice was not sent. %s", fault)
            return
        loop = asyncio.get_running_loop()
        await asyncio.gather(
            *(
                loop.run_in_executor(self._senders, self._send, recipient, table_id, occasion)
                for recipient, occasion in untold.items()
            )
        )

    def _recipients(self, table_id: str, due: list[Occasion]) -> dict[str, list[Recipient]]:
        return self.subscriptions.recipients(table_id, [each.token_hash for each in due])

    def _mark_told(self, table_id: str, due: list[Occasion]) -> dict[Recipient, Occasion]:
        """Returns those to whom any of it is news, each with their first such occasion."""
        recipients = self._recipients(table_id, due)
        untold: dict[Recipient, Occasion] = {}
        for occasion in due:
            theirs = recipients.get(occasion.token_hash)
            if theirs and self.subscriptions.mark_told(table_id, occasion.token_hash, occasion.id):
                untold = dict.fromkeys(theirs, occasion) | untold
        return untold

    def _send(self, recipient: Recipient, table_id: str, occasion: Occasion) -> None:
        if not self.services.allows(recipient.endpoint):  # the list may have changed since
            return
        message = as_json({"table": table_id, "title": occasion.title, "body": occasion.body})
        if not web_push.send(recipient, message):
            with suppress(StorageError):  # the next notice will find the same
                self.subscriptions.remove(recipient.endpoint)
