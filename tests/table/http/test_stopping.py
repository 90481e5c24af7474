"""Any signal that asks the server to stop leaves one whole database file."""

import os
import random
import shutil
import signal
import socket
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.command import start
from tests.support.server import PATIENCE, Server, ServerProcess, eventually

pytestmark = pytest.mark.processes


def files_in(folder):
    return sorted(file.name for file in folder.iterdir())


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"])
def test_a_signal_sent_again_and_again_to_the_whole_group_leaves_one_whole_file(name, tmp_path):
    """A page is open, and the process of a bot that searches has only just been started."""
    file = tmp_path / "data" / "tables.db"
    with ServerProcess(file, start_new_session=True) as server:
        table = server.open_table()
        table.play_on(random.Random(1), moves=5)
        before = table.read(0, after=-1)

        def has_stopped():
            os.killpg(server.process.pid, signal.Signals[name])
            return server.process.poll() is not None

        with table.socket(0):
            server.open_table(["search:10000000", "human"], pace="instant")
            workers = eventually(lambda: workers_of(server))
            eventually(has_stopped)
        assert (server.process.returncode, server.errors()) == (0, "")
        assert server.log().endswith(f"Stopped by {name}. The database is closed.\n")
    assert not any(worker.is_running() for worker in workers)
    assert files_in(file.parent) == ["tables.db"]
    with Server(shutil.copyfile(file, tmp_path / "copy.db")) as copy:
        assert table.through(copy).read(0, after=-1) == before


def test_neither_a_reader_process_nor_an_endless_request_prevents_a_clean_stop(tmp_path):
    with (
        ServerProcess(tmp_path / "tables.db") as server,
        socket.create_connection(("127.0.0.1", server.port)) as client,
    ):
        assert server.open_table().request("GET", "/replay/0").status_code == 200
        [reader] = workers_of(server)
        assert str(tmp_path / "tables.db") in [file.path for file in reader.open_files()]
        client.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        server.open_table()
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert files_in(tmp_path) == ["tables.db"]


def test_a_signal_while_the_database_is_being_made_leaves_it_whole(tmp_path):
    file = tmp_path / "tables.db"
    with start("serve", "--no-browser", "--port", 0, "--db", file) as process:
        while not file.exists():
            assert process.poll() is None
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 0
    assert files_in(tmp_path) == ["tables.db"]
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT count(*) FROM states").fetchall() == [(0,)]


def test_under_nohup_a_closed_terminal_does_not_stop_it(tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)  # which is all that nohup does
    try:
        with ServerProcess(tmp_path / "tables.db") as server:
            server.process.send_signal(signal.SIGHUP)
            server.open_table().play(0, "place:airport")
            server.process.terminate()
            server.process.wait(PATIENCE)
            assert "Stopped by SIGTERM" in server.log()
    finally:
        signal.signal(signal.SIGHUP, usual)
