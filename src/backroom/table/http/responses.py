"""How replies and refusals become HTTP responses."""

import logging
import re
import unicodedata
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from http import HTTPStatus
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from fastapi import Response
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute
from starlette.types import Message, Receive, Scope, Send

from backroom.core.errors import BackroomError, IllegalAction, RulesFault
from backroom.table.errors import FAULT_IN_THE_RULES, Deleted, TableError
from backroom.table.replies import Refusal, as_json

SEND_IN_PIECES = "backroom.send_in_pieces"
"""The ASGI extension by which a WebSocket takes one message as pieces of its text."""
_Content = TypeVar("_Content")
_SECONDS_BEFORE_RETRY = "2"
_WORTH_RETRYING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Reply(Response, Generic[_Content]):
    """JSON of a declared type. It is sent as it is, without FastAPI's slow validation."""

    def __init__(
        self, content: _Content, status: int = HTTPStatus.OK, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(as_json(content), status, headers, "application/json")


class FileReply(FileResponse, Generic[_Content]):
    """JSON of a declared type, sent piece by piece from the `ReplyFile` that a worker wrote."""

    def __init__(self, file: Path, headers: dict[str, str] | None = None) -> None:
        super().__init__(file, headers=headers, media_type="application/json")


class WrittenReply(Reply[_Content]):
    """The same, from JSON that has been written already."""

    def __init__(self, json: bytes) -> None:
        Response.__init__(self, json, media_type="application/json")


class ReplyInPieces(Reply[_Content]):
    """The same, from pieces of JSON, each with whether it is the last."""

    def __init__(self, pieces: AsyncGenerator[tuple[bytes | memoryview, bool], None]) -> None:
        Response.__init__(self, media_type="application/json")
        del self.headers["content-length"]
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._pieces) as pieces:
            data, is_last = await anext(pieces)  # which may yet be a refusal
            if is_last:
                self.headers["content-length"] = str(len(data))
            start = {"status": self.status_code, "headers": self.raw_headers}
            await send({"type": "http.response.start", **start})
            await send(_part_of_body(data, is_last))
            async for data, is_last in pieces:
                await send(_part_of_body(data, is_last))


def _part_of_body(data: bytes | memoryview, is_last: bool) -> Message:
    return {"type": "http.response.body", "body": bytes(data), "more_body": not is_last}


class TypedRoute(APIRoute):
    """Describes `Reply[T]` and `FileReply[T]` as giving `T`, and any other as giving a file."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **more: Any) -> None:
        content = get_args(endpoint.__annotations__["return"])
        more |= {"response_model": content[0]} if content else {"response_class": Response}
        super().__init__(path, endpoint, **more)


def status_of(fault: BackroomError) -> HTTPStatus:
    if isinstance(fault, RulesFault):
        return HTTPStatus.INTERNAL_SERVER_ERROR
    return fault.status if isinstance(fault, TableError) else HTTPStatus.BAD_REQUEST


def message_for(fault: BackroomError) -> str:
    return FAULT_IN_THE_RULES if isinstance(fault, RulesFault) else str(fault)


def refusal_for(fault: BackroomError) -> Refusal:
    if isinstance(fault, TableError) and fault.limit is not None:
        logging.getLogger(__name__).info("A client has reached the limit %s.", fault.limit)
        return {"detail": str(fault), "limit": fault.limit}
    if isinstance(fault, Deleted):
        return {"detail": str(fault), "deleted": fault.table_id}
    if isinstance(fault, IllegalAction) and fault.field:
        return {"detail": str(fault), "field": fault.field}
    return {"detail": message_for(fault)}


def refusal(fault: BackroomError) -> Reply[Refusal]:
    status = status_of(fault)
    headers = {"Retry-After": _SECONDS_BEFORE_RETRY} if status in _WORTH_RETRYING else {}
    return Reply(refusal_for(fault), status, headers)


def file_stem(*names: str) -> str:
    """Plain enough for a header and for any system."""
    plain = unicodedata.normalize("NFKD", " ".join(names)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))


def as_download(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file_name}"'}


def download_file(file: Path, media_type: str, file_name: str) -> Response:
    """It is sent piece by piece. If it is the request's `ReplyFile`, it is then deleted."""
    return FileResponse(file, media_type=media_type, headers=as_download(file_name))


def download(data: bytes, media_type: str, file_name: str) -> Response:
    return Response(data, media_type=media_type, headers=as_download(file_name))
