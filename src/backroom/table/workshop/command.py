"""A job's process, which is the `backroom` command, run at a low priority."""

import logging
import os
import shutil
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path
from typing import cast

from backroom.runtime.workers import how_it_ended, read_job_status
from backroom.table.workshop.replies import JobStatus

PRINTED = "printed"
"""The file that holds its standard output."""
_MOST_LINES_LOGGED = 60
_log = logging.getLogger(__name__)


def just_begun() -> JobStatus:
    return JobStatus(state="running", progress=0.0, time_left=None, problem=None)


class Command:
    """It runs in `folder`, which holds the presets that its flags name."""

    def __init__(self, command: str, game: str, flags: list[str], folder: Path) -> None:
        self.folder = folder
        self.status = just_begun()
        self._title = f"{command} {game}"
        with (folder / PRINTED).open("wb") as printed:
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
            _log.warning("The workshop's job `%s` %s. %s", self._title, ending, printed)
            problem = f"The job {ending}." + " The server's log has the details." * bool(others)
            self.status |= {"state": "failed", "progress": 1.0, "problem": problem}

    @property
    def is_running(self) -> bool:
        return self.status["state"] == "running"

    def discard(self) -> None:
        if self.is_running:
            self.status["state"] = "cancelled"
        self._process.kill()  # it may have given its result, and have yet to end
        self._process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
