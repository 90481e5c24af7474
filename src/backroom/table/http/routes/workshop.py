"""The workshop. On a shared server its routes need the host's key as a Bearer token."""

import asyncio
import secrets
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse

from backroom.core.content import Column, Sheet
from backroom.core.data import JsonObject
from backroom.core.hooks.study import Study
from backroom.core.state import bare_position
from backroom.press.size import check_paper
from backroom.runtime.extras import require_extra
from backroom.sheets.export import allowed_in
from backroom.table.errors import NotFound, NotSeated, TableError
from backroom.table.http.messages import NewJob, Seating
from backroom.table.http.responses import FileReply, Reply, TypedRoute, download, download_file
from backroom.table.http.routes.context import (
    PRIVATE,
    BodyFile,
    ReplyFile,
    TheRoom,
    TheServices,
    Token,
)
from backroom.table.live import acts, lobby
from backroom.table.live.game_cache import has_web_file, working_game
from backroom.table.replies import Created
from backroom.table.setups import game_for_setup
from backroom.table.workshop import replies, tasks
from backroom.table.workshop.jobs import RESULT, RESULT_FILES, VERSION
from backroom.table.workshop.messages import NewVersion, Sketch
from backroom.table.workshop.version import Version
from backroom.table.workshop.versions import Workshop

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
_JOB_RESULT = {
    "model": replies.Comparison,
    "content": {media_type: {} for media_type, _ in RESULT_FILES.values()},
}
_POLICY_OF_A_REPORT = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "sandbox allow-downloads; frame-ancestors 'none'"
)


async def _check_key(services: TheServices, token: Token) -> None:
    key = services.site.workshop_key
    if key is not None and not secrets.compare_digest(
        (token or "").encode(errors="replace"), key.encode()
    ):
        raise NotSeated("The workshop needs the host's key. The server prints it when it starts.")


async def _workshop(game: str, services: TheServices) -> Workshop:
    return Workshop(working_game(game), services.rooms.store, services.workshop_pool)


async def _version(workshop: "TheWorkshop", version_id: str) -> Version:
    return await asyncio.to_thread(workshop.load, version_id)


TheWorkshop = Annotated[Workshop, Depends(_workshop)]
TheVersion = Annotated[Version, Depends(_version)]

router = APIRouter(
    prefix="/workshop", tags=[PRIVATE], dependencies=[Depends(_check_key)], route_class=TypedRoute
)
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


@router.delete("/{game}/versions/{version_id}")
def delete_version(workshop: TheWorkshop, version_id: str) -> Reply[replies.Deleted]:
    workshop.delete(version_id)
    return Reply({})


@router.get("/{game}/versions/{version_id}/differences")
async def read_differences(
    workshop: TheWorkshop, version: TheVersion, against: str, reply: ReplyFile
) -> FileReply[list[replies.Difference]]:
    """What changes from the version `against` to this one."""
    await workshop.run(tasks.write_differences, await _version(workshop, against), version, reply)
    return FileReply(reply)


@router.get("/{game}/versions/{version_id}/workbook")
async def download_workbook(
    workshop: TheWorkshop, version: TheVersion, reply: ReplyFile
) -> Response:
    await workshop.run(tasks.write_workbook, version, reply)
    return download_file(reply, _WORKBOOK, f"{workshop.definition.name}.xlsx")


@router.post("/{game}/versions/{version_id}/tables")
async def open_table(
    workshop: TheWorkshop, version: TheVersion, sent: Seating, services: TheServices
) -> Reply[Created]:
    """Open a table with its own copy of the version."""
    services.rates.tables.spend(services.client)
    rooms, definition = services.rooms, workshop.definition
    seats = rooms.custom_bots.checked_seats(definition, sent.seats)
    setup = await workshop.run(tasks.setup_for_table, version, len(seats))
    game = await rooms.in_thread(game_for_setup, setup)
    made = await rooms.in_thread(acts.new_table, game, seats, sent.settings(), setup.content)
    return Reply({"id": await rooms.add_table(lobby.opened(made, sent.opening()))})


