"""Which databases Backroom will use, and who may read them."""

import re
import sqlite3
import stat
from contextlib import closing

import pytest
import sqlalchemy as sa

from backroom.table.storage.database import opened
from tests.support.command import refusal, run
from tests.support.server import Server


def modes_in(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.iterdir()]}


@pytest.fixture(scope="module")
def a_backup(tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "empty.backup"
    with opened(str(file.with_name("empty.db"))):
        assert run("backup", file, "--db", file.with_name("empty.db")).returncode == 0
    return file


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('Soup')",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001')",
        "PRAGMA journal_mode = WAL; CREATE TABLE tables (legs)",
    ],
)
def test_another_programs_sqlite_file_is_refused_untouched(script, a_backup, tmp_path):
    file = tmp_path / "theirs.db"
    with closing(sqlite3.connect(file)) as theirs:
        theirs.executescript(script)
    before = file.read_bytes(), modes_in(tmp_path)
    for command in (["serve", "--port", 0], ["backup", tmp_path / "b"], ["restore", a_backup]):
        assert "belongs to another program" in refusal(*command, "--db", file)
        assert (file.read_bytes(), modes_in(tmp_path)) == before


def test_postgresql_is_shared_with_another_program_unless_names_clash(postgres, a_backup):
    def database_with(table):
        address = postgres.create_database()
        with opened(address, revision=None) as engine, engine.begin() as connection:
            connection.execute(sa.text(f"CREATE TABLE {table} (name text)"))
        return address

    assert run("restore", a_backup, "--db", database_with("recipes")).returncode == 0
    said = refusal("restore", a_backup, "--db", database_with("notes"))
    assert "belongs to another program: it has a table named 'notes'" in said


def test_the_database_is_private_and_an_open_one_is_made_so(tmp_path):
    folder = tmp_path / "data"
    private = {"data": 0o700, "t.db": 0o600, "t.db-wal": 0o600, "t.db-shm": 0o600}
    with Server(folder / "t.db") as server:
        server.open_table()
        assert modes_in(folder) == private
        server.stop()
        (folder / "t.db").chmod(0o644)
        server.start()
        assert modes_in(folder) == private
        server.stop()
        (folder / "t.db").chmod(0o640)
        server.start()
        assert modes_in(folder)["t.db"] == 0o640, "The host has shared it with a group."


def test_the_usual_data_folder_is_made_private(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "backroom").mkdir(0o755)
    with opened(None):
        pass
    assert modes_in(tmp_path / "backroom") == {"backroom": 0o700, "tables.sqlite3": 0o600}


def test_a_commit_is_flushed_through_a_macs_disk_cache(tmp_path):
    with opened(str(tmp_path / "tables.db")) as engine, engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_path_is_taken_as_it_is_written(a_backup, tmp_path):
    assert run("restore", a_backup, "--db", tmp_path / "who? 100%41.db").returncode == 0
    assert [file.name for file in tmp_path.iterdir()] == ["who? 100%41.db"]


def test_a_name_that_cannot_be_used_is_refused_in_a_sentence(server, a_backup, tmp_path):
    long, loop, new = tmp_path / ("n" * 300), tmp_path / "loop", tmp_path / "new"
    loop.symlink_to(loop)
    for path, cause in [(long, "File name too long"), (a_backup / "inside", "(?i)not a dir")]:
        for command in (
            ["backup", path, "--db", server.database],
            ["backup", new, "--db", path],
            ["restore", path, "--db", new],
            ["restore", a_backup, "--db", path],
            ["serve", "--port", 0, "--db", path],
        ):
            assert re.search(cause, refusal(*command)), command
    assert "it is not a file" in refusal("restore", a_backup, "--db", tmp_path)
    assert "symbolic links" in refusal("restore", a_backup, "--db", loop)
    assert list(tmp_path.iterdir()) == [loop]
