"""The WebSocket, which sends updates and changes nothing. Every change comes by HTTP."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from backroom.core.errors import BackroomError
from backroom.table.errors import Conflict, TableError
from backroom.table.http.limits import Limits, RateLimits
from backroom.table.http.messages import Subscription
from backroom.table.http.responses import refusal_for, status_of
from backroom.table.http.routes.context import TheServices
from backroom.table.live.room import Room, Subscriber
from backroom.table.live.snapshot import snapshot
from backroom.table.live.table_state import TableState
from backroom.table.replies import SocketMessage, as_json

_CLOSE_CODE_BASE = 4000
"""A socket that is refused closes with this plus the HTTP status."""
_PING = "ping"

router = APIRouter()


@router.websocket("/tables/{table_id}/updates")
async def subscribe(socket: WebSocket, table_id: str, services: TheServices) -> None:
    """Takes one `Subscription` message, then sends the table whenever it changes."""
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            subscription = await _first_message(socket, services.rates.limits)
            room = await services.rooms.room(table_id)
            await _Feed(socket, room, subscription, services.rates).run()
            if room.is_gone:
                await services.rooms.stored_table(table_id, 0)  # its refusal says why
                raise Conflict("The table has just been restored. Connect again.")
        except BackroomError as fault:
            await _send(socket, refusal_for(fault))
            await socket.close(_CLOSE_CODE_BASE + status_of(fault))


async def _send(socket: WebSocket, message: SocketMessage) -> None:
    await socket.send_text(as_json(message))


async def _first_message(socket: WebSocket, limits: Limits) -> Subscription:
    try:
        async with asyncio.timeout(limits.patience_seconds):
            return Subscription.model_validate_json(await socket.receive_text())
    except (ValidationError, KeyError, TypeError):  # the last two: it was not text
        raise TableError('Send {"token": …, "after": …} first.') from None
    except TimeoutError:
        raise limits.refusal("patience_seconds") from None


class _Feed:
    """Each socket sends at its own speed, so a slow one skips views but misses no event."""

    def __init__(
        self, socket: WebSocket, room: Room, subscription: Subscription, rates: RateLimits
    ) -> None:
        self._socket = socket
        self._room = room
        self._subscription = subscription
        self._rates = rates
        self._subscriber = Subscriber(room.table.visitor(subscription.token).seat)
        self._after = subscription.after
        self._notes_seen = subscription.notes
        self._strikes_seen = subscription.strikes
        self._table_sent: object = None
        self._edition_in_lobby: str | None = None
        self._presence_sent: set[int] | None = None

    async def run(self) -> None:
        room, changed = self._room, self._subscriber.changed
        room.subscribers.add(self._subscriber)
        room.announce()
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _: changed.set())
        try:
            while await changed.wait() and not listening.done():
                if room.is_gone:
                    return
                changed.clear()
                await self._send_table()
                await self._send_presence()
            listening.result()
        finally:
            room.subscribers.discard(self._subscriber)
            room.announce()
            listening.cancel()

    async def _send_table(self) -> None:
        """The token is checked each time, for a stand-in's ends when the owner returns."""
        table = self._room.table
        visitor = table.visitor(self._subscription.token)
        if visitor.seat != self._subscriber.seat:
            self._subscriber.seat = visitor.seat
            self._room.announce()
        host_can_start = (
            table.attendance.lobby.waits_for_host and table.host in self._room.present()
        )
        news = (table.version, table.absent(), host_can_start)
        if news != self._table_sent:
            if self._strikes_seen not in (None, table.strikes):
                self._after, self._notes_seen, self._strikes_seen = -1, 0, table.strikes
            after = self._move_to_tell_after(table)
            update = await snapshot(self._room, table, visitor, after, self._notes_seen)
            self._table_sent, self._notes_seen = news, table.note_count
            await _send(self._socket, update)

    def _move_to_tell_after(self, table: TableState) -> int | None:
        """A set-up is not told in a lobby that will deal afresh as play starts.

        In any other lobby it is, and a set-up that replaces it is told in its turn.
        """
        if self._edition_in_lobby not in (None, table.version.edition):
            self._after = -1
        self._edition_in_lobby = None if table.has_started else table.version.edition
        lobby = table.attendance.lobby
        if not table.has_started and (lobby.waits_for_host or lobby.deals_at_start):
            return None
        after, self._after = self._after, table.state.moves_made
        return after

    async def _send_presence(self) -> None:
        if not self._subscription.presence:
            return
        present = self._room.present()
        if present != self._presence_sent:
            self._presence_sent = present
            await _send(self._socket, {"present": sorted(present)})

    async def _listen(self) -> None:
        """A page tests its connection with "ping". The answer is who is present."""
        client = object()
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            self._rates.socket_messages.spend(client)
            if message.get("text") == _PING:
                self._presence_sent = None
                self._subscriber.changed.set()