@router.post("/{game}/versions/{version_id}/jobs")
async def start_job(
    workshop: TheWorkshop, version: TheVersion, sent: NewJob, services: TheServices
) -> Reply[Created]:
    """Start a report, a comparison `against` another version, or a print kit."""
    name = workshop.definition.name
    flags, presets = [f"--players={sent.players}"], {VERSION: version}
    if sent.kind == "compare":
        presets["baseline.json"] = await _version(workshop, sent.against)
        flags += [f"--vary=preset=baseline.json,{VERSION}", "--json"]
    else:
        flags += [f"--preset={VERSION}", f"--out={RESULT}"]
    if sent.kind == "report":
        flags += ["--json", *["--thorough"] * sent.thorough]
    if sent.kind == "print":
        flags += [f"--paper={sent.paper}", *["--low-ink"] * sent.low_ink]
        flags += [f"--font={sent.font}"] if sent.font else []
    elif sent.games is not None:
        flags.append(f"--games={sent.games}")

    async def write_presets(folder: Path) -> None:
        await workshop.run(tasks.write_presets, presets, folder)

    return Reply({"id": await services.jobs.start(sent.kind, name, flags, write_presets)})


@router.post("/{game}/jobs/{job_id}/cures/{number}")
async def adopt_cure(
    workshop: TheWorkshop, job_id: str, number: int, services: TheServices
) -> Reply[Created]:
    """Save the version that a report was about, with the cure for its finding of that `number`.

    Findings count from 0. Asking again gives the same version, unless it was changed or deleted.
    """
    job = services.jobs.find(job_id)
    findings = await asyncio.to_thread(job.findings)
    is_known = job.game == workshop.definition.name and 0 <= number < len(findings)
    cure = findings[number]["cure"] if is_known else None
    if cure is None or not cure["mends"]:
        raise NotFound("That report has no such cure.")
    async with job.making_a_version:
        made = job.versions_of_cures.get(number)
        if made is None or not await asyncio.to_thread(workshop.holds, made):
            version = await workshop.run(tasks.cured_version, job.version_file, cure["options"])
            saved = await asyncio.to_thread(workshop.save_under_a_free_title, version)
            made = job.versions_of_cures[number] = await asyncio.to_thread(workshop.load, saved)
    return Reply({"id": made.id})


@open_router.get("/jobs/{job_id}/findings", tags=[PRIVATE])
async def read_findings(job_id: str, services: TheServices) -> Reply[list[replies.Finding]]:
    """Those of a report that is done, the worst of those that hold first."""
    return Reply(await asyncio.to_thread(services.jobs.find(job_id).findings))


@open_router.get("/jobs/{job_id}", tags=[PRIVATE])
async def read_job(job_id: str, services: TheServices) -> Reply[replies.JobStatus]:
    return Reply(services.jobs.find(job_id).status)


@open_router.delete("/jobs/{job_id}", tags=[PRIVATE], dependencies=[Depends(_check_key)])
async def cancel_job(job_id: str, services: TheServices) -> Reply[replies.JobStatus]:
    job = services.jobs.find(job_id)
    job.cancel()
    return Reply(job.status)


@open_router.get("/jobs/{job_id}/result", tags=[PRIVATE], responses={200: _JOB_RESULT})
async def read_result(job_id: str, services: TheServices) -> Response:
    job = services.jobs.find(job_id)
    if job.media_type != "text/html":
        return download_file(job.result(), job.media_type, job.file_name)
    policy = {"Content-Security-Policy": _POLICY_OF_A_REPORT}
    return FileResponse(job.result(), media_type=job.media_type, headers=policy)


@open_router.get("/tables/{table_id}/kit")
async def download_kit(room: TheRoom, services: TheServices, paper: str = "a4") -> Response:
    """The kit for a table's rules and cards, with any sheets filled in as a spectator sees."""
    require_extra("print", "Printing")
    services.rates.records.spend(services.client)
    check_paper(paper)
    table, limits = room.table, services.rates.limits
    definition, view = table.game.definition, table.state.view(None)
    if definition.designer.kit_size(bare_position(table.state), view) > limits.kit_pieces:
        raise limits.refusal("kit_pieces")
    key = (table.id, table.state.moves_made, table.strikes, paper)
    pdf = await services.press.run_once(key, tasks.kit, table.setup, view, paper, limits.kit_pieces)
    return download(pdf, "application/pdf", f"{definition.name}.pdf")
