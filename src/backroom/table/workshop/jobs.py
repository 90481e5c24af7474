"""Reports, comparisons and print kits. Each is the `backroom` command, run at a low priority."""

import asyncio
import json
import logging
import os
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import cast

from backroom.runtime.workers import how_it_ended, read_job_status
from backroom.table.bodies import writing_scratch
from backroom.table.errors import Conflict, NotFound, TooMany, WorkerUnavailable
from backroom.table.storage.stored import new_id
from backroom.table.workshop.replies import Finding, JobStatus
from backroom.table.workshop.version import Version

RESULT = "result"
VERSION = "version.json"
RESULT_FILES = {
    "report": ("text/html", "{game}-report.html"),
    "compare": ("application/json", "{game}-comparison.json"),
    "print": ("application/pdf", "{game}.pdf"),
}
"""The media type and the file name of each command's result."""
_MOST_RUNNING = 2
_MOST_KEPT = 20
_MOST_LINES_LOGGED = 60
_log = logging.getLogger(__name__)


class WorkshopJob:
    """The command runs in `folder`, which holds the presets that its flags name."""

    def __init__(self, command: str, game: str, flags: list[str], folder: Path) -> None:
        self.game = game
        self._command = command
        self.versions_of_cures: dict[int, Version] = {}
        """What each finding's cure has been made into, as it was when it was saved."""
        self.making_a_version = asyncio.Lock()
        self.media_type, file_name = RESULT_FILES[command]
        self.file_name = file_name.format(game=game)
        self.status = JobStatus(state="running", progress=0.0, time_left=None, problem=None)
        self._folder = folder
        with (folder / "printed").open("wb") as printed:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "backroom", command, game, *flags],
                cwd=folder,
                env={
                    **os.environ,
                    "BACKROOM_IN_WORKSHOP": "1",
                    "PYTHONUTF8": "1",
                    "PYTHONPATH": os.pathsep.join(sys.path),
                },
                stdin=subprocess.PIPE,
                stdout=printed,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # so that Ctrl-C reaches only the server
            )
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        """Each status line updates `status`. Other lines are logged if the command crashes."""
        assert self._process.stderr is not None
        others: deque[str] = deque(maxlen=_MOST_LINES_LOGGED)
        for line in filter(str.strip, self._process.stderr):
            if (update := read_job_status(line)) is None:
                others.append(line)
            elif self.is_running:
                self.status |= cast(JobStatus, update)
        ending = how_it_ended(self._process.wait())
        if self.is_running:
            printed = (
                f"It printed:\n{''.join(others).rstrip()}" if others else "It printed nothing."
            )
            title = f"{self._command} {self.game}"
            _log.warning("The workshop's job `%s` %s. %s", title, ending, printed)
            problem = f"The job {ending}." + " The server's log has the details." * bool(others)
            self.status |= {"state": "failed", "progress": 1.0, "problem": problem}

    @property
    def is_running(self) -> bool:
        return self.status["state"] == "running"

    def result(self) -> Path:
        """The file that it wrote, or else what it printed."""
        if self.status["state"] != "done":
            raise Conflict("That job has no result.")
        written = self._folder / RESULT
        return written if written.exists() else written.with_name("printed")

    def findings(self) -> list[Finding]:
        """Those of a report that is done. Call it from a thread."""
        if self._command != "report":
            raise Conflict("Only a report has findings.")
        printed = json.loads(self.result().with_name("printed").read_bytes())
        return [
            Finding(
                sentence=it["sentence"],
                verdict=it["verdict"],
                cause=it["cause"],
                cure=it["cure"],
                why_no_cure=it["why_no_cure"],
            )
            for it in printed["bots"]["findings"]
        ]

    @property
    def version_file(self) -> Path:
        """The version as it was when the job began."""
        return self._folder / VERSION

    def cancel(self) -> None:
        if self.is_running:
            self.status["state"] = "cancelled"
            self._process.kill()

    def discard(self) -> None:
        self.cancel()
        self._process.kill()  # it may have given its result, and have yet to end
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)


def _started(command: str, game: str, flags: list[str], folder: Path) -> WorkshopJob:
    try:
        return WorkshopJob(command, game, flags, folder)
    except OSError as fault:
        raise WorkerUnavailable(f"The job cannot start: {fault.strerror or fault}.") from None


class WorkshopJobs:
    """They live in one process's memory, and end with it."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._jobs: dict[str, WorkshopJob] = {}
        self._starting = asyncio.Lock()

    async def start(
        self, command: str, game: str, flags: list[str], prepare: Callable[[Path], Awaitable[None]]
    ) -> str:
        """`prepare` fills the job's folder."""
        async with self._starting:
            if sum(job.is_running for job in self._jobs.values()) >= _MOST_RUNNING:
                raise TooMany(
                    f"Only {_MOST_RUNNING} jobs may run at once. Wait for one, or cancel it."
                )
            if len(self._jobs) >= _MOST_KEPT:
                oldest = next(key for key, job in self._jobs.items() if not job.is_running)
                await asyncio.to_thread(self._jobs.pop(oldest).discard)
            job_id = new_id()
            folder = self._scratch / f"job-{job_id}"
            with writing_scratch():
                folder.mkdir()
            try:
                await prepare(folder)
                job = await asyncio.to_thread(_started, command, game, flags, folder)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            self._jobs[job_id] = job
            return job_id

    def find(self, job_id: str) -> WorkshopJob:
        if job_id not in self._jobs:
            raise NotFound("There is no such job. Results are kept only until the server stops.")
        return self._jobs[job_id]

    def close(self) -> None:
        for job in self._jobs.values():
            job.discard()
