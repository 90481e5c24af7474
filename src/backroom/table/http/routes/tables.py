"""Opening a table, reading it, and playing at it."""

from typing import Annotated, Literal, cast

from fastapi import APIRouter, Query

from backroom.core.data import JsonObject
from backroom.core.registry import find_game, working_games
from backroom.table.errors import OnlyAReplay
from backroom.table.http.messages import (
    LAST_MOVE,
    ChatLine,
    Move,
    NamedMove,
    NewTable,
    Pace,
    Preview,
    Rematch,
    Strike,
)
from backroom.table.http.responses import FileReply, Reply, ReplyInPieces, TypedRoute, WrittenReply
from backroom.table.http.routes.context import (
    ReplyFile,
    TheRoom,
    TheServices,
    TheStoredTable,
    Token,
    reply_after,
)
from backroom.table.live import acts, deletion, lobby
from backroom.table.live.log_pages import Stretch
from backroom.table.live.reference import reference_json, reference_of_upload
from backroom.table.live.snapshot import public_seats, snapshot_json
from backroom.table.live.strikes import Target, strike
from backroom.table.live.updates import Wanted
from backroom.table.live.writings import write_writings
from backroom.table.replies import (
    Created,
    LogPage,
    Outcome,
    Reference,
    Snapshot,
    TableSummary,
    Writings,
)
from backroom.table.seating import has_started, identify
from backroom.table.setups import game_for_setup

router = APIRouter(prefix="/tables", route_class=TypedRoute)


@router.post("")
async def create_table(table: NewTable, services: TheServices) -> Reply[Created]:
    """Open a table. Play starts when every human seat is taken, unless it waits for its host."""
    services.rates.tables.spend(services.client)
    rooms, definition = services.rooms, find_game(table.game)
    seats = rooms.custom_bots.checked_seats(definition, table.seats)
    settings, chosen = table.settings(), (table.game, len(seats), table.preset, table.options)
    setup = await rooms.in_thread(rooms.games.for_new_table, *chosen)
    game = await rooms.in_thread(game_for_setup, setup)
    made = await rooms.in_thread(acts.new_table, game, seats, settings, setup.content)
    return Reply({"id": await rooms.add_table(lobby.opened(made, table.opening()))})


@router.get("/{table_id}")
async def read_table(
    room: TheRoom,
    token: Token,
    services: TheServices,
    after: Annotated[
        int | None,
        Query(ge=-1, le=LAST_MOVE, description="Add the events of later moves; -1 for all."),
    ] = None,
    notes: Annotated[
        int | None,
        Query(ge=0, le=LAST_MOVE, description="Add the notes past this many; 0 for all."),
    ] = None,
) -> Reply[Snapshot]:
    """The table as the token's seat sees it. Without a token, as a spectator does."""
    table, wanted = room.table, Wanted(after, notes)
    return ReplyInPieces(services.updates.pieces(room, table, table.visitor(token), wanted))


@router.get("/{table_id}/log")
async def read_log(
    room: TheRoom,
    token: Token,
    services: TheServices,
    move: Annotated[
        int, Query(ge=0, le=LAST_MOVE, description="Give the events of the moves before this.")
    ] = LAST_MOVE,
    note: Annotated[
        int, Query(ge=0, le=LAST_MOVE, description="Give the notes before this.")
    ] = LAST_MOVE,
) -> Reply[LogPage]:
    """A page of events and notes, as the token's seat sees them. `earlier` leads further back."""
    table = room.table
    moves, notes = range(min(move, table.state.moves_made + 1)), range(min(note, table.note_count))
    stretch = Stretch(table.visitor(token).seat, moves, notes)
    page = await services.updates.pages.last_page(room, table, stretch)
    return WrittenReply(b'{"strikes":%d,%b}' % (table.strikes, page.fields))


@router.get("/{table_id}/summary")
async def summarise_table(
    table_id: str, services: TheServices, token: Token
) -> Reply[TableSummary]:
    """Enough for a list of tables: the players, and who is awaited."""
    stored = await services.rooms.stored_table(table_id, 0)
    visitor = identify(stored.seats, stored.attendance, token)
    awaited: list[int] = []
    is_playable = not stored.is_upload
    if not stored.has_no_secrets:
        try:
            table = (await services.rooms.room(table_id)).table
            resigned = table.state.resigned()
            awaited = [seat for seat in table.attendance.awaited_since if seat not in resigned]
        except OnlyAReplay:
            is_playable = False
    name, waiting = stored.setup.game_name, stored.attendance.lobby
    sequel: Literal["rematch", "fork"] = "fork" if waiting.is_fork else "rematch"
    held = await services.rooms.seats_held_by(token) if stored.outcome else []
    return Reply(
        {
            "game": name,
            "title": find_game(name).title if name in working_games() else name,
            "version": stored.settings.version_name,
            "seats": public_seats(stored.seats),
            "started": has_started(stored.seats, waiting),
            "seat": visitor.seat,
            "you_are_replaced": visitor.is_replaced,
            "you_stand_in": visitor.is_stand_in,
            "awaited": awaited,
            "outcome": cast(Outcome | None, stored.outcome),
            "is_playable": is_playable,
            "changed_at": round(stored.changed_at),
            "strikes": stored.strikes,
            "seat_is_kept_for": sequel if visitor.seat in waiting.awaited else None,
            "deletion": deletion.open_request(stored.seats, stored.attendance),
            "next_seats": [
                {"table": each.table_id, "seat": each.seat} for each in held if not each.is_finished
            ],
        }
    )


