"""Before play starts: leaving and renaming, and the host's arranging of the seats."""

from fastapi import APIRouter

from backroom.core.game import Game
from backroom.table.errors import TableError
from backroom.table.http.messages import Lineup, LineupWithBots, NewName
from backroom.table.http.responses import Reply, TypedRoute, WrittenReply
from backroom.table.http.routes.context import Services, TheRoom, TheServices, Token, reply_after
from backroom.table.live import lobby
from backroom.table.live.room import Room
from backroom.table.live.snapshot import snapshot_json
from backroom.table.replies import Snapshot
from backroom.table.seating import HUMAN, Visitor
from backroom.table.setups import Setup, game_for_setup

router = APIRouter(route_class=TypedRoute)


@router.post("/rename")
async def rename(room: TheRoom, token: Token, sent: NewName) -> Reply[Snapshot]:
    """Play under another name."""
    return await reply_after(lobby.rename, room, token, sent.name)


@router.post("/leave")
async def leave(room: TheRoom, token: Token) -> Reply[Snapshot]:
    """Give your seat up. The reply is the table as a spectator sees it."""
    return WrittenReply(snapshot_json(room, await room.change(lobby.leave, token), Visitor()))


@router.post("/seats/{number}/free")
async def free_seat(room: TheRoom, token: Token, number: int, sent: Lineup) -> Reply[Snapshot]:
    """The host frees a seat that a person or a bot has, or that is kept for someone."""
    return await reply_after(lobby.give_seat, room, token, sent.lineup, number, HUMAN)


@router.post("/seats/{number}/fill")
async def give_seat_to_bot(
    room: TheRoom, token: Token, number: int, sent: LineupWithBots, services: TheServices
) -> Reply[Snapshot]:
    """The host gives a seat to a bot."""
    bot = _checked_bot(services, room, sent.bot)
    return await reply_after(lobby.give_seat, room, token, sent.lineup, number, bot)


@router.post("/seats/{number}/remove")
async def remove_seat(
    room: TheRoom, token: Token, number: int, sent: Lineup, services: TheServices
) -> Reply[Snapshot]:
    """The host removes a seat. Later seats move up, and keep their tokens."""
    smaller = await _resized_game(services, room, token, sent, -1)
    return await reply_after(lobby.remove_seat, room, token, sent.lineup, number, smaller)


@router.post("/extra-seat")
async def add_seat(
    room: TheRoom, token: Token, sent: Lineup, services: TheServices
) -> Reply[Snapshot]:
    """The host adds a free seat."""
    larger = await _resized_game(services, room, token, sent, +1)
    return await reply_after(lobby.add_seat, room, token, sent.lineup, larger)


@router.post("/start")
async def start(
    room: TheRoom, token: Token, sent: LineupWithBots, services: TheServices
) -> Reply[Snapshot]:
    """The host starts the game. Seats that are free, or whose players have not come, go to bots."""
    bot = _checked_bot(services, room, sent.bot)
    return await reply_after(lobby.start, room, token, sent.lineup, bot, room.present())


def _checked_bot(services: Services, room: Room, name: str) -> str:
    if name == HUMAN:
        raise TableError("Name a bot. A person takes a free seat for themselves.")
    [seat] = services.rooms.custom_bots.checked_seats(room.table.game.definition, [name])
    return seat.kind


async def _resized_game(
    services: Services, room: Room, token: str | None, sent: Lineup, more: int
) -> Game:
    """The table's game, with the same options and cards, for so many more players."""
    table = room.table
    players = len(table.seats) + more
    lobby.check_may_resize(table, token, sent.lineup, players)
    services.rates.tables.spend(services.client)
    resized = Setup(table.setup.rules | {"players": players}, table.setup.content)
    return await services.rooms.in_thread(game_for_setup, resized)
