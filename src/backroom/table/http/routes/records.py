"""Replays, records and documents, and playing on from a finished game."""

import re
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Query, Response

from backroom.core.definition import Story, Typeset, export_names, story_of
from backroom.core.errors import RecordError, unknown
from backroom.core.game import Game
from backroom.core.replay import Timeline
from backroom.runtime.extras import require_extra
from backroom.table.bodies import read_json_body
from backroom.table.errors import Conflict, NotFound, OnlyAReplay
from backroom.table.http.messages import Fork
from backroom.table.http.responses import Reply, TypedRoute, as_download, download
from backroom.table.http.routes.context import BodyFile, Services, TheReplay, TheServices, Token
from backroom.table.live import lobby
from backroom.table.live.replays import Replay, uploaded_table
from backroom.table.replies import Created, GameRecord, ReplayFrame, ReplayLog
from backroom.table.setups import game_for_setup

AskedEyes = Annotated[
    str | None, Query(description="A seat's number, 'spectator' or 'all'. By default, your own.")
]
WithBookkeeping = Annotated[
    bool, Query(description="Also show the game's numbers, and the table talk.")
]
_RECORD_BODY = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
_ID_IN_FILE_NAME = 8
_TYPES_OF_TEXT = {".md": "text/markdown", ".html": "text/html"}

router = APIRouter(route_class=TypedRoute)


@router.get("/tables/{table_id}/replay")
async def read_replay(
    replay: TheReplay, token: Token, services: TheServices, eyes: AskedEyes = None
) -> Reply[ReplayLog]:
    """The whole log. Until the end, only with your own eyes or a spectator's."""
    return await services.rooms.in_thread(lambda: Reply(replay.log(replay.eyes(token, eyes))))


@router.get("/tables/{table_id}/replay/{move}")
async def read_frame(
    replay: TheReplay, token: Token, services: TheServices, move: int, eyes: AskedEyes = None
) -> Reply[ReplayFrame]:
    """The position after a move. With 'all', `views` has every seat's."""
    seen_with = replay.eyes(token, eyes)
    return await services.rooms.in_thread(lambda: Reply(replay.frame(move, seen_with)))


@router.get("/tables/{table_id}/record")
async def download_record(replay: TheReplay, services: TheServices) -> Reply[GameRecord]:
    """The whole game, once it is over."""
    game = re.sub(r"[^A-Za-z0-9]", "", replay.table.setup.game_name)
    headers = as_download(f"{game}-{replay.table.id[:_ID_IN_FILE_NAME]}.json")
    return await services.rooms.in_thread(lambda: Reply(replay.record(), headers=headers))


@router.post("/records", openapi_extra={"requestBody": _RECORD_BODY})
async def upload_record(body: BodyFile, services: TheServices) -> Reply[Created]:
    """Keep a record, and give the id of a table that has only its replay."""
    services.rates.records.spend(services.client)
    nesting = services.rates.limits.nesting
    table = await services.rooms.in_thread(lambda: uploaded_table(read_json_body(body, nesting)))
    return Reply({"id": await services.rooms.add_table(table)})


@router.post("/tables/{table_id}/forks")
async def play_on_from(replay: TheReplay, fork: Fork, services: TheServices) -> Reply[Created]:
    """Open a new table at any move of a finished game or an uploaded record."""
    services.rates.records.spend(services.client)
    rooms = services.rooms
    table = await rooms.in_thread(
        replay.fork, fork.move, fork.seats, fork.keep_seats, rooms.custom_bots, fork.settings()
    )
    return Reply({"id": await rooms.add_table(lobby.opened(table, fork.opening()))})


@router.get("/tables/{table_id}/exports/{file_name}")
async def download_export(
    replay: TheReplay, services: TheServices, file_name: str, bookkeeping: WithBookkeeping = False
) -> Response:
    """A document about a finished game, such as its chronicle."""
    in_thread = services.rooms.in_thread
    game = await in_thread(_game_of, replay)
    definition = game.definition
    if file_name not in export_names(definition):
        raise NotFound(unknown("export", file_name, export_names(definition)))
    story = await in_thread(_story_of, replay, game, bookkeeping)
    if file_name in definition.typeset_exports:
        pdf = await _typeset(definition.typeset_exports[file_name], story, services)
        return download(pdf, "application/pdf", file_name)
    text = await in_thread(definition.exports[file_name], story)
    media_type = _TYPES_OF_TEXT.get(PurePath(file_name).suffix, "text/plain")
    return download(text.encode(errors="replace"), media_type, file_name)


def _game_of(replay: Replay) -> Game:
    try:
        return game_for_setup(replay.table.setup)
    except RecordError as fault:
        raise OnlyAReplay(str(fault)) from None


def _story_of(replay: Replay, game: Game, with_bookkeeping: bool) -> Story:
    """An uploaded record has no saved state, so it is played to its end."""
    table = replay.table
    history = table.entries()
    if table.is_upload:
        state = Timeline(game).state_after(history, table.moves)
    else:
        state = game.restore(table.state)
    if not state.is_over:
        raise Conflict("The game is not over yet.")
    names = [f"{seat.name}" for seat in table.seats]
    return story_of(names, state.view(None), history, with_bookkeeping)


async def _typeset(export: Typeset, story: Story, services: Services) -> bytes:
    require_extra("print", "A PDF")
    from backroom.press.books import typeset

    services.rates.records.spend(services.client)
    data = await services.rooms.in_thread(export.data, story)
    printed = await services.press.run(typeset, export.template, data)
    return printed.pdf
