"""The HTTP and WebSocket routes under /api."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Query, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import ValidationError

from backroom._library import prepare
from backroom._manual import rules_html
from backroom.bots import bots_for
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import BackroomError
from backroom.core.registry import find_game, game_names
from backroom.table.errors import NotFound, NotSeated, TableError
from backroom.table.house import House
from backroom.table.messages import Draft, Move, NewPlayer, NewTable, Strike, Watch
from backroom.table.room import Room
from backroom.table.snapshot import snapshot
from backroom.table.store import HUMAN

_CLOSE_CODE_BASE = 4000
"""A socket that is refused closes with this plus the HTTP status."""

router = APIRouter(prefix="/api")


async def _house(connection: HTTPConnection) -> House:
    house: House = connection.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


async def _room(table_id: str, house: TheHouse) -> Room:
    return await house.room(table_id)


TheRoom = Annotated[Room, Depends(_room)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _seat(room: TheRoom, bearer: Bearer) -> int | None:
    return room.seat_of(None if bearer is None else bearer.credentials)


SeatOrSpectator = Annotated[int | None, Depends(_seat)]


def _seated(seat: int | None) -> int:
    if seat is None:
        raise NotSeated("Only a player may do that. Send your seat's token as a Bearer token.")
    return seat


@router.get("/games")
async def list_games(house: TheHouse) -> list[JsonObject]:
    """The games, with all that a set-up form needs."""
    return [_describe(find_game(name), house) for name in game_names()]


def _describe(definition: GameDefinition, house: House) -> JsonObject:
    return {
        "name": definition.name,
        "title": definition.title,
        "summary": definition.summary,
        "credit": definition.credit,
        "min_players": definition.min_players,
        "max_players": definition.max_players,
        "bots": list(bots_for(definition)),
        "options": [option.to_json() for option in definition.options],
        "presets": [
            {"name": each.name, "title": each.title, "help": each.help, "options": each.options}
            for each in definition.presets
        ],
        "own_sheets": list(house.own_cards.get(definition.name, {})),
    }


@router.get("/games/{name}/rules")
def read_rules(name: str) -> JsonObject:
    """A game's rules as written, as HTML."""
    if name not in game_names():
        raise NotFound("There is no such game.")
    definition = find_game(name)
    return {"html": rules_html(prepare(definition, definition.min_players, None, {}, {}))}


@router.post("/tables")
async def create_table(table: NewTable, house: TheHouse) -> JsonObject:
    """Open a table. Play starts when every human seat is taken."""
    room = await house.open_table(table.game, table.seats, table.preset, table.options, table.pace)
    return {"id": room.id}


@router.post("/tables/{table_id}/seats/{number}")
async def take_seat(room: TheRoom, number: int, player: NewPlayer) -> JsonObject:
    """Take a free seat. Its token is given out this once."""
    return {"token": await room.take_seat(number, player.name)}


@router.get("/tables/{table_id}")
async def read_table(
    room: TheRoom,
    seat: SeatOrSpectator,
    after: Annotated[
        int | None, Query(ge=-1, description="Add the events of later moves; -1 for all.")
    ] = None,
) -> JsonObject:
    """The table as the token's seat sees it. Without a token, as a spectator does."""
    return snapshot(room, seat, after)


@router.post("/tables/{table_id}/moves")
async def make_move(room: TheRoom, seat: SeatOrSpectator, move: Move) -> JsonObject:
    """Answer a decision. The reply is the table, and comes only once the move is stored."""
    await room.move(_seated(seat), move.decision, move.action, move.value)
    return snapshot(room, seat, None)


@router.post("/tables/{table_id}/preview")
async def preview_value(room: TheRoom, seat: SeatOrSpectator, draft: Draft) -> JsonObject:
    """What a free input would come to, such as where a path ends. Nothing is changed."""
    return await asyncio.to_thread(room.state.preview, _seated(seat), draft.input, draft.draft)


@router.get("/tables/{table_id}/reference")
def read_reference(room: TheRoom) -> JsonObject:
    """What never changes at this table: its options, its rules as HTML, and its cards' faces."""
    game = room.game
    return {
        "game": game.definition.name,
        "title": game.definition.title,
        "options": game.options,
        "rules": rules_html(game),
        "content": game.reference(),
        "exports": list(game.definition.exports),
    }


@router.get("/tables/{table_id}/record")
async def download_record(table_id: str, house: TheHouse) -> JSONResponse:
    """The whole game, once it is over, for `backroom replay`."""
    table = await house.stored_table(table_id)
    file_name = f"{table.setup['game']}-{table.id[:8]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return JSONResponse(table.record(), headers=headers)


@router.post("/tables/{table_id}/strikes")
async def strike_passage(room: TheRoom, seat: SeatOrSpectator, strike: Strike) -> JsonObject:
    """Any player may have a passage erased, for no stated reason."""
    _seated(seat)
    await room.strike(strike.move)
    return snapshot(room, seat, None)


@router.get("/tables/{table_id}/exports/{file_name}")
async def download_export(room: TheRoom, file_name: str) -> Response:
    """A document about a finished game, such as its chronicle."""
    text = room.export(file_name)
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(text, media_type="text/plain", headers=headers)


@router.post("/tables/{table_id}/rematch")
async def set_up_rematch(room: TheRoom, seat: SeatOrSpectator) -> JsonObject:
    """Open the table that follows a finished one. Every player who asks gets the same id."""
    if any(held.kind == HUMAN for held in room.seats):
        _seated(seat)
    return {"id": await room.rematch()}


@router.websocket("/tables/{table_id}/updates")
async def watch_table(socket: WebSocket, table_id: str, house: TheHouse) -> None:
    """Takes one `Watch` message, then sends the table whenever it changes."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            watch = Watch.model_validate_json(await socket.receive_text())
            room = await house.room(table_id)
            seat = room.seat_of(watch.token)
        except (ValidationError, KeyError):  # KeyError: the message was not text
            await _refuse(socket, HTTPStatus.BAD_REQUEST, 'Send {"token": …, "after": …} first.')
        except BackroomError as fault:
            status = fault.status if isinstance(fault, TableError) else HTTPStatus.BAD_REQUEST
            await _refuse(socket, status, str(fault))
        else:
            await _keep_up_to_date(socket, room, seat, watch.after)


async def _refuse(socket: WebSocket, status: HTTPStatus, detail: str) -> None:
    await socket.send_json({"detail": detail})
    await socket.close(_CLOSE_CODE_BASE + status)


async def _keep_up_to_date(socket: WebSocket, room: Room, seat: int | None, after: int) -> None:
    """Each socket sends at its own speed, so a slow one skips views but misses no event."""
    changed = asyncio.Event()
    changed.set()
    room.watchers.add(changed)
    closed = asyncio.create_task(_until_closed(socket))
    closed.add_done_callback(lambda _: changed.set())
    try:
        while await changed.wait() and not closed.done():
            changed.clear()
            update = snapshot(room, seat, after)
            after = update["moves"]
            await socket.send_json(update)
    finally:
        room.watchers.discard(changed)
        closed.cancel()


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
