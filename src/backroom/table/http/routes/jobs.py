"""The workshop's reports, comparisons and kits."""

import asyncio
import json
import mimetypes
from pathlib import Path
from typing import Annotated
from zipfile import ZipFile

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse

from backroom.table.errors import Conflict, NotFound
from backroom.table.http.messages import NewJob
from backroom.table.http.responses import Reply, TypedRoute, download_file, file_stem
from backroom.table.http.routes.context import PRIVATE, ReplyFile, Services, TheServices
from backroom.table.http.routes.workshop_context import (
    WORKBOOK,
    TheVersion,
    TheWorkshop,
    check_key,
    load_version,
    router_with_key,
    shared_address,
    workshop_of,
)
from backroom.table.replies import Created
from backroom.table.storage.stored import new_id
from backroom.table.workshop import replies, tasks
from backroom.table.workshop.command import PRINTED
from backroom.table.workshop.job_store import Order, StoredJob
from backroom.table.workshop.version import Version

_VERSION, _BASELINE = "version.json", "baseline.json"
_RESULTS: dict[replies.JobKind, tuple[str, str, str]] = {
    "report": ("A report on", "-report.html", "text/html"),
    "compare": ("A comparison of", "-comparison.json", "application/json"),
    "pdf": ("The kit for", ".pdf", "application/pdf"),
    "png": ("Print-on-demand pictures for", "-png.zip", "application/zip"),
    "tts": ("Tabletop Simulator files for", "-tts.zip", "application/zip"),
}
"""How each kind's title begins, how its file's name ends, and that file's media type."""
_JOB_RESULT = {
    "model": replies.Comparison,
    "content": {media_type: {} for *_, media_type in _RESULTS.values()},
}
_POLICY_OF_A_REPORT = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "sandbox allow-downloads; frame-ancestors 'none'"
)

router = router_with_key()
open_router = APIRouter(prefix="/jobs", tags=[PRIVATE], route_class=TypedRoute)
"""What a plain link must be able to fetch. Its ids cannot be guessed."""


async def _job(job_id: str, services: TheServices) -> StoredJob:
    return await asyncio.to_thread(services.jobs.stored.find, job_id)


TheJob = Annotated[StoredJob, Depends(_job)]


def _order(game: str, sent: NewJob, version: Version, other: Version | None, files: str) -> Order:
    """`files` is the address at which the job's own files will be served."""
    kind = sent.format if sent.kind == "print" else sent.kind
    opening, ending, _ = _RESULTS[kind]
    result = PRINTED if kind == "compare" else f"result{Path(ending).suffix}"
    flags = [f"--players={sent.players}"]
    if kind == "compare":
        flags += [f"--vary=preset={_BASELINE},{_VERSION}", "--json"]
    else:
        flags += [f"--preset={_VERSION}", f"--out={result}"]
    if kind == "report":
        flags += ["--json", *["--thorough"] * sent.thorough]
    if sent.kind == "print":
        flags += [f"--format={kind}", f"--paper={sent.paper}", *["--low-ink"] * sent.low_ink]
        flags += [*["--appendix"] * sent.appendix, *[f"--font={sent.font}"] * bool(sent.font)]
        flags += [*[f"--since={_BASELINE}"] * bool(other), *[f"--url={files}"] * (kind == "tts")]
    elif sent.games is not None:
        flags.append(f"--games={sent.games}")
    title = f"{opening} {version.name}"
    if other is not None:
        title += f" with {other.name}" if kind == "compare" else f": changes since {other.name}"
    is_partial = other is not None and kind != "compare"
    file_name = file_stem(game, version.name, "changes" * is_partial) + ending
    inputs = [_VERSION, *[_BASELINE] * bool(other)]
    return Order(kind, title, version.title, file_name, sent.kind, flags, inputs, result)


@router.post("/{game}/versions/{version_id}/jobs")
async def start_job(
    workshop: TheWorkshop,
    version: TheVersion,
    sent: NewJob,
    services: TheServices,
    request: Request,
) -> Reply[Created]:
    """Start a report, a comparison `against` another version, or a kit."""
    other_id = {"compare": sent.against, "print": sent.since, "report": None}[sent.kind]
    other = None if other_id is None else await load_version(workshop, other_id)
    job_id = new_id()
    files = f"{shared_address(services, request)}api/jobs/{job_id}/files/"
    order = _order(workshop.definition.name, sent, version, other, files)
    versions = {_VERSION: version} | ({} if other is None else {_BASELINE: other})
    await services.jobs.start(workshop, job_id, order, versions)
    return Reply({"id": job_id})


@router.get("/{game}/jobs")
def list_jobs(workshop: TheWorkshop, services: TheServices) -> Reply[list[replies.Job]]:
    """The latest first, whoever started them."""
    return Reply([job.to_json() for job in services.jobs.stored.of_game(workshop.definition.name)])


