"""What uvicorn's connections lack: an end to waiting for a client, and a message in pieces."""

import asyncio
from collections.abc import AsyncIterator

from starlette.websockets import WebSocketDisconnect
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from backroom.table.http.limits import Limits
from backroom.table.http.responses import SEND_IN_PIECES
from backroom.table.http.turns import ReadsInTurn, Turns

_FIRST_BYTE_OF_A_PONG = 0x8A
_BYTES_IN_A_PONG = 10


class _DropsTheDeaf(asyncio.Protocol):
    """Cuts off a client that has stopped reading. Closing would wait for it to read the rest."""

    unread_seconds: float
    transport: asyncio.Transport
    _unread_timer: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_unread()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def _watch_unread(self) -> None:
        loop, unread = asyncio.get_running_loop(), self.transport.get_write_buffer_size()
        self._unread_timer = loop.call_later(self.unread_seconds, self._check_unread, unread)

    def _check_unread(self, unread_before: int) -> None:
        if self.transport.get_write_buffer_size() < unread_before:
            self._watch_unread()
        else:
            self.transport.abort()

    def _stop_watching(self) -> None:
        if self._unread_timer is not None:
            self._unread_timer.cancel()


class _SendsInPieces(WebSocketsSansIOProtocol):
    """ASGI takes a message only whole, and as a string that it copies for each socket."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_IN_PIECES] = {"send": self._send_in_pieces}
        try:
            await super().run_asgi()
        finally:
            self.scope["extensions"].clear()  # a cycle would wait for the garbage collector

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # another cycle

    async def _send_in_pieces(self, pieces: AsyncIterator[tuple[bytes | memoryview, bool]]) -> None:
        """As the fragments of one text message, each once the client has read those before."""
        is_midway = False
        try:
            async for data, is_last in pieces:
                await self.writable.wait()
                if self.close_sent or self.transport.is_closing():
                    raise WebSocketDisconnect
                (self.conn.send_continuation if is_midway else self.conn.send_text)(data, is_last)
                self.transport.writelines(self.conn.data_to_send())
                is_midway = not is_last
        finally:
            if is_midway:  # no other message can follow half of one
                self.transport.abort()


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class SocketProtocol(_DropsTheDeaf, ReadsInTurn, _SendsInPieces):
        turns = Turns()
        unread_seconds = limits.unread_seconds

        def can_wait(self, data: bytes) -> bool:
            """The answer to a ping costs less to read than to queue."""
            return len(data) > _BYTES_IN_A_PONG or data[0] != _FIRST_BYTE_OF_A_PONG

    return SocketProtocol


def http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """It drops a connection that never gets as far as a request, too."""

    class HttpProtocol(_DropsTheDeaf, ReadsInTurn, HttpToolsProtocol):
        turns = Turns()
        unread_seconds = limits.unread_seconds
        _timer: asyncio.TimerHandle | None = None

        def can_wait(self, data: bytes) -> bool:
            """Only a request for a socket can, so that no move waits behind a crowd."""
            return data.startswith(b"GET ") and b"upgrade: websocket" in data.lower()

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._start_waiting()

        def on_headers_complete(self) -> None:
            self._stop_waiting()
            super().on_headers_complete()

        def on_response_complete(self) -> None:
            super().on_response_complete()
            if self.cycle is None or self.cycle.response_complete:
                self._start_waiting()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_waiting()
            super().connection_lost(exc)

        def _start_waiting(self) -> None:
            self._stop_waiting()
            self._timer = self.loop.call_later(limits.patience_seconds, self.transport.close)

        def _stop_waiting(self) -> None:
            if self._timer is not None:
                self._timer.cancel()

    return HttpProtocol
