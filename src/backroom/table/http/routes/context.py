"""What the routes are handed."""

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from backroom.table.http.guards import client_of
from backroom.table.http.limits import RateLimits
from backroom.table.http.request_files import RequestFiles
from backroom.table.http.responses import Reply, WrittenReply
from backroom.table.http.site import Site
from backroom.table.live.entrance import Entrance
from backroom.table.live.reviews import Reviews
from backroom.table.live.room import Act, Room
from backroom.table.live.rooms import Rooms
from backroom.table.live.snapshot import snapshot_json
from backroom.table.live.updates import Updates
from backroom.table.replies import Snapshot
from backroom.table.storage.stored import StoredTable
from backroom.table.workers.pool import Given, WorkerPool
from backroom.table.workshop.jobs import WorkshopJobs
from backroom.table.workshop.press import Press

PRIVATE = "private"
"""The tag of a route that is for Backroom's own pages, and may change."""


@dataclass(frozen=True)
class Services:
    rooms: Rooms
    reviews: Reviews
    jobs: WorkshopJobs
    press: Press
    workshop_pool: WorkerPool
    rates: RateLimits
    site: Site
    scratch: Path
    """A folder of this process's own, for large bodies and replies, and for jobs."""
    entrance: Entrance
    updates: Updates
    client: str = ""
    """Who is asking, for the rate limits. Each request has its own."""


# These are coroutines because FastAPI sends a plain function to a thread.


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return replace(services, client=client_of(connection.scope))


async def _room(table_id: str, connection: HTTPConnection) -> Room:
    return await (await _services(connection)).rooms.room(table_id)


async def _stored_table(table_id: str, connection: HTTPConnection) -> StoredTable:
    return await (await _services(connection)).rooms.stored_table(table_id, 0)


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return None if bearer is None else bearer.credentials


async def _body_file(connection: HTTPConnection) -> Path:
    return RequestFiles.of(connection.scope).body()


async def _reply_file(connection: HTTPConnection) -> Path:
    return RequestFiles.of(connection.scope).reply()


BodyFile = Annotated[Path, Depends(_body_file)]
"""The body, for a route that `guards.py` allows a large one. A worker reads it."""
ReplyFile = Annotated[Path, Depends(_reply_file)]
"""Where a worker may write a large reply. Both files are deleted however the request ends."""
TheServices = Annotated[Services, Depends(_services)]
TheRoom = Annotated[Room, Depends(_room)]
TheStoredTable = Annotated[StoredTable, Depends(_stored_table)]
"""Without its history. It need not be one that can be played."""
Token = Annotated[str | None, Depends(_token)]


async def reply_after(
    act: Act[str | None, *Given], room: Room, token: str | None, *given: *Given
) -> Reply[Snapshot]:
    """Carry out a player's act, and answer with the table as it then is."""
    table = await room.change(act, token, *given)
    await asyncio.sleep(0)  # the players' sockets are served first
    return WrittenReply(snapshot_json(room, table, table.visitor(token)))
