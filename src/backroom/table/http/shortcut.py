"""Takes a well-formed move straight to its route. FastAPI's layers would cost more than the move.

Any other request goes the usual way, so FastAPI still words the refusal of a malformed one.
"""

import re
from collections.abc import Awaitable, Callable
from typing import cast

from fastapi import FastAPI, Request, Response
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import ValidationError
from starlette.types import Message, Receive, Scope, Send

from backroom.core.errors import BackroomError
from backroom.table.http.messages import Move
from backroom.table.http.routes.tables import make_move

_MOVES_PATH = re.compile(r"/api/tables/([0-9a-f]+)/moves")
_Handler = Callable[[Request, Exception], Awaitable[Response]]


class MoveShortcut:
    """It stands behind the guards, which hand over a request's body in one piece."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _MOVES_PATH.fullmatch(scope["path"])
        if not found:
            return await self._app(scope, receive, send)
        request, unread = Request(scope), [await receive()]
        move = _move_in(request, unread[0]["body"])
        if move is not None:
            return await self._answer(request, found[1], move, send)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)

    async def _answer(self, request: Request, table_id: str, move: Move, send: Send) -> None:
        scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
        bearer = token if token and scheme.lower() == "bearer" else None
        request.scope.update(app=self._app, path_params={"table_id": table_id})  # for the handlers
        try:
            reply: Response = await make_move(table_id, bearer, move, self._app.state.services)
        except BackroomError as fault:
            reply = await self._handler(BackroomError)(request, fault)
        except Exception as fault:
            reply = await self._handler(Exception)(request, fault)
            await reply(request.scope, request.receive, send)
            raise  # for the log
        await reply(request.scope, request.receive, send)

    def _handler(self, kind: type[Exception]) -> _Handler:
        return cast(_Handler, self._app.exception_handlers[kind])


def _move_in(request: Request, body: bytes) -> Move | None:
    if request.headers.get("content-type") != "application/json":
        return None
    try:
        return Move.model_validate_json(body)
    except ValidationError:
        return None
