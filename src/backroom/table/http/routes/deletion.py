"""Deleting a table, once all the people at it have agreed."""

import asyncio

from fastapi import APIRouter

from backroom.table.http.messages import DeletionVote, NewDeletion
from backroom.table.http.responses import Reply, TypedRoute
from backroom.table.http.routes.context import PRIVATE, Services, TheRoom, TheServices, Token
from backroom.table.live import deletion
from backroom.table.live.room import Room
from backroom.table.replies import DeletionProgress, SeatElsewhere
from backroom.table.storage.deleting import clear_away_or_log

router = APIRouter(route_class=TypedRoute)


@router.post("/tables/{table_id}/deletion")
async def ask_to_delete(
    room: TheRoom, token: Token, services: TheServices, sent: NewDeletion | None = None
) -> Reply[DeletionProgress]:
    """Ask the other people to delete the table. If there are none, it is deleted at once."""
    services.rates.chat.spend((room.table.id, room.table.visitor(token).seated()))
    await room.change(deletion.ask, token, None if sent is None else sent.nonce)
    return await _progress(room, services)


@router.post("/tables/{table_id}/deletion/votes")
async def vote_on_deletion(
    room: TheRoom, token: Token, vote: DeletionVote, services: TheServices
) -> Reply[DeletionProgress]:
    """Agree to delete the table, or end the request. The last agreement deletes it."""
    await room.change(deletion.vote, token, vote.request, vote.agree)
    return await _progress(room, services)


@router.get("/next-seats", tags=[PRIVATE])
async def list_next_seats(token: Token, services: TheServices) -> Reply[list[SeatElsewhere]]:
    """A token's seats at unfinished tables, for a browser whose way to them has been deleted."""
    held = await services.rooms.seats_held_by(token)
    return Reply([{"table": it.table_id, "seat": it.seat} for it in held if not it.is_finished])


async def _progress(room: Room, services: Services) -> Reply[DeletionProgress]:
    if room.is_gone:
        await asyncio.to_thread(clear_away_or_log, services.rooms.store)
        return Reply({"is_deleted": True, "deletion": None})
    request = deletion.open_request(room.table.seats, room.table.attendance)
    return Reply({"is_deleted": False, "deletion": request})
