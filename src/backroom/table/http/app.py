"""The web application: the API, the pages and their static files, all behind the guards."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Lifespan

from backroom import __version__
from backroom.core.data import JsonObject
from backroom.core.errors import BackroomError, RulesFault
from backroom.core.registry import working_games
from backroom.table.bodies import malformed
from backroom.table.devices.notices import Notices, NoticeSettings
from backroom.table.http.garbage import collecting_garbage
from backroom.table.http.guards import Guards
from backroom.table.http.limits import Limits, RateLimits
from backroom.table.http.messages import Subscription
from backroom.table.http.responses import Reply, refusal
from backroom.table.http.routes import (
    advice,
    deletion,
    devices,
    games,
    installing,
    jobs,
    playtests,
    records,
    seats,
    tables,
    updates,
    workshop,
)
from backroom.table.http.routes.context import Services
from backroom.table.http.shortcut import MoveShortcut
from backroom.table.http.site import Site
from backroom.table.live.bot_seats import keep_record_of
from backroom.table.live.entrance import Entrance
from backroom.table.live.reviews import Reviews
from backroom.table.live.rooms import Rooms
from backroom.table.live.updates import Updates
from backroom.table.live.upkeep import Upkeep
from backroom.table.replies import Refusal, SocketMessage
from backroom.table.storage.deleting import clear_away_or_log
from backroom.table.workshop.jobs import WorkshopJobs
from backroom.table.workshop.messages import NewVersion, Sketch
from backroom.table.workshop.press import Press
from backroom.table.workshop.versions import workshop_pool

_ON_THE_SOCKET = (
    "The WebSocket at /api/tables/{table_id}/updates takes one `Subscription`, "
    "and then sends a `SocketMessage` at each change."
)
_WEB = Path(__file__).parents[1] / "web"
_TEMPLATES = Environment(loader=FileSystemLoader(_WEB), autoescape=True)
_PAGES = {
    "/": "home/home.html",
    "/tables/{table_id}": "play/table.html",
    "/replays/{table_id}": "replay/replay.html",
    "/reviews/{table_id}": "review/review.html",
    "/workshop/{game}": "workshop/workshop.html",
    "/feedback/{game}": "playtest/feedback.html",
    "/playtests/{playtest_id}": "playtest/invitation.html",
}


class Api(FastAPI):
    def __init__(
        self, public_url: str | None = None, lifespan: Lifespan[FastAPI] | None = None
    ) -> None:
        super().__init__(
            title="Backroom",
            version=__version__,
            description=_ON_THE_SOCKET,
            lifespan=lifespan,
            servers=None if public_url is None else [{"url": public_url.rstrip("/")}],
            responses={"default": {"model": Refusal, "description": "A refusal, in a sentence."}},
            docs_url=None,  # FastAPI's own documentation pages load scripts from other hosts
            redoc_url=None,
            redirect_slashes=False,  # a redirect would lose a proxy's path prefix
        )
        for routes in (tables, updates, seats, deletion, records, advice, games, devices):
            self.include_router(routes.router, prefix="/api")
        for routes in (workshop, jobs, playtests):
            self.include_router(routes.router, prefix="/api")
            self.include_router(routes.open_router, prefix="/api")
        self.include_router(games.health_router)
        self.include_router(installing.router)
        self.exception_handler(HTTPStatus.NOT_FOUND)(_not_found)
        self.exception_handler(BackroomError)(_refused)
        self.exception_handler(RequestValidationError)(_malformed_request)
        self.exception_handler(Exception)(_our_own_fault)

    def openapi(self) -> JsonObject:
        """Adds the schemas that FastAPI does not see: the socket's, and those of large bodies."""
        description = super().openapi()
        sent = TypeAdapter(SocketMessage).json_schema(ref_template="#/components/schemas/{model}")
        description["components"]["schemas"] |= {
            "Presence": sent.pop("$defs")["Presence"],
            "SocketMessage": sent,
            "Subscription": Subscription.model_json_schema(),
            "Sketch": Sketch.model_json_schema(),
            "NewVersion": NewVersion.model_json_schema(),
        }
        return description


async def _where_its_record_is(rooms: Rooms, table_id: str | None) -> str:
    if table_id is not None:
        with suppress(BackroomError, OSError):
            record = await rooms.readers.run(keep_record_of, table_id)
            return f" The game before that is in {record}"
    return ""


async def _refused(request: Request, fault: BackroomError) -> Response:
    rooms, table_id = request.app.state.services.rooms, request.path_params.get("table_id")
    if isinstance(fault, RulesFault):
        logging.getLogger(__name__).error(
            "%s%s", fault, await _where_its_record_is(rooms, table_id)
        )
    rooms.note_refusal(fault, table_id)
    return refusal(fault)


async def _malformed_request(_: Request, fault: RequestValidationError) -> Response:
    first = fault.errors()[0]
    return refusal(malformed(first["loc"][1:], first))


async def _not_found(request: Request, fault: HTTPException) -> Response:
    path = request.scope["raw_path"].decode(errors="replace")
    if path.startswith("/api/"):
        return await http_exception_handler(request, fault)
    root = "../" * (path.count("/") - 1) or "./"
    page = _TEMPLATES.get_template("home/not-found.html").render(root=root)
    return HTMLResponse(page, HTTPStatus.NOT_FOUND)


async def _our_own_fault(_: Request, __: Exception) -> Response:
    detail = "Backroom has a fault of its own. The server's log has the details."
    return Reply[Refusal]({"detail": detail}, HTTPStatus.INTERNAL_SERVER_ERROR)


def create_app(
    rooms: Rooms, site: Site, limits: Limits, notice_settings: NoticeSettings, scratch: Path
) -> ASGIApp:
    pool, press, rates = workshop_pool(), Press(), RateLimits(limits)
    workshop_jobs = WorkshopJobs(rooms.store, pool, scratch)
    notices, reviews = Notices(rooms, notice_settings), Reviews(rooms.store)
    rooms.on_change = notices.consider

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            await asyncio.to_thread(clear_away_or_log, rooms.store)
            async with (
                collecting_garbage(lambda: not rooms.loaded),
                Upkeep(rooms, limits.idle_seconds).running(),
                workshop_jobs.running(),
            ):
                yield
        finally:  # also when a second Ctrl-C cuts the stop short
            notices.close()
            press.close()
            pool.close()
            reviews.close()
            rooms.close()

    app = Api(site.public_url, lifespan)
    entrance, feeds = Entrance(rooms), Updates(rooms.readers, scratch)
    app.state.services = Services(
        rooms, reviews, workshop_jobs, press, pool, rates, site, scratch, entrance, feeds
    )
    app.state.notices = notices
    for path, file in _PAGES.items():
        _add_page(app, path, file)
    _add_static_files(app)
    return Guards(MoveShortcut(app), site, rates, rooms.loaded, scratch)


def _add_page(app: FastAPI, path: str, file: str) -> None:
    @app.get(path, include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(_TEMPLATES.get_template(file).render(root="" if path == "/" else "../"))


def _add_static_files(app: FastAPI) -> None:
    """The addresses mirror the package's folders, so one relative import works in both."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain
    app.mount("/static/table/web", StaticFiles(directory=_WEB))
    for name, definition in working_games().items():
        folder = definition.folder
        if folder is not None and (folder / "web").is_dir():
            app.mount(f"/static/games/{name}/web", StaticFiles(directory=folder / "web"))
