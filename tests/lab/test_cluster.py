"""A real Dask scheduler and workers, as separate processes on loopback."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

from backroom.lab import cluster as clusters
from tests.support.command import run, run_json, run_process, start
from tests.support.server import eventually

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

pytestmark = pytest.mark.processes


@contextmanager
def dask(program, *flags):
    command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK_ONLY, *flags]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path):
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask("scheduler", "--port", "0", "--scheduler-file", file))
        address = json.loads(eventually(lambda: file.exists() and file.read_text()))["address"]
        flags = [address, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
        workers = [stack.enter_context(dask("worker", *flags)) for _ in range(2)]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield address, client, scheduler, workers


def test_a_cluster_that_loses_a_worker_gives_the_same_digest(cluster):
    address, client, _, workers = cluster
    job = [
        "sim",
        "auxiliary",
        "--bots",
        "search:20",
        "--set",
        "max_turns=8",
        "--games",
        120,
        "--json",
    ]
    with start(*job, "--cluster", address) as process:
        eventually(lambda: all(client.processing().values()))
        workers[0].kill()
        assert process.poll() is None
        printed, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (0, False), errors
    assert json.loads(printed)["digest"] == json.loads(run(*job).stdout)["digest"]

    compare = ["compare", "miles", "--vary", "target_points=1,3", "--games", 20, "--json"]
    assert run_process(*compare, "--cluster", address).stdout == run(*compare).stdout


def test_a_lost_scheduler_is_one_line_and_loses_no_game(cluster, tmp_path):
    address, _, scheduler, _ = cluster
    file = tmp_path / "games.csv"
    with start("sim", "miles", "--games", 10**8, "--out", file, "--cluster", address) as process:
        eventually(lambda: list(tmp_path.glob("*.parts/0*.parquet")))
        scheduler.kill()
        _, errors = process.communicate()
    assert errors.splitlines()[-1].startswith("Error: The cluster failed")
    assert ("Traceback" in errors, file.exists()) == (False, True), errors


def test_without_a_worker_or_an_answer_a_run_ends_and_keeps_its_games(
    cluster, tmp_path, monkeypatch
):
    address, client, scheduler, workers = cluster
    monkeypatch.setattr(clusters, "_SECONDS_TO_WAIT", 3)
    monkeypatch.setattr(clusters, "_SECONDS_BETWEEN_CHECKS", 0.5)
    file = tmp_path / "games.csv"

    def last_words_after(blow):
        def strike():
            eventually(lambda: list(tmp_path.glob("*.parts/0*.parquet")))
            blow()

        with ThreadPoolExecutor() as thread:
            struck = thread.submit(strike)
            done = run("sim", "miles", "--games", 10**8, "--out", file, "--cluster", address)
            struck.result()
        assert done.returncode == 1
        return done.stderr.splitlines()[-1]

    kept = f"Any finished games are in {file}. Run the same command to go on."
    silent = last_words_after(lambda: scheduler.send_signal(signal.SIGSTOP))
    assert silent == f"Error: The cluster failed: its scheduler no longer answers. {kept}"
    scheduler.send_signal(signal.SIGCONT)

    no_worker = "Error: The cluster failed: it has had no worker for 3 seconds."
    assert last_words_after(lambda: [it.kill() for it in workers]) == f"{no_worker} {kept}"
    games = len(file.read_text().splitlines())
    resumed = run_json("sim", "miles", "--games", games, "--out", file)
    assert resumed["resumed"] == games - 1 > 0

    assert client.nthreads() == {}
    never = run("compare", "miles", "--vary", "assets=1,2", "--cluster", address)
    assert never.stderr.splitlines() == ["Waiting up to 3 seconds for a worker.", no_worker]


def test_an_address_with_no_scheduler_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = run_process("sim", "miles", "--cluster", address)
    [line] = done.stderr.splitlines()
    assert (done.returncode, f"No Dask scheduler answers at '{address}'" in line) == (1, True)