@router.post("/{game}/jobs/{job_id}/close")
def close_job(_: TheWorkshop, job: TheJob, services: TheServices) -> Reply[replies.Job]:
    """Put away one that has ended. Its result is kept."""
    if job.status["state"] == "running":
        raise Conflict("That job is still running.")
    services.jobs.stored.change(job.id, is_closed=True)
    return Reply(job._replace(is_closed=True).to_json())


@router.post("/{game}/jobs/{job_id}/cures/{number}")
async def adopt_cure(
    workshop: TheWorkshop, job: TheJob, number: int, services: TheServices, file: ReplyFile
) -> Reply[Created]:
    """Save the version that a report was about, with the cure for its finding of that `number`.

    Findings count from 0. Asking again gives the same version, unless it was changed or deleted.
    """
    findings, stored = await _findings(services, job, file), services.jobs.stored
    is_known = job.game == workshop.definition.name and 0 <= number < len(findings)
    cure = findings[number]["cure"] if is_known else None
    if cure is None or not cure["mends"]:
        raise NotFound("That report has no such cure.")
    async with services.jobs.making_a_version:
        cures = (await _job(job.id, services)).cures
        made = cures.get(str(number))
        if made is None or not await asyncio.to_thread(workshop.is_unchanged, made):
            await asyncio.to_thread(stored.copy_out, job.id, _VERSION, file)
            title = job.order.version_title
            version = await workshop.run(tasks.cured_version, file, title, cure["options"])
            made = await asyncio.to_thread(workshop.save_under_a_free_title, version)
            await asyncio.to_thread(stored.change, job.id, cures=cures | {str(number): made})
    return Reply({"id": made})


async def _copy_out(services: Services, job: StoredJob, name: str, file: Path) -> None:
    if job.status["state"] != "done":
        raise Conflict("That job has no result.")
    await asyncio.to_thread(services.jobs.stored.copy_out, job.id, name, file)


async def _findings(services: Services, job: StoredJob, file: Path) -> list[replies.Finding]:
    if job.order.kind != "report":
        raise Conflict("Only a report has findings.")
    await _copy_out(services, job, PRINTED, file)
    printed = await asyncio.to_thread(lambda: json.loads(file.read_bytes()))
    return [
        replies.Finding(
            sentence=it["sentence"],
            verdict=it["verdict"],
            cause=it["cause"],
            cure=it["cure"],
            why_no_cure=it["why_no_cure"],
        )
        for it in printed["bots"]["findings"]
    ]


@open_router.get("/{job_id}/findings")
async def read_findings(
    job: TheJob, services: TheServices, file: ReplyFile
) -> Reply[list[replies.Finding]]:
    """Those of a report that is done, the worst of those that hold first."""
    return Reply(await _findings(services, job, file))


@open_router.get("/{job_id}")
async def read_job(job: TheJob) -> Reply[replies.JobStatus]:
    return Reply(job.status)


@open_router.delete("/{job_id}", dependencies=[Depends(check_key)])
def cancel_job(job: TheJob, services: TheServices) -> Reply[replies.JobStatus]:
    services.jobs.stored.cancel(job.id)
    return Reply(services.jobs.stored.find(job.id).status)


@open_router.get("/{job_id}/result", responses={200: _JOB_RESULT})
async def read_result(job: TheJob, services: TheServices, file: ReplyFile) -> Response:
    await _copy_out(services, job, job.order.result, file)
    *_, media_type = _RESULTS[job.order.kind]
    if job.order.kind != "report":
        return download_file(file, media_type, job.order.file_name)
    policy = {"Content-Security-Policy": _POLICY_OF_A_REPORT}
    return FileResponse(file, media_type=media_type, headers=policy)


@open_router.get("/{job_id}/workbook")
async def download_comparison(job: TheJob, services: TheServices, file: ReplyFile) -> Response:
    if job.order.kind != "compare":
        raise Conflict("Only a comparison can be had as a workbook.")
    await _copy_out(services, job, job.order.result, file)
    workshop = await workshop_of(job.game, services)
    await workshop.run(tasks.write_comparison_workbook, job.order.title, file)
    return download_file(file, WORKBOOK, f"{Path(job.order.file_name).stem}.xlsx")


@open_router.get("/{job_id}/files/{name}")
async def read_file(job: TheJob, name: str, services: TheServices, file: ReplyFile) -> Response:
    """One of the pictures that a saved object for Tabletop Simulator asks for."""
    data = None
    if job.order.kind == "tts":
        await _copy_out(services, job, job.order.result, file)
        data = await asyncio.to_thread(_unzipped, file, name)
    if data is None:
        raise NotFound("That job has no such file.")
    return Response(data, media_type=mimetypes.guess_type(name)[0])


def _unzipped(file: Path, name: str) -> bytes | None:
    with ZipFile(file) as archive:
        return archive.read(name) if name in archive.namelist() else None
