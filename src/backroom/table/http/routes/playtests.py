"""Playtests: the designer's link and what comes of it, and what its players send."""

import asyncio
import json
from typing import Annotated, cast

from cachetools import LRUCache
from fastapi import APIRouter, Depends, Request, Response

from backroom.core.presentation import own_title
from backroom.table.errors import Conflict, NotFound, TableError
from backroom.table.http.messages import NewAnswers, NewNote, NoteId, PlaytestChange, Seating
from backroom.table.http.responses import FileReply, Reply, TypedRoute, download_file, file_stem
from backroom.table.http.routes.context import (
    PRIVATE,
    ReplyFile,
    Services,
    TheRoom,
    TheServices,
    Token,
)
from backroom.table.http.routes.workshop_context import (
    WORKBOOK,
    TheVersion,
    TheWorkshop,
    open_table_of,
    router_with_key,
    shared_address,
    workshop_of,
)
from backroom.table.replies import Created
from backroom.table.workshop import feedback_replies as replies
from backroom.table.workshop import own_feedback, tasks
from backroom.table.workshop.feedback import write_feedback
from backroom.table.workshop.feedback_workbook import write_feedback_workbook
from backroom.table.workshop.figures import bots_figures
from backroom.table.workshop.own_feedback import Author
from backroom.table.workshop.playtests import Playtest, Playtests
from backroom.table.workshop.versions import Workshop

_BOTS_FIGURES: LRUCache[tuple[str, int], replies.Figures] = LRUCache(200)
"""By playtest and number of players."""

router = router_with_key()
open_router = APIRouter(tags=[PRIVATE], route_class=TypedRoute)
"""For players, who have a playtest's link or a seat at one of its tables."""


async def _playtest(playtest_id: str, services: TheServices) -> Playtest:
    return await asyncio.to_thread(Playtests(services.rooms.store).find, playtest_id)


ThePlaytest = Annotated[Playtest, Depends(_playtest)]


async def _of_this_game(workshop: TheWorkshop, playtest: ThePlaytest) -> Playtest:
    if playtest.game != workshop.definition.name:
        raise NotFound("That playtest is of another game.")
    return playtest


DesignersPlaytest = Annotated[Playtest, Depends(_of_this_game)]


@router.post("/{game}/versions/{version_id}/playtests")
async def open_playtest(
    workshop: TheWorkshop, version: TheVersion, services: TheServices
) -> Reply[Created]:
    """The id is that of the link, /playtests/ID. Asking again for the same save gives the same."""
    players = await workshop.run(tasks.player_counts, version)
    playtests, game = Playtests(services.rooms.store), workshop.definition.name
    return Reply({"id": await asyncio.to_thread(playtests.open_for, game, version, players)})


@router.get("/{game}/playtests")
def list_playtests(
    workshop: TheWorkshop, services: TheServices
) -> Reply[list[replies.PlaytestInfo]]:
    return Reply(Playtests(services.rooms.store).of_game(workshop.definition.name))


@router.post("/{game}/playtests/{playtest_id}")
def change_playtest(
    playtest: DesignersPlaytest, sent: PlaytestChange, services: TheServices
) -> Reply[list[replies.PlaytestInfo]]:
    """The reply is all the game's playtests."""
    playtests = Playtests(services.rooms.store)
    if changes := sent.model_dump(exclude_none=True):
        playtests.change(playtest.id, changes.pop("instead_of", None), changes)
    return Reply(playtests.of_game(playtest.game))


@router.get("/{game}/playtests/{playtest_id}/feedback")
async def read_feedback(
    playtest: DesignersPlaytest, services: TheServices, file: ReplyFile
) -> FileReply[replies.Feedback]:
    await services.rooms.readers.run_in_turn(write_feedback, playtest.id, file)
    return FileReply(file)


async def _bots_figures(workshop: Workshop, playtest: Playtest, players: int) -> replies.Figures:
    if (figures := _BOTS_FIGURES.get((playtest.id, players))) is None:
        figures = await workshop.run(bots_figures, playtest.version, players)
        _BOTS_FIGURES[playtest.id, players] = figures
    return figures


