"""A job's command reports its progress, its result and its errors in JSON lines."""

import json
import subprocess
import sys

import pytest

from backroom.cli import progress
from backroom.runtime.workers import read_job_status, report_job_status
from backroom.table.workshop.command import PRINTED, Command
from tests.support.command import PATIENCE
from tests.support.server import eventually


def statuses(text):
    return [status for line in text.splitlines() if (status := read_job_status(line))]


def test_progress_is_a_share_and_a_time(monkeypatch, capsys):
    monkeypatch.setenv("BACKROOM_IN_WORKSHOP", "1")
    monkeypatch.setattr(progress, "_SECONDS_ON_A_TERMINAL", 0)
    with progress.showing_progress(8) as advance:
        advance(2)
    assert statuses(capsys.readouterr().err) == [{"progress": 0.25, "time_left": "0:00:00"}]


def test_other_output_is_not_taken_for_a_status_and_does_not_hide_one(capsys):
    noise = ["Error: only words", "1 of 2 games (50%), about 0:00:01 left", "7", '{"job": 7}', "{}"]
    print(*noise, sep="\n", end="", file=sys.stderr)
    report_job_status(state="done")
    assert statuses(capsys.readouterr().err) == [{"state": "done"}]


def ended(folder, *flags):
    job = Command("compare", "miles", list(flags), folder)
    eventually(lambda: not job.is_running)
    return job


@pytest.mark.processes
def test_a_job_ends_with_its_result_or_with_the_commands_own_words(tmp_path):
    done = ended(tmp_path, "--vary=assets=1,2", "--games=2", "--json")
    assert (done.status["state"], json.loads((tmp_path / PRINTED).read_bytes())["games"]) == (
        "done",
        2,
    )
    failed = ended(tmp_path, "--vary=assets=1")
    assert (failed.status["state"], failed.status["problem"]) == (
        "failed",
        "--vary needs two values or more, as in --vary assets=A,B",
    )
    for job in (done, failed):
        job.discard()
    assert not tmp_path.exists()


@pytest.mark.processes
@pytest.mark.parametrize(
    ("code", "problem", "logged"),
    [
        (
            "raise SystemExit('A broken install.')",
            "The job ended with status 1. The server's log has the details.",
            "ended with status 1. It printed:\nA broken install.",
        ),
        (
            "import os; os.write(2, b'\\n'); os.kill(os.getpid(), 9)",
            "The job was killed (perhaps for lack of memory).",
            "was killed (perhaps for lack of memory). It printed nothing.",
        ),
    ],
)
def test_a_command_that_crashes_or_is_killed_says_so_to_the_designer_and_in_the_log(
    monkeypatch, tmp_path, caplog, code, problem, logged
):
    (tmp_path / "typer.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    job = ended(tmp_path)
    assert (job.status["state"], job.status["problem"]) == ("failed", problem)
    assert caplog.messages == [f"The workshop's job `compare miles` {logged}"]
    job.discard()


@pytest.mark.processes
def test_a_job_ends_with_its_server_though_nothing_waits_on_its_standard_input():
    """On Windows, a read that waits there would hang the import of NumPy."""
    job = """
import os, time
from backroom.runtime.workers import become_a_workshop_job
become_a_workshop_job()
print(os.path.samestat(os.fstat(0), os.stat(os.devnull)), flush=True)
time.sleep(3600)
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", job], stdin=pipe, stdout=pipe) as process:
        try:
            assert process.stdout.readline().strip() == b"True"
            assert process.poll() is None
            process.stdin.close()
            assert process.wait(PATIENCE) == 1
        finally:
            process.kill()
