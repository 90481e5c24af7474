"""`backroom backup` and `restore`, on a running server's data."""

import os
import random
import signal
import sqlite3
import stat
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pytest
import sqlalchemy as sa

from backroom.core.wording import counted
from backroom.table.errors import NotFound
from backroom.table.storage.database import describe, opened
from backroom.table.storage.deleting import clear_away
from backroom.table.storage.schema import deletions, tables
from backroom.table.storage.store import Store
from backroom.table.storage.stored import new_id
from tests.support.command import refusal, run, start
from tests.support.server import Server, ServerProcess, Table, receive_until

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_a_backup_taken_during_play_restores_into_the_other_kind_of_database(
    database, postgres, tmp_path
):
    other = postgres.create_database() if "sqlite" in database else f"sqlite:///{tmp_path}/other.db"
    with Server(database) as server, Server(other) as elsewhere:
        still, busy = server.open_table(game="miles"), server.open_table()
        still.play_on(random.Random(1), moves=12)
        still.post("/chat", 0, text="Back in a week")
        done = threading.Event()

        def keep_playing(dice):
            while not done.is_set():
                busy.play_on(dice, moves=1)

        player = threading.Thread(target=keep_playing, args=[random.Random(2)])
        player.start()
        backed_up = run("backup", tmp_path / "backup.db", "--db", database)
        done.set()
        player.join()
        assert backed_up.stdout.startswith("Backed up 2 tables")
        restored = run("restore", tmp_path / "backup.db", "--db", other)
        assert restored.stdout == f"Restored 2 tables to {describe(sa.make_url(other))}.\n"

        everything = {"after": -1, "notes": 0}
        assert still.through(elsewhere).read(1, **everything) == still.read(1, **everything)
        copy = busy.through(elsewhere).read(0)
        assert copy["view"] == busy.request("GET", f"/replay/{copy['moves']}", 0).json()["view"]
        busy.through(elsewhere).play_on(random.Random(3), moves=5)


def test_restoring_keeps_later_play_unless_told_to_replace_it(database, tmp_path):
    with Server(database) as server:
        table = server.open_table()
        table.play(0, "place:airport")
        before = table.read(1)
        run("backup", tmp_path / "backup.db", "--db", database)
        table.play(1, "place:training")
        assert "Left 1 table" in run("restore", tmp_path / "backup.db", "--db", database).stdout
        with table.socket() as socket:
            receive_until(socket, lambda table: table["moves"] == 2)
            run("restore", tmp_path / "backup.db", "--db", database, "--replace")
            receive_until(socket, lambda table: table["moves"] == 1)
        assert table.read(1) == before
        table.play(1, "place:intelligence")


@pytest.mark.processes
def test_a_deleted_database_can_be_restored_under_the_running_server(tmp_path):
    database = f"sqlite:///{tmp_path}/tables.db"
    with ServerProcess(database) as server:
        table = server.open_table()
        run("backup", tmp_path / "backup.db", "--db", database)
        table.play(0, "place:airport")
        for file in tmp_path.glob("tables.db*"):
            file.unlink()
        assert "its file is missing" in table.post("/chat", 0, text="Hello?").json()["detail"]
        assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
        table.play(0, "place:training")
        server.restart()
        assert "Training" in str(table.read(after=0)["events"])


def test_mistakes_are_named_and_overwrite_nothing(server, tmp_path):
    notes, nowhere = tmp_path / "notes.txt", tmp_path / "nowhere.db"
    notes.write_text("Precious")
    assert "already exists" in refusal("backup", notes, "--db", server.database)
    assert "of its own" in refusal("backup", tmp_path / "x.db-journal", "--db", server.database)
    assert "address is empty" in refusal("backup", tmp_path / "backup.db", "--db", "")
    assert "no database at" in refusal("backup", tmp_path / "backup.db", "--db", nowhere)
    assert "No such file" in refusal(
        "backup", tmp_path / "no" / "backup.db", "--db", server.database
    )
    assert "not a backup" in refusal("restore", notes, "--db", nowhere)
    assert "No such file" in refusal("restore", tmp_path / "backup.db", "--db", nowhere)
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "Precious")


def test_a_backup_leaves_an_older_database_as_it_is_and_restores_whole(tmp_path):
    dump = FIXTURES / "tables-0001-auxiliary.sql"
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        before = list(old.iterdump())
        run("backup", tmp_path / "backup.db", "--db", tmp_path / "old.db")
        assert list(old.iterdump()) == before
        table_id, *_ = old.execute("SELECT id FROM tables").fetchone()
    run("restore", tmp_path / "backup.db", "--db", tmp_path / "new.db")
    with Server(str(tmp_path / "new.db")) as server:
        assert Table(server, table_id).wait_until(lambda table: table["outcome"])


def with_a_long_story(file, passages):
    """A database with a small table, and one whose large moves take many transactions."""
    with Server(file) as server:
        table = server.open_table()
    dice = random.Random(1)
    with opened(str(file)) as engine:
        store = Store(engine)
        begun = store.load(table.id)
        history = [
            begun.history[0] | {"value": dice.randbytes(2000).hex()} for _ in range(passages)
        ]
        state = begun.state | {"moves_made": passages - 1}
        story = replace(begun, id=new_id(), history=history, state=state)
        store.create(story)
    return story.id, history


def stored_history(database, table_id):
    with opened(str(database)) as engine:
        return Store(engine).load(table_id).history


@contextmanager
def on_each(event, listener):
    sa.event.listen(sa.Engine, event, listener)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, event, listener)


