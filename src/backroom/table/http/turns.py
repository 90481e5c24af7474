"""Reads what sockets send a few at a time. Thousands may arrive or leave in the same instant."""

import asyncio
from collections import deque
from collections.abc import Callable

from backroom.table.live.giving_way import call_after_giving_way

_RUN_AT_ONCE = 2
"""In one turn of the event loop. Opening a socket takes about half a millisecond."""


class Turns:
    """Runs calls in their order, and lets the event loop do its other work in between."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()

    def add(self, call: Callable[[], None]) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._start_a_few)
        self._waiting.append(call)

    def _start_a_few(self) -> None:
        loop = asyncio.get_running_loop()
        for _ in range(min(_RUN_AT_ONCE, len(self._waiting))):
            loop.call_soon(self._waiting.popleft())
        if self._waiting:
            call_after_giving_way(self._start_a_few)


class ReadsInTurn(asyncio.Protocol):
    """Data that can wait does so, and nothing more is read from that client meanwhile."""

    turns: Turns
    transport: asyncio.Transport
    _held = b""

    def can_wait(self, data: bytes) -> bool:
        return True

    def data_received(self, data: bytes) -> None:
        if self._held:
            self._held += data
        elif self.can_wait(data):
            self._held = data
            self.turns.add(self._read_held)
        else:
            super().data_received(data)
            return
        self.transport.pause_reading()

    def _read_held(self) -> None:
        data, self._held = self._held, b""
        if not self.transport.is_closing():
            self.transport.resume_reading()
            super().data_received(data)
