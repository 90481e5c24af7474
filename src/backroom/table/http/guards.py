"""What every request must pass before a route sees it, and the headers that every reply gets."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Container
from pathlib import Path

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from backroom.table.bodies import checked_json, writing_scratch
from backroom.table.errors import Forbidden, TableError
from backroom.table.http.limits import RateLimits
from backroom.table.http.request_files import RequestFiles
from backroom.table.http.responses import refusal
from backroom.table.http.site import Site

RECORDS_PATH = "/api/records"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_POLICY_HEADER = b"content-security-policy"
_EVERY_REPLY = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]
# After an upgrade, a browser must not mix cached modules with new ones.
_ALWAYS_REVALIDATE = (b"cache-control", b"no-cache")
_NEVER_KEEP = (b"cache-control", b"no-store")
_TABLE_IN_PATH = re.compile(r"/api/tables/([0-9a-f]+)")
_SHEETS_PATH = re.compile(r"/api/workshop/[^/]+/(uploads|pictures|checks|versions|workbooks)")


def client_of(scope: Scope) -> str:
    """Behind a proxy that uvicorn trusts, this is the address that the proxy passed on."""
    client = scope.get("client")
    return str(client[0]) if client else ""


class _ClientLeft(Exception):
    """It went away before the end of its request."""


class Guards:
    """`live_tables` are those in memory: a client's requests are counted apart for each."""

    def __init__(
        self,
        app: ASGIApp,
        site: Site,
        rates: RateLimits,
        live_tables: Container[str],
        scratch: Path,
    ) -> None:
        self._app = app
        self._site = site
        self._rates = rates
        self._limits = rates.limits
        self._live_tables = live_tables
        self._scratch = scratch
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            files = RequestFiles(scope, self._scratch)
            try:
                await self._request(scope, receive, _with_headers(scope, send))
            finally:
                await files.delete()
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        try:
            self._admit(scope, headers)
            body = await self._take_body(scope, headers, receive)
        except TableError as fault:
            await refusal(fault)(scope, receive, send)
            return
        except _ClientLeft:
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = client_of(scope)
        try:
            self._admit(scope, Headers(scope=scope))
            if self._sockets[client] >= self._limits.sockets:
                raise self._limits.refusal("sockets")
        except TableError as fault:
            await refusal(fault)(scope, receive, send)
            return
        self._sockets[client] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]

    def _admit(self, scope: Scope, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.accepts_host(host):
            raise Forbidden(
                "This server does not answer to that Host. Behind a proxy, give it --public-url."
            )
        if origin is not None and not self._site.accepts_origin(origin, host):
            raise Forbidden(
                "That Origin is another site's. Behind a proxy, give the server --public-url."
            )
        if scope["path"].startswith("/api/"):
            found = _TABLE_IN_PATH.match(scope["path"])
            table_id = found[1] if found and found[1] in self._live_tables else None
            self._rates.requests.spend((client_of(scope), table_id))

    async def _take_body(self, scope: Scope, headers: Headers, receive: Receive) -> bytes:
        """A body that may be large goes to a file instead, piece by piece and unread."""
        limit = _limit_on(scope)
        if int(headers.get("content-length", 0)) > getattr(self._limits, limit):
            raise self._limits.refusal(limit)
        if limit == "body_bytes":
            body = b"".join([piece async for piece in self._pieces(receive, limit)])
            return checked_json(body, self._limits.nesting)
        with writing_scratch(), RequestFiles.of(scope).body().open("wb") as file:
            async for piece in self._pieces(receive, limit):
                await asyncio.to_thread(file.write, piece)
        return b""

    async def _pieces(self, receive: Receive, limit: str) -> AsyncIterator[bytes]:
        deadline = asyncio.get_running_loop().time() + self._limits.patience_seconds
        room, has_more = getattr(self._limits, limit), True
        while has_more:
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise self._limits.refusal("patience_seconds") from None
            if message["type"] != "http.request":
                raise _ClientLeft
            piece, has_more = message.get("body", b""), message.get("more_body", False)
            room -= len(piece)
            if room < 0:
                raise self._limits.refusal(limit)
            yield piece


def _limit_on(scope: Scope) -> str:
    """The name of the size limit for this request."""
    if scope["method"] != "POST":
        return "body_bytes"
    if scope["path"] == RECORDS_PATH:
        return "record_bytes"
    return "sheet_bytes" if _SHEETS_PATH.fullmatch(scope["path"]) else "body_bytes"


def _with_headers(scope: Scope, send: Send) -> Send:
    caching = _NEVER_KEEP if scope["path"].startswith("/api/") else _ALWAYS_REVALIDATE

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = message.get("headers", [])
            policy = [] if _POLICY_HEADER in dict(own) else [(_POLICY_HEADER, _POLICY.encode())]
            keeping = [] if caching[0] in dict(own) else [caching]
            message["headers"] = [*own, *policy, *_EVERY_REPLY, *keeping]
        await send(message)

    return send_with_headers