def test_a_restore_writes_little_at_a_time_and_pauses_after_each_write(tmp_path, monkeypatch):
    story, history = with_a_long_story(tmp_path / "old.db", passages=1000)
    new, sizes, steps = tmp_path / "new.db", [0], []
    with opened(str(new)):
        pass

    def note_statement(connection, _cursor, statement, values, _context, is_many):
        if connection.engine.url.database == str(new):
            if statement == "BEGIN IMMEDIATE":
                sizes.append(0)
                steps.append("write")
            rows = values if is_many else [values]
            sizes[-1] += sum(len(it) for row in rows for it in row if isinstance(it, memoryview))

    clock = Mock(wraps=time, sleep=lambda _: steps.append("pause"))
    monkeypatch.setattr("backroom.table.storage.store.time", clock)
    with on_each("before_cursor_execute", note_statement):
        for flags in ([], ["--replace"]):
            steps.clear()
            assert run("restore", tmp_path / "old.db", "--db", new, *flags).returncode == 0
            assert steps == ["write", "pause"] * (len(steps) // 2) + ["write"]
    assert max(sizes) < 400_000 < 4_000_000 < sum(sizes)
    assert stored_history(new, story) == history


def test_an_old_table_that_is_being_restored_is_not_cleared_away(tmp_path, monkeypatch):
    old, new = tmp_path / "old.db", tmp_path / "new.db"
    story, history = with_a_long_story(old, passages=400)
    opening = datetime(2020, 1, 1, tzinfo=UTC)
    with opened(str(old)) as engine, engine.begin() as connection:
        connection.execute(tables.update().values(created_at=opening))
    with opened(str(new)) as engine:
        clock = Mock(wraps=time, sleep=lambda _: clear_away(Store(engine)))
        monkeypatch.setattr("backroom.table.storage.store.time", clock)
        assert run("restore", old, "--db", new).returncode == 0
        with engine.connect() as connection:
            assert connection.scalars(sa.select(deletions.c.table_id)).all() == []
            assert {it.year for it in connection.scalars(sa.select(tables.c.created_at))} == {2020}
    assert stored_history(new, story) == history


@pytest.mark.parametrize("flags", [[], ["--replace"]])
def test_an_interrupted_restore_leaves_no_half_table_and_is_completed(flags, database, tmp_path):
    story, history = with_a_long_story(tmp_path / "old.db", passages=400)
    if flags:
        run("restore", tmp_path / "old.db", "--db", database)
    large_writes = []

    def interrupt(connection, _cursor, statement, _values, _context, is_many):
        is_ours = "backroom-scratch" not in str(connection.engine.url)
        if is_ours and is_many and statement.startswith("INSERT INTO packs"):
            large_writes.append(statement)
            if len(large_writes) == 2:
                raise KeyboardInterrupt

    with on_each("before_cursor_execute", interrupt):
        assert run("restore", tmp_path / "old.db", "--db", database, *flags).returncode == 130
    with pytest.raises(NotFound):
        stored_history(database, story)
    assert run("check", "--db", database).returncode == 0
    assert run("backup", tmp_path / "meanwhile.backup", "--db", database).returncode == 0
    assert run("restore", tmp_path / "old.db", "--db", database).returncode == 0
    assert stored_history(database, story) == history
    assert run("check", "--db", database).stdout == "Found 2 sound tables.\n"


@pytest.mark.processes
@pytest.mark.parametrize("blow", [signal.SIGTERM, signal.SIGKILL])
def test_a_backup_that_is_stopped_leaves_nothing_for_long(blow, tmp_path):
    file, folder = tmp_path / "tables.db", tmp_path / "backups"
    with_a_long_story(file, passages=3000)
    folder.mkdir()
    with start("backup", folder / "first", "--db", file) as process:
        while not any(folder.glob("*/*/backup.sqlite3")):
            assert process.poll() is None
        process.send_signal(blow)
        assert process.communicate() == ("", "")
    if blow == signal.SIGTERM:
        assert sorted(tmp_path.rglob("*")) == [folder, file]
    assert run("backup", folder / "second", "--db", file).returncode == 0
    assert sorted(tmp_path.rglob("*")) == [folder, folder / "second", file]
    assert stat.S_IMODE((folder / "second").stat().st_mode) == 0o600


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("tables-*.sql")), ids=lambda dump: dump.stem)
def test_a_database_of_any_version_restores_and_so_does_its_backup(dump, tmp_path):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        [(count,)] = old.execute("SELECT count(*) FROM states")
    before = file.read_bytes()
    assert run("backup", tmp_path / "backup", "--db", file).returncode == 0
    for source in (file, tmp_path / "backup"):
        new = tmp_path / f"from-{source.name}"
        done = run("restore", source, "--db", new)
        assert (done.stdout, done.stderr) == (f"Restored {counted(count, 'table')} to {new}.\n", "")
    assert file.read_bytes() == before


def test_a_backup_that_was_cut_short_is_refused_before_anything_is_written(server, tmp_path):
    file = tmp_path / "backup"
    run("backup", file, "--db", server.database)
    os.truncate(file, file.stat().st_size // 2)
    assert "is damaged" in refusal("restore", file, "--db", tmp_path / "new.db")
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.processes
def test_play_goes_on_while_another_process_restores(tmp_path):
    story, history = with_a_long_story(tmp_path / "old.db", passages=2000)
    with Server(tmp_path / "tables.db", "--limit", "chat_lines_per_minute=1000000") as server:
        table, lines = server.open_table(), 0
        with start("restore", tmp_path / "old.db", "--db", server.database) as restoring:
            while restoring.poll() is None:
                assert table.post("/chat", 0, text="Still here").status_code == 200
                lines += 1
                time.sleep(0.02)
            assert restoring.communicate() == (f"Restored 2 tables to {server.database}.\n", "")
        assert table.read()["note_count"] == lines
    assert stored_history(tmp_path / "tables.db", story) == history
    assert run("check", "--db", tmp_path / "tables.db").returncode == 0
