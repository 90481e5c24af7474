"""The server's log says what a host needs, and gives away nothing."""

import asyncio
import logging
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from backroom import __version__
from backroom.table.logs import MOST_ALIKE_PER_MINUTE, keeping_a_log
from backroom.table.workers.pool import WorkerPool
from tests.support.server import PATIENCE, Server, ServerProcess, eventually
from tests.support.worker_tasks import fail_with

FIXTURES = Path(__file__).parents[1] / "fixtures"
LINE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} (INFO|WARNING|ERROR) (.*)")
PUBLIC = ("--public-url", "https://club.example/")


@pytest.mark.processes
def test_an_evenings_log_tells_its_story_and_holds_no_secret(tmp_path):
    file = tmp_path / "tables.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript((FIXTURES / "tables-0002-auxiliary.sql").read_text(encoding="utf-8"))
    file.chmod(0o600)
    environment = os.environ | {"BACKROOM_WORKSHOP_KEY": "open-sesame"}
    with ServerProcess(file, *PUBLIC, "--limit", "chat_characters=20", env=environment) as server:
        table = server.open_table()
        server.http.post("/api/device", json={})
        cookies = [cookie.value for cookie in server.http.cookies.jar]
        table.play(0, "place:airport")
        table.post("/chat", 0, text="Rumpelstiltskin")
        for _ in range(2 * MOST_ALIKE_PER_MINUTE):
            assert table.post("/chat", 0, text="Rumpelstiltskin" * 2).status_code == 413
        table.post("/resign", 1)
        server.process.terminate()
        server.process.wait(PATIENCE)
        log = server.log()
    told = [LINE.fullmatch(line)[2] for line in log.splitlines()]
    assert told[0].startswith("Migrating the database from version 0002 to ")
    assert told[1:] == [
        f"Backroom {__version__} is serving {server.url}/ from {file}",
        f"Table {table.id[:8]} was opened: auxiliary, for 2.",
        *["A client has reached the limit chat_characters."] * MOST_ALIKE_PER_MINUTE,
        f"Table {table.id[:8]} has finished, after 2 moves.",
        "Stopped by SIGTERM. The database is closed.",
    ]
    assert cookies
    for secret in (table.id, *table.tokens.values(), *cookies, "open-sesame", "Rumpel", "Player"):
        assert secret not in log + server.greeting


def test_a_databases_password_is_not_logged(postgres):
    address = postgres.create_database().replace("backroom@", "backroom:swordfish@")
    with ServerProcess(f"{address}&sslpassword=swordfish") as server:
        assert "from postgresql://backroom" in server.log()
        assert "swordfish" not in server.log()


def test_a_failing_database_is_logged_once_and_so_is_its_recovery(tmp_path):
    file = tmp_path / "tables.db"
    with Server(file) as server, closing(sqlite3.connect(file, isolation_level=None)) as other:
        table = server.open_table()
        for part in ("states", "servers"):
            other.execute(f"ALTER TABLE {part} RENAME TO mislaid_{part}")
        for _ in range(3):
            assert table.post("/chat", 0, text="Hello?").status_code == 503
        assert "works again" not in server.log()
        for part in ("states", "servers"):
            other.execute(f"ALTER TABLE mislaid_{part} RENAME TO {part}")
        eventually(lambda: "The database works again." in server.log())
        assert server.log().count("The database failed: no such table") == 1


@pytest.mark.processes
def test_the_journal_gets_levels_but_no_second_time_and_no_workshop_key(tmp_path):
    journal = tmp_path / "journal"
    command = ["-m", "backroom", "serve", "--no-browser", "--port", "0", *PUBLIC]
    with journal.open("w") as stream:
        status = journal.stat()
        service = subprocess.Popen(
            [sys.executable, *command, "--db", tmp_path / "tables.db"],
            stdout=stream,
            stderr=stream,
            env=os.environ | {"JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"},
        )
    try:
        eventually(lambda: "workshop" in journal.read_text())
    finally:
        service.terminate()
        service.wait(PATIENCE)
    started, *rest = journal.read_text().splitlines()
    assert started.startswith(f"<6>Backroom {__version__} is serving")
    assert rest == [
        "<6>The workshop is locked. To use it, set BACKROOM_WORKSHOP_KEY.",
        "<6>Stopped by SIGTERM. The database is closed.",
    ]


def test_an_unexpected_fault_is_logged_by_its_place_and_not_its_values(capsys):
    table_id, hand = "0123456789abcdef01234567", "Queen of spades"
    with keeping_a_log():
        try:
            raise KeyError(hand)
        except KeyError:
            logging.getLogger("a library").exception("It failed at /tables/%s", table_id)
    told = [LINE.fullmatch(line)[2] for line in capsys.readouterr().err.splitlines()]
    assert (told[0], told[-1]) == ("It failed at /tables/01234567", "KeyError")
    assert "test_logs.py" in told[2]


@pytest.mark.processes
def test_so_is_a_fault_in_a_worker_process(capsys):
    hand = "Queen of spades"
    with keeping_a_log(), closing(WorkerPool(1)) as pool:
        try:
            asyncio.run(pool.run(PATIENCE, fail_with, hand))
        except KeyError:
            logging.getLogger("a library").exception("It failed")
    log = capsys.readouterr().err
    assert ("in fail_with" in log, hand in log) == (True, False)


def test_the_lines_that_were_left_out_are_counted(capsys):
    with keeping_a_log():
        for second in [0] * (MOST_ALIKE_PER_MINUTE + 5) + [61]:
            line = {"msg": "Knock", "levelno": logging.WARNING, "created": second}
            logging.getLogger().handle(logging.makeLogRecord(line))
    *_, last = told = capsys.readouterr().err.splitlines()
    assert len(told) == MOST_ALIKE_PER_MINUTE + 1
    assert last.endswith("Knock (5 more like this were left out.)")
