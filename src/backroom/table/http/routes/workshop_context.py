"""What the workshop's routes are handed. On a shared server they need the host's key."""

import asyncio
import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from backroom.table.errors import NotSeated
from backroom.table.http.messages import Seating
from backroom.table.http.responses import TypedRoute
from backroom.table.http.routes.context import PRIVATE, Services, TheServices, Token
from backroom.table.live import acts, lobby
from backroom.table.live.game_cache import working_game
from backroom.table.setups import game_for_setup
from backroom.table.workshop import tasks
from backroom.table.workshop.version import Version
from backroom.table.workshop.versions import Workshop

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def check_key(services: TheServices, token: Token) -> None:
    key = services.site.workshop_key
    if key is None or secrets.compare_digest((token or "").encode(errors="replace"), key.encode()):
        return
    problem = "That is not the host's key." if token else "The workshop needs the host's key."
    raise NotSeated(f"{problem} The server prints it when it starts.")


def router_with_key() -> APIRouter:
    guard = [Depends(check_key)]
    return APIRouter(prefix="/workshop", tags=[PRIVATE], dependencies=guard, route_class=TypedRoute)


def shared_address(services: Services, request: Request) -> str:
    """The home page's, for something that will be opened elsewhere."""
    return next(iter(services.site.shared_addresses), str(request.base_url))


async def workshop_of(game: str, services: TheServices) -> Workshop:
    return Workshop(working_game(game), services.rooms.store, services.workshop_pool)


TheWorkshop = Annotated[Workshop, Depends(workshop_of)]


async def load_version(workshop: TheWorkshop, version_id: str) -> Version:
    return await asyncio.to_thread(workshop.load, version_id)


TheVersion = Annotated[Version, Depends(load_version)]


async def open_table_of(
    services: Services, workshop: Workshop, version: Version, sent: Seating, playtest_id: str | None
) -> str:
    services.rates.tables.spend(services.client)
    rooms = services.rooms
    seats = rooms.custom_bots.checked_seats(workshop.definition, sent.seats)
    settings = replace(sent.settings(), version_name=version.name, playtest_id=playtest_id)
    setup = await workshop.run(tasks.setup_for_table, version, len(seats))
    game = await rooms.in_thread(game_for_setup, setup)
    made = await rooms.in_thread(acts.new_table, game, seats, settings, setup.content)
    return await rooms.add_table(lobby.opened(made, sent.opening()))
