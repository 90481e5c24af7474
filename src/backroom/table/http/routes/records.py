"""Replays, records and documents, and playing on from a finished game."""

import re
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Query, Response

from backroom.core.registry import find_game
from backroom.runtime.extras import require_extra
from backroom.table.http.messages import Fork
from backroom.table.http.responses import (
    FileReply,
    Reply,
    TypedRoute,
    WrittenReply,
    as_download,
    download_file,
    file_stem,
)
from backroom.table.http.routes.context import (
    BodyFile,
    ReplyFile,
    TheServices,
    TheStoredTable,
    Token,
)
from backroom.table.live import exports, replays, uploads
from backroom.table.replies import Created, GameRecord, ReplayFrame, ReplayLog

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
    table: TheStoredTable,
    token: Token,
    services: TheServices,
    file: ReplyFile,
    eyes: AskedEyes = None,
) -> FileReply[ReplayLog]:
    """The whole log. Until the end, only with your own eyes or a spectator's."""
    await services.rooms.readers.run_in_turn(replays.write_log, table.id, token, eyes, file)
    return FileReply(file)


@router.get("/tables/{table_id}/replay/{move}")
async def read_frame(
    table: TheStoredTable, token: Token, services: TheServices, move: int, eyes: AskedEyes = None
) -> Reply[ReplayFrame]:
    """The position after a move. With 'all', `views` has every seat's."""
    readers = services.rooms.readers
    return WrittenReply(await readers.run_in_turn(replays.frame_json, table.id, token, eyes, move))


@router.get("/tables/{table_id}/record")
async def download_record(
    table: TheStoredTable, services: TheServices, file: ReplyFile
) -> FileReply[GameRecord]:
    """The whole game, once it is over."""
    await services.rooms.readers.run_in_turn(replays.write_record, table.id, file)
    game = re.sub(r"[^A-Za-z0-9]", "", table.setup.game_name)
    stem = file_stem(game, table.settings.version_name, table.id[:_ID_IN_FILE_NAME])
    return FileReply(file, as_download(f"{stem}.json"))


@router.post("/records", openapi_extra={"requestBody": _RECORD_BODY})
async def upload_record(body: BodyFile, services: TheServices) -> Reply[Created]:
    """Keep a record, and give the id of a table that has only its replay."""
    services.rates.records.spend(services.client)
    rooms = services.rooms
    table = await rooms.readers.run(uploads.read_upload, body, services.rates.limits.nesting)
    return Reply({"id": await rooms.add_table(table)})


@router.post("/tables/{table_id}/forks")
async def play_on_from(table: TheStoredTable, fork: Fork, services: TheServices) -> Reply[Created]:
    """Open a new table at any move of a finished game or an uploaded record."""
    services.rates.records.spend(services.client)
    replays.check_no_secrets(table, replays.NOT_YET_A_FORK)
    rooms = services.rooms
    seats = rooms.custom_bots.checked_seats(find_game(table.setup.game_name), fork.seats)
    asked = replays.ForkRequest(fork.move, seats, fork.keep_seats, fork.settings(), fork.opening())
    forked = await rooms.readers.run_in_turn(replays.fork, table.id, asked)
    return Reply({"id": await rooms.add_table(forked)})


@router.get("/tables/{table_id}/exports/{file_name}")
async def download_export(
    table: TheStoredTable,
    services: TheServices,
    file: ReplyFile,
    file_name: str,
    bookkeeping: WithBookkeeping = False,
) -> Response:
    """A document about a finished game, such as its chronicle."""
    asked = file_name, bookkeeping, file
    template = await services.rooms.readers.run_in_turn(exports.write_export, table.id, *asked)
    if template is None:
        media_type = _TYPES_OF_TEXT.get(PurePath(file_name).suffix, "text/plain")
        return download_file(file, media_type, file_name)
    require_extra("print", "A PDF")
    services.rates.records.spend(services.client)
    await services.press.run(exports.typeset_in_place, template, file)
    return download_file(file, "application/pdf", file_name)
