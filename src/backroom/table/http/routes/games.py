"""The server itself, and its games: what a page needs before there is a table, and first games."""

from dataclasses import asdict, replace
from functools import cache
from typing import cast

import segno
from fastapi import APIRouter

from backroom.bots import instant_bots
from backroom.bots.guide import play_opening
from backroom.bots.levels import LEVELS
from backroom.core.definition import GameDefinition, Preset, first_game_rules
from backroom.core.hooks.tutorial import Tutorial
from backroom.core.options import resolve_options
from backroom.core.registry import find_game, working_games
from backroom.loading.library import prepare
from backroom.loading.rules_page import rules_html
from backroom.table import replies
from backroom.table.errors import DamagedFile, NotFound
from backroom.table.http.messages import Link
from backroom.table.http.responses import Reply, TypedRoute
from backroom.table.http.routes.context import PRIVATE, TheServices
from backroom.table.live.game_cache import game_for_table, has_web_file, working_game
from backroom.table.live.rooms import Rooms
from backroom.table.seating import HUMAN, named_seats
from backroom.table.settings import Settings
from backroom.table.setups import Setup
from backroom.table.storage.failures import FILE_IS_DAMAGED
from backroom.table.storage.stored import StoredTable, new_id

router = APIRouter(route_class=TypedRoute)
health_router = APIRouter(route_class=TypedRoute)


@health_router.get("/healthz")
async def check_health(services: TheServices) -> Reply[replies.Health]:
    """It fails with 503 while the database cannot be read, or its file is damaged."""
    damage = services.rooms.damage
    if damage.is_in_the_file:
        raise DamagedFile(FILE_IS_DAMAGED)
    await services.rooms.version_of("")
    rooms = services.rooms.loaded.values()
    sockets = sum(len(room.audience) for room in rooms)
    return Reply(
        {
            "ok": True,
            "tables_in_memory": len(rooms),
            "sockets": sockets,
            "damaged_tables": len(damage.set_aside),
        }
    )


@router.get("/server")
async def describe_server(services: TheServices) -> Reply[replies.ServerInfo]:
    """The address by which other devices reach this server, if they can, and its limits."""
    address = next(iter(services.site.shared_addresses), None)
    return Reply({"address": address, "limits": asdict(services.rates.limits)})


@router.post("/qr")
async def make_qr_code(link: Link, services: TheServices) -> Reply[replies.QrCode]:
    """A link's QR code, as rows of 1 for dark. It is posted because the link may hold a token."""
    code = await services.rooms.in_thread(lambda: segno.make_qr(link.url, error="m"))
    return Reply({"rows": ["".join(map(str, row)) for row in code.matrix]})


@router.get("/games")
async def list_games(services: TheServices) -> Reply[list[replies.GameInfo]]:
    """The games, with all that a set-up form needs."""
    return Reply([_describe(game, services.rooms) for game in working_games().values()])


def _describe(definition: GameDefinition, rooms: Rooms) -> replies.GameInfo:
    games = rooms.games
    return {
        "name": definition.name,
        "title": definition.title,
        "summary": definition.summary,
        "credit": definition.credit,
        "min_players": definition.min_players,
        "max_players": definition.max_players,
        "bots": [*LEVELS, *instant_bots(definition), *rooms.custom_bots.for_game(definition)],
        "has_cover": has_web_file(definition, "cover.svg"),
        "has_first_game": definition.tutorial is not None,
        "options": [cast(replies.OptionInfo, option.to_json()) for option in definition.options],
        "presets": [
            _describe_preset(each)
            for each in (*definition.presets, *games.own_presets.get(definition.name, []))
        ],
        "own_sheets": list(games.own_cards.get(definition.name, {})),
    }


def _describe_preset(preset: Preset) -> replies.PresetInfo:
    return {
        "name": preset.name,
        "title": preset.title,
        "help": preset.help,
        "options": preset.options,
        "group": preset.group,
    }


@router.get("/games/{name}/rules")
def read_rules(name: str) -> Reply[replies.RulesPage]:
    """A game's rules as written, as HTML."""
    return Reply({"html": _rules_as_written(working_game(name).name)})


@cache
def _rules_as_written(name: str) -> str:
    definition = find_game(name)
    return rules_html(prepare(definition, definition.min_players, None, {}, {}))


def _tutorial(definition: GameDefinition) -> Tutorial:
    if definition.tutorial is None:
        raise NotFound(f"{definition.title} has no guided first game.")
    return definition.tutorial


def _first_table(definition: GameDefinition, settings: Settings) -> StoredTable:
    """The server's own cards play no part in it, and its dice are the operating system's."""
    tutorial = _tutorial(definition)
    seats = named_seats([HUMAN, *tutorial.opponents])
    game = game_for_table(definition, len(seats), first_game_rules(tutorial))
    state = game.new()
    play_opening(game, state)
    history = [entry.to_json() for entry in state.history()]
    return StoredTable(new_id(), Setup.of(game), settings, seats, history, state.save())


@router.post("/games/{name}/first-games", tags=[PRIVATE])
async def open_first_game(
    name: str, services: TheServices, pace: str = Settings.pace
) -> Reply[replies.Created]:
    services.rates.tables.spend(services.client)
    table = await services.rooms.in_thread(_first_table, find_game(name), Settings(pace))
    return Reply({"id": await services.rooms.add_table(table)})


@router.get("/games/{name}/lessons", tags=[PRIVATE])
def read_lessons(name: str) -> Reply[replies.Lessons]:
    definition = find_game(name)
    tutorial = _tutorial(definition)
    options = resolve_options(definition.options, tutorial.options)
    lessons = [replace(it, text=it.text.format(**options)) for it in tutorial.lessons]
    return Reply({"lessons": lessons, "farewell": tutorial.farewell})
