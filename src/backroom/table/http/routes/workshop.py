"""The workshop's versions: editing, saving, playing and downloading them."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from backroom.core.content import LONGEST_TEXT, Column, Sheet
from backroom.core.data import JsonObject
from backroom.core.hooks.designer import Designer
from backroom.core.hooks.study import Study
from backroom.core.state import bare_position
from backroom.press.printing import Printing
from backroom.runtime.extras import require_extra
from backroom.sheets.export import allowed_in
from backroom.sheets.pictures import id_of, media_type_of
from backroom.table.errors import NotFound, TableError
from backroom.table.http.messages import Seating
from backroom.table.http.responses import (
    FileReply,
    Reply,
    TypedRoute,
    download,
    download_file,
    file_stem,
)
from backroom.table.http.routes.context import BodyFile, ReplyFile, Services, TheRoom, TheServices
from backroom.table.http.routes.workshop_context import (
    WORKBOOK,
    TheVersion,
    TheWorkshop,
    load_version,
    open_table_of,
    router_with_key,
)
from backroom.table.live.game_cache import has_web_file
from backroom.table.replies import Created
from backroom.table.storage import pictures
from backroom.table.workshop import replies, tasks
from backroom.table.workshop.messages import NewVersion, Sketch

_FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
_NEVER_CHANGES = {"Cache-Control": "private, max-age=31536000, immutable"}

router = router_with_key()
open_router = APIRouter(route_class=TypedRoute)
"""What a plain link must be able to fetch. Its ids cannot be guessed."""


def _json_body(model: type[Sketch]) -> JsonObject:
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _sheet(sheet: Sheet) -> replies.SheetInfo:
    columns = list(map(_column, sheet.columns))
    return {
        "name": sheet.name,
        "help": sheet.help,
        "columns": columns,
        "describes": sheet.describes,
    }


def _column(column: Column) -> replies.ColumnInfo:
    help = f"{column.help} It may hold: {allowed_in(column)}." if column.high else column.help
    return {
        "name": column.name,
        "help": help,
        "choices": column.choices,
        "choices_from": column.choices_from,
        "is_number": column.high > 0,
        "is_picture": column.is_picture,
        "is_long": column.longest > LONGEST_TEXT,
    }


@router.get("/{game}")
def describe_workshop(workshop: TheWorkshop) -> Reply[replies.WorkshopInfo]:
    """A game's sheets, effects and versions."""
    definition = workshop.definition
    return Reply(
        {
            "sheets": list(map(_sheet, definition.sheets)),
            "effects": definition.designer.effects(),
            "vocabulary": definition.designer.vocabulary(),
            "defaults": {option.name: option.default for option in definition.options},
            "has_own_tools": has_web_file(definition, "designer.js"),
            "has_pieces": definition.has_pieces,
            "has_a_kit": type(definition.designer) is not Designer,
            "players_in_a_report": (definition.study or Study()).plan.players
            or definition.min_players,
            "versions": workshop.titles(),
        }
    )


@router.post("/{game}/uploads", openapi_extra={"requestBody": _FILE_BODY})
async def read_upload(
    workshop: TheWorkshop,
    body: BodyFile,
    reply: ReplyFile,
    name: Annotated[str, Query(max_length=255)],
) -> FileReply[replies.Upload]:
    """The sheets in a file, faulty cells and all. Nothing is kept."""
    if not workshop.definition.sheets:
        raise TableError("This game has no cards or other sheets.")
    await workshop.run(tasks.write_upload, name, body, reply)
    return FileReply(reply)


@router.post("/{game}/pictures", openapi_extra={"requestBody": _FILE_BODY})
async def upload_picture(
    workshop: TheWorkshop, body: BodyFile, redrawn: ReplyFile, services: TheServices
) -> Reply[Created]:
    """Keep a picture, drawn afresh. A version names its id in its `pictures` sheet."""
    await workshop.run(tasks.write_picture, body, redrawn)
    data = await asyncio.to_thread(redrawn.read_bytes)
    await _make_room(services, len(data))
    await asyncio.to_thread(pictures.keep_picture, services.rooms.store, id_of(data), data)
    return Reply({"id": id_of(data)})


async def _make_room(services: Services, size: int) -> None:
    store, limits = services.rooms.store, services.rates.limits

    async def is_full() -> bool:
        taken = await asyncio.to_thread(pictures.bytes_of_pictures, store)
        return taken + size > limits.all_pictures_bytes

    if await is_full():
        unused = await services.rooms.readers.run(pictures.unused_pictures)
        await asyncio.to_thread(pictures.delete_pictures, store, unused)
        if await is_full():
            raise limits.refusal("all_pictures_bytes")