@router.get("/{table_id}/reference")
async def read_reference(table: TheStoredTable, services: TheServices) -> Reply[Reference]:
    """What never changes at this table: its options, its rules as HTML, and its cards' faces."""
    rooms, longest_line = services.rooms, services.rates.limits.chat_characters
    if table.is_upload:
        written = await rooms.readers.run_in_turn(reference_of_upload, table.id, longest_line)
    else:
        written = await rooms.in_thread(reference_json, table.setup, longest_line)
    return WrittenReply(written)


@router.post("/{table_id}/moves")
async def make_move(
    table_id: str, token: Token, move: Move, services: TheServices
) -> Reply[Snapshot]:
    """Answer a decision. The reply is the table, and comes only once the move is stored."""
    room = await services.rooms.room_to_change(table_id)
    sent = move.decision, move.action, move.value, move.nonce
    return await reply_after(acts.move, room, token, *sent)


@router.post("/{table_id}/preview")
async def preview_value(
    room: TheRoom, token: Token, sent: Preview, services: TheServices
) -> Reply[JsonObject]:
    """What a free input would come to, such as where a path ends. Nothing is changed."""
    state, seat = room.table.state, room.table.visitor(token).seated()
    return Reply(await services.rooms.in_thread(state.preview, seat, sent.input, sent.draft))


@router.post("/{table_id}/undo")
async def undo_move(room: TheRoom, token: Token, named: NamedMove) -> Reply[Snapshot]:
    """Take back the move that the table names as `undo`."""
    return await reply_after(acts.undo, room, token, named.move)


@router.post("/{table_id}/resign")
async def resign(room: TheRoom, token: Token) -> Reply[Snapshot]:
    """Give up. If two or more players remain, a bot plays the seat on, and it cannot win."""
    return await reply_after(acts.resign, room, token)


@router.post("/{table_id}/chat")
async def chat(
    room: TheRoom, token: Token, line: ChatLine, services: TheServices
) -> Reply[Snapshot]:
    """Say something to the table and its spectators. It is no part of the game or its record."""
    limits = services.rates.limits
    if len(line.text) > limits.chat_characters:
        raise limits.refusal("chat_characters")
    services.rates.chat.spend((room.table.id, room.table.visitor(token).seated()))
    return await reply_after(acts.chat, room, token, line.text, line.nonce)


@router.post("/{table_id}/pace")
async def set_pace(
    room: TheRoom, token: Token, sent: Pace, services: TheServices
) -> Reply[Snapshot]:
    """Change how quickly bots move and events are shown, for the whole table."""
    services.rates.chat.spend((room.table.id, services.client))
    return await reply_after(acts.set_pace, room, token, sent.pace)


@router.get("/{table_id}/writings")
async def list_writings(
    room: TheRoom, token: Token, services: TheServices, file: ReplyFile
) -> FileReply[Writings]:
    """All that has been written at this table and can be struck, the newest first."""
    room.table.visitor(token).seated()
    await services.rooms.readers.run_in_turn(write_writings, room.table.id, token, file)
    return FileReply(file)


@router.post("/{table_id}/strikes")
async def strike_passage(
    room: TheRoom, token: Token, sent: Strike, services: TheServices
) -> Reply[Snapshot]:
    """Any player may have any words erased, for no stated reason."""
    room.table.visitor(token).seated()
    await strike(services.rooms, room.table.id, token, Target(**sent.model_dump()))
    return WrittenReply(snapshot_json(room, room.table, room.table.visitor(token)))


@router.post("/{table_id}/rematch")
async def set_up_rematch(
    room: TheRoom, token: Token, services: TheServices, sent: Rematch | None = None
) -> Reply[Created]:
    """Open the table that follows a finished one. Every player who asks gets the same id."""
    if room.table.rematch_id is None:
        services.rates.tables.spend(services.client)
    table = await room.change(acts.rematch, token, sent is not None and sent.keep_seats)
    assert table.rematch_id is not None
    return Reply({"id": table.rematch_id})
