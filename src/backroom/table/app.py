"""The web application: pages, static files, the API, and how its errors are worded."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from backroom import __version__
from backroom.core.data import JsonObject
from backroom.core.errors import BackroomError
from backroom.core.registry import find_game, game_names
from backroom.table.api import router
from backroom.table.errors import TableError
from backroom.table.house import House

_WEB = Path(__file__).parent / "web"
_ALWAYS_REVALIDATE = {"Cache-Control": "no-cache"}


class _FreshFiles(StaticFiles):
    """After an upgrade, a browser must not mix cached modules with new ones."""

    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(_ALWAYS_REVALIDATE)
        return response


def create_app(house: House) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        house.close()

    # FastAPI's own documentation pages load scripts from other hosts, so they are off.
    app = FastAPI(
        title="Backroom", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.house = house
    app.include_router(router)
    app.exception_handler(BackroomError)(_refusal)
    app.exception_handler(RequestValidationError)(_malformed_request)

    @app.get("/healthz")
    async def check_health() -> JsonObject:
        return {"ok": True}

    @app.get("/", include_in_schema=False)
    async def home_page() -> FileResponse:
        return FileResponse(_WEB / "home.html", headers=_ALWAYS_REVALIDATE)

    @app.get("/tables/{table_id}", include_in_schema=False)
    async def table_page() -> FileResponse:
        return FileResponse(_WEB / "table.html", headers=_ALWAYS_REVALIDATE)

    # The addresses mirror the package's folders, so one relative import works in both.
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain
    app.mount("/static/table/web", _FreshFiles(directory=_WEB))
    for name in game_names():
        folder = find_game(name).folder
        if folder is not None and (folder / "web").is_dir():
            app.mount(f"/static/games/{name}/web", _FreshFiles(directory=folder / "web"))
    return app


def _error(status: HTTPStatus, detail: str) -> Response:
    # ASCII escapes keep even a lone surrogate from a request sendable.
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


async def _refusal(_: Request, fault: BackroomError) -> Response:
    status = fault.status if isinstance(fault, TableError) else HTTPStatus.BAD_REQUEST
    return _error(status, str(fault))


async def _malformed_request(_: Request, fault: RequestValidationError) -> Response:
    first = fault.errors()[0]
    if first["type"] == "json_invalid":
        return _error(HTTPStatus.UNPROCESSABLE_ENTITY, "The request's body is not JSON.")
    place = ".".join(str(part) for part in first["loc"][1:]) or "the request's JSON body"
    problem = first["msg"].removeprefix("Value error, ")
    return _error(HTTPStatus.UNPROCESSABLE_ENTITY, f"Check {place}: {problem}.")