@open_router.get("/pictures/{picture_id}")
def read_picture(picture_id: str, services: TheServices) -> Response:
    """A card's picture, by the `image` in a table's reference."""
    data = pictures.stored_pictures(services.rooms.store, [picture_id]).get(picture_id)
    if data is None:
        raise NotFound("This server has no such picture.")
    return Response(data, media_type=media_type_of(data), headers=_NEVER_CHANGES)


@router.post("/{game}/checks", openapi_extra=_json_body(Sketch))
async def check_sketch(
    workshop: TheWorkshop, body: BodyFile, reply: ReplyFile, services: TheServices
) -> FileReply[replies.Checked]:
    """Every fault and warning, by sheet, row and column. Nothing is kept."""
    await workshop.run(tasks.write_check, body, services.rates.limits.nesting, reply)
    return FileReply(reply)


@router.post("/{game}/versions", openapi_extra=_json_body(NewVersion))
async def save_version(
    workshop: TheWorkshop, body: BodyFile, services: TheServices
) -> Reply[Created]:
    """Keep a version that has no fault. No table or record is changed by it."""
    version, replaces = await workshop.run(
        tasks.checked_version, body, services.rates.limits.nesting
    )
    return Reply({"id": await asyncio.to_thread(workshop.save, version, replaces)})


@router.get("/{game}/versions/{version_id}")
async def read_version(
    workshop: TheWorkshop, version: TheVersion, reply: ReplyFile
) -> FileReply[replies.Version]:
    """The options and sheets in which it differs from the game as written."""
    await workshop.run(tasks.write_version, version, reply)
    return FileReply(reply)


@router.get("/{game}/versions/{version_id}/history")
def read_history(workshop: TheWorkshop, version: TheVersion) -> Reply[list[replies.Save]]:
    """Its saves, the latest first."""
    return Reply(workshop.history(version))


@router.delete("/{game}/versions/{version_id}")
def delete_version(
    workshop: TheWorkshop, version_id: str, revision: int | None = None
) -> Reply[replies.Deleted]:
    """With a `revision`, it is refused unless that is the latest save."""
    workshop.delete(version_id, revision)
    return Reply({})


@router.get("/{game}/versions/{version_id}/differences")
async def read_differences(
    workshop: TheWorkshop, version: TheVersion, against: str, reply: ReplyFile
) -> FileReply[list[replies.Difference]]:
    """What changes from the version `against` to this one."""
    await workshop.run(
        tasks.write_differences, await load_version(workshop, against), version, reply
    )
    return FileReply(reply)


@router.get("/{game}/versions/{version_id}/workbook")
async def download_workbook(
    workshop: TheWorkshop, version: TheVersion, reply: ReplyFile
) -> Response:
    await workshop.run(tasks.write_workbook, version, reply)
    return download_file(
        reply, WORKBOOK, f"{file_stem(workshop.definition.name, version.name)}.xlsx"
    )


@router.post("/{game}/workbooks", openapi_extra=_json_body(Sketch))
async def download_unsaved_workbook(
    workshop: TheWorkshop,
    body: BodyFile,
    reply: ReplyFile,
    services: TheServices,
    name: Annotated[str, Query(max_length=255)] = "",
) -> Response:
    """Work that has not been saved, faults and all. `name` is that of the version it began as."""
    await workshop.run(tasks.write_workbook_of_sketch, body, services.rates.limits.nesting, reply)
    stem = file_stem(workshop.definition.name, name, "unsaved")
    return download_file(reply, WORKBOOK, f"{stem}.xlsx")


@router.post("/{game}/versions/{version_id}/tables")
async def open_table(
    workshop: TheWorkshop, version: TheVersion, sent: Seating, services: TheServices
) -> Reply[Created]:
    """Open a table with its own copy of the version."""
    return Reply({"id": await open_table_of(services, workshop, version, sent, None)})


@open_router.get("/tables/{table_id}/kit")
async def download_kit(room: TheRoom, services: TheServices, paper: str = "a4") -> Response:
    """The kit for a table's rules and cards, with any sheets filled in as a spectator sees."""
    require_extra("print", "Printing")
    services.rates.records.spend(services.client)
    table, limits = room.table, services.rates.limits
    version = table.settings.version_name
    printing = Printing(paper, most_pieces=limits.kit_pieces, version=version)
    definition, view = table.game.definition, table.state.view(None)
    if definition.designer.kit_size(bare_position(table.state), view) > limits.kit_pieces:
        raise limits.refusal("kit_pieces")
    key = (table.id, table.state.moves_made, table.strikes, paper)
    database = services.rooms.readers.address
    pdf = await services.press.run_once(key, tasks.kit, database, table.setup, view, printing)
    return download(pdf, "application/pdf", f"{file_stem(definition.name, version)}.pdf")
