"""The WebSocket, which sends updates and changes nothing. Every change comes by HTTP."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import NoReturn

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from backroom.core.errors import BackroomError
from backroom.table.errors import Conflict, TableError
from backroom.table.http.limits import Limits
from backroom.table.http.messages import Subscription
from backroom.table.http.responses import SEND_IN_PIECES, refusal_for, status_of
from backroom.table.http.routes.context import Services, TheServices
from backroom.table.live.room import Room
from backroom.table.live.table_state import TableState
from backroom.table.live.updates import Piece, Wanted
from backroom.table.replies import SocketMessage, as_json

_CLOSE_CODE_BASE = 4000
"""A socket that is refused closes with this plus the HTTP status."""
_PING = "ping"

_log = logging.getLogger(__name__)
router = APIRouter()


@router.websocket("/tables/{table_id}/updates")
async def subscribe(socket: WebSocket, table_id: str, services: TheServices) -> None:
    """Takes one `Subscription` message, then sends the table whenever it changes."""
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            subscription = await _first_message(socket, services.rates.limits)
            room = await services.entrance.room(table_id)
            await _Feed(socket, room, subscription, services).run()
        except BackroomError as fault:
            await _refuse(socket, fault)


async def _refuse(socket: WebSocket, fault: BackroomError) -> None:
    socket.app.state.services.rooms.note_refusal(fault, socket.path_params["table_id"])
    await _send(socket, _in_one_piece(refusal_for(fault)))
    await socket.close(_CLOSE_CODE_BASE + status_of(fault))


async def _send(socket: WebSocket, pieces: AsyncGenerator[Piece, None]) -> None:
    async with aclosing(pieces):
        await socket.scope["extensions"][SEND_IN_PIECES]["send"](pieces)


async def _in_one_piece(message: SocketMessage) -> AsyncGenerator[Piece, None]:
    yield Piece(as_json(message).encode(), is_last=True)


async def _first_message(socket: WebSocket, limits: Limits) -> Subscription:
    try:
        async with asyncio.timeout(limits.patience_seconds):
            return Subscription.model_validate_json(await socket.receive_text())
    except (ValidationError, KeyError, TypeError):  # the last two: it was not text
        raise TableError('Send {"token": …, "after": …} first.') from None
    except TimeoutError:
        raise limits.refusal("patience_seconds") from None


class _Feed:
    """Each socket sends at its own speed, so a slow one skips views but misses no event.

    It has a task for sending only while there is something to send.
    """

    def __init__(
        self, socket: WebSocket, room: Room, subscription: Subscription, services: Services
    ) -> None:
        self._socket = socket
        self._room = room
        self._services = services
        self._token = subscription.token
        self._wants_presence = subscription.presence
        self._only_recent = subscription.recent
        self._seat = room.table.visitor(subscription.token).seat
        self._after = subscription.after
        self._notes_seen = subscription.notes
        self._strikes_seen = subscription.strikes
        self._table_sent: object = None
        self._edition_in_lobby: str | None = None
        self._presence_sent: tuple[int, ...] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._is_behind = False
        self._has_ended = False

    async def run(self) -> None:
        """A page tests its connection with "ping". The answer is who is present."""
        client = object()
        self._room.audience.admit(self, self._seat)
        self.wake()
        try:
            while (message := await self._socket.receive())["type"] != "websocket.disconnect":
                self._services.rates.socket_messages.spend(client)
                if message.get("text") == _PING:
                    self._presence_sent = None
                    self.wake()
        finally:
            self._has_ended = True
            self._room.audience.remove(self)
            if self._sending is not None:
                self._sending.cancel()
                await asyncio.wait([self._sending])
            await self._room.wait_for_turn()  # to be cleared away, as a crowd may be leaving

    def wake(self) -> None:
        self._is_behind = True
        if self._sending is None and not self._has_ended:
            self._sending = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        """After a failure the socket is closed, which ends `run`."""
        try:
            while self._is_behind:
                self._is_behind = False
                if self._room.is_gone:
                    await self._raise_why_gone()
                await self._send_table()
                await self._send_presence()
            self._sending = None
        except WebSocketDisconnect:
            pass
        except BackroomError as fault:
            with suppress(WebSocketDisconnect):
                await _refuse(self._socket, fault)
        except Exception:
            _log.exception("An update could not be sent.")
            with suppress(WebSocketDisconnect):
                await self._socket.close(status.WS_1011_INTERNAL_ERROR)

    async def _raise_why_gone(self) -> NoReturn:
        async with self._room.taking_turns():
            await self._services.rooms.stored_table(self._room.table.id, 0)  # its refusal says why
        raise Conflict("The table has just been restored. Connect again.")

    async def _send_table(self) -> None:
        """The token is checked each time, for a stand-in's ends when the owner returns."""
        room, table = self._room, self._room.table
        visitor = table.visitor(self._token)
        if visitor.seat != self._seat:
            self._seat = visitor.seat
            room.audience.admit(self, visitor.seat)
        host_can_start = table.attendance.lobby.waits_for_host and table.host in room.present()
        news = (*table.version, host_can_start, *table.absent())
        if news != self._table_sent:
            if self._strikes_seen not in (None, table.strikes):
                self._after, self._notes_seen, self._strikes_seen = -1, 0, table.strikes
            wanted = Wanted(self._move_to_tell_after(table), self._notes_seen, self._only_recent)
            self._table_sent, self._notes_seen = news, table.note_count
            await _send(self._socket, self._services.updates.pieces(room, table, visitor, wanted))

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
        if not self._wants_presence:
            return
        present = tuple(sorted(self._room.present()))
        if present != self._presence_sent:
            self._presence_sent = present
            await _send(self._socket, _in_one_piece({"present": list(present)}))