@router.get("/{game}/playtests/{playtest_id}/bots")
async def read_bots_figures(
    workshop: TheWorkshop, playtest: DesignersPlaytest, players: int
) -> Reply[replies.Figures]:
    """The first time, bots play for a few seconds."""
    return Reply(await _bots_figures(workshop, playtest, players))


@router.get("/{game}/playtests/{playtest_id}/workbook")
async def download_feedback(
    workshop: TheWorkshop,
    playtest: DesignersPlaytest,
    services: TheServices,
    file: ReplyFile,
    request: Request,
) -> Response:
    sizes = await services.rooms.readers.run_in_turn(write_feedback, playtest.id, file)
    bots = [await _bots_figures(workshop, playtest, players) for players in sizes]
    name, site = playtest.version.name, shared_address(services, request)
    title = f"The playtest of {workshop.definition.title}: {name}"
    await workshop.run(write_feedback_workbook, title, bots, site, file)
    return download_file(file, WORKBOOK, f"{file_stem(playtest.game, name)}-playtest.xlsx")


@open_router.get("/playtests/{playtest_id}")
def read_invitation(playtest: ThePlaytest) -> Reply[replies.Invitation]:
    return Reply(
        {
            "game": playtest.game,
            "own_title": own_title(json.loads(playtest.version.content or "{}")),
            "version": playtest.version.name,
            "players": playtest.players,
            "is_open": playtest.is_open,
        }
    )


@open_router.post("/playtests/{playtest_id}/tables")
async def open_playtest_table(
    playtest: ThePlaytest, sent: Seating, services: TheServices
) -> Reply[Created]:
    if not playtest.is_open:
        raise Conflict("The designer has closed this playtest.")
    workshop = await workshop_of(playtest.game, services)
    table_id = await open_table_of(services, workshop, playtest.version, sent, playtest.id)
    return Reply({"id": table_id})


async def _author(room: TheRoom, token: Token) -> Author:
    table = room.table
    visitor = table.visitor(token)
    seat = visitor.seated()
    if table.settings.playtest_id is None:
        raise NotFound("This table is not part of a playtest.")
    if not table.has_started:
        raise Conflict("The game has yet to start.")
    earlier = list(table.attendance.past_stand_ins.values()).count(seat)
    return Author(table.id, seat, earlier + 1 if visitor.is_stand_in else 0)


TheAuthor = Annotated[Author, Depends(_author)]


def _own(services: Services, room: TheRoom, author: Author) -> Reply[replies.OwnFeedback]:
    store = services.rooms.store
    playtest = Playtests(store).find(room.table.settings.playtest_id or "")
    return Reply(own_feedback.own_feedback(store, author, playtest.questions))


@open_router.get("/tables/{table_id}/feedback")
def read_own_feedback(
    room: TheRoom, author: TheAuthor, services: TheServices
) -> Reply[replies.OwnFeedback]:
    """The designer's questions, and what you have sent. No other player ever sees it."""
    return _own(services, room, author)


@open_router.post("/tables/{table_id}/feedback/notes")
def pin_note(
    room: TheRoom, author: TheAuthor, sent: NewNote, services: TheServices
) -> Reply[replies.OwnFeedback]:
    if sent.move > room.table.state.moves_made:
        raise TableError(f"There has been no move {sent.move}.")
    note = cast(replies.PinnedNote, sent.model_dump())
    own_feedback.keep_note(services.rooms.store, author, note)
    return _own(services, room, author)


@open_router.delete("/tables/{table_id}/feedback/notes/{note_id}")
def take_back_note(
    room: TheRoom, author: TheAuthor, note_id: NoteId, services: TheServices
) -> Reply[replies.OwnFeedback]:
    own_feedback.take_back_note(services.rooms.store, author, note_id)
    return _own(services, room, author)


@open_router.post("/tables/{table_id}/feedback/answers")
def send_answers(
    room: TheRoom, author: TheAuthor, sent: NewAnswers, services: TheServices
) -> Reply[replies.OwnFeedback]:
    """They replace any that you sent before."""
    answers = [cast(replies.Answer, each.model_dump()) for each in sent.answers]
    own_feedback.keep_answers(services.rooms.store, author, answers)
    return _own(services, room, author)
