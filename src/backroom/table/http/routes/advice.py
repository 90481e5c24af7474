"""Hints and suggestions during a game, and its review afterwards."""

from typing import cast

from fastapi import APIRouter

from backroom.bots.guide import suggestion
from backroom.table.errors import Forbidden
from backroom.table.http.messages import NamedDecision
from backroom.table.http.responses import Reply, TypedRoute
from backroom.table.http.routes.context import PRIVATE, TheRoom, TheServices, TheStoredTable, Token
from backroom.table.live import acts
from backroom.table.live.replays import check_no_secrets
from backroom.table.replies import Hint, Review, ReviewProgress
from backroom.table.seating import HUMAN
from backroom.table.workers import tasks

_SECONDS_PER_HINT = 2.0
_TIMEOUT_SECONDS = 20.0

router = APIRouter(prefix="/tables/{table_id}", route_class=TypedRoute)


@router.post("/hints")
async def ask_for_a_hint(
    room: TheRoom, token: Token, named: NamedDecision, services: TheServices
) -> Reply[Hint]:
    """A move and a reason, from your seat's knowledge alone. The table is told that you asked."""
    seat = room.table.visitor(token).seated()
    services.rates.hints.spend((room.table.id, seat))
    table = await room.change(acts.ask_for_a_hint, token, named.decision)
    saved = await services.rooms.in_thread(tasks.as_known_to, seat, table.setup, table.state)
    services.rooms.learning.begin(table.setup)
    pool = services.rooms.pool
    return Reply(await pool.run(_TIMEOUT_SECONDS, tasks.make_hint, saved, seat, _SECONDS_PER_HINT))


@router.post("/suggestions", tags=[PRIVATE])
async def suggest(
    room: TheRoom, token: Token, named: NamedDecision, services: TheServices
) -> Reply[Hint]:
    """The guide's move and reason. Nobody is told, so it is only for a person alone with bots."""
    table = room.table
    acts.ask_for_a_hint(table, token, named.decision)  # for its checks alone
    if [seat.kind for seat in table.seats].count(HUMAN) > 1:
        raise Forbidden("With other people at the table, ask for a hint.")
    seat = table.visitor(token).seated()
    suggested = await services.rooms.in_thread(suggestion, table.game, table.state, seat)
    return Reply(cast(Hint, suggested))


@router.get("/review")
async def read_review(
    table: TheStoredTable, services: TheServices
) -> Reply[Review | ReviewProgress]:
    """A finished game's winning chances and costliest decisions. Ask until `progress` is 1."""
    check_no_secrets(table, "A game can be reviewed only once it is over.")
    key = (table.id, table.version.edition)
    if key not in services.reviews:
        services.rates.records.spend(services.client)
        services.reviews.begin(key, table)
    return Reply(services.reviews.read(key))
