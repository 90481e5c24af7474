"""A damaged table is named and set aside, while the others play, back up and restore."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import backroom
from backroom.table.packing import DAMAGED
from backroom.table.storage.archive import finished_games
from tests.support.command import run
from tests.support.damage import (
    DAMAGE,
    damage_a_move,
    damage_the_cards,
    damaging_text,
    misspell_in_index,
    page_holding,
    root_page_of,
    zero_page,
)
from tests.support.server import PATIENCE, Server, eventually

FIXTURES = Path(__file__).parents[2] / "fixtures"
LONG_LINE = "Rumpelstiltskin " * 60


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A stopped server's file, with two tables of different games at which one browser sits."""
    file = tmp_path_factory.mktemp("original") / "tables.db"
    with Server(file) as server:
        sound, unlucky = server.open_table(game="smugglers"), server.open_table()
        sound.post("/chat", 0, text="Hello")
        unlucky.play_on(random.Random(1), moves=20)
        for _ in range(12):
            unlucky.post("/chat", 0, text=LONG_LINE)
        held = {"seat": 0, "is_held": True, "changed_at": 1}
        seats = [{"table": it.id, "token": it.tokens[0], **held} for it in (sound, unlucky)]
        server.http.post("/api/device", json={})
        assert len(server.http.post("/api/device", json={"seats": seats}).json()["seats"]) == 2
        cookies = dict(server.http.cookies)
    return SimpleNamespace(file=file, sound=sound, unlucky=unlucky, seats=seats, cookies=cookies)


@pytest.fixture
def file(original, tmp_path):
    return shutil.copyfile(original.file, tmp_path / "tables.db")


def health_of(server):
    return server.http.get("/healthz")


def names_only(table_id, done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith(f"Error: Table {table_id} is damaged")
    return done.stdout


@pytest.mark.parametrize("kind", DAMAGE)
def test_the_commands_name_a_damaged_table_and_keep_the_rest(kind, original, file, tmp_path):
    unlucky = original.unlucky.id
    DAMAGE[kind](file, unlucky)
    assert names_only(unlucky, run("check", "--db", file)) == "Found 1 sound table.\n"
    backed_up = run("backup", tmp_path / "rest.backup", "--db", file)
    assert names_only(unlucky, backed_up).startswith("Backed up 1 table ")
    assert run("check", "--db", tmp_path / "rest.backup").returncode == 0
    from_damaged = run("restore", file, "--db", tmp_path / "new.db")
    assert names_only(unlucky, from_damaged) == f"Restored 1 table to {tmp_path / 'new.db'}.\n"
    assert run("restore", original.file, "--db", file).returncode == 0
    assert run("check", "--db", file).stdout == "Found 2 sound tables.\n"


@pytest.mark.processes
@pytest.mark.parametrize("kind", ["seat", "note's key", "outcome"])
def test_a_damaged_tables_routes_say_so_and_the_others_work(kind, original, file):
    DAMAGE[kind](file, original.unlucky.id)
    with Server(file) as server:
        sound, unlucky = original.sound.through(server), original.unlucky.through(server)
        for path in ("", "/summary", "/replay", "/replay/3", "/record", "/review", "/rules"):
            reply = unlucky.request("GET", path, 0, params={"after": -1, "notes": 0})
            assert reply.status_code < 500, path
        eventually(lambda: health_of(server).json()["damaged_tables"] == 1)
        for reply in (unlucky.request("GET", "/summary"), unlucky.post("/chat", 0, text="Hello")):
            assert (reply.status_code, reply.json()) == (423, {"detail": DAMAGED})
        with unlucky.socket(0) as socket:
            assert json.loads(socket.recv(PATIENCE)) == {"detail": DAMAGED}
        server.http.cookies.update(original.cookies)
        kept = server.http.post("/api/device", json={"seats": original.seats}).json()["seats"]
        assert [seat["is_held"] for seat in kept] == [True, True]
        assert sound.request("GET", "/summary", 0).status_code == 200
        sound.play_on(random.Random(1), moves=2)
        assert server.log().count(f"Table {unlucky.id[:8]} is damaged") == 1
        assert "database failed" not in server.log()


@pytest.mark.processes
def test_a_table_in_play_is_set_aside_and_a_restore_brings_only_it_back(database, tmp_path):
    with Server(database) as server:
        sound, unlucky = server.open_table(), server.open_table()
        unlucky.play_on(random.Random(1), moves=20)
        before = unlucky.read(0, after=-1)
        run("backup", tmp_path / "good.backup", "--db", database)
        sound.play(0, "place:airport")
        with unlucky.socket(0) as socket:
            socket.recv(PATIENCE)
            damage_a_move(database, unlucky.id)
            assert unlucky.request("GET", "/replay/1", 0).json() == {"detail": DAMAGED}
            assert json.loads(socket.recv(PATIENCE)) == {"detail": DAMAGED}
        restored = run("restore", tmp_path / "good.backup", "--db", database).stdout
        assert restored.startswith("Restored 1 table to ")
        assert f".\nTable {unlucky.id} was damaged" in restored
        assert (unlucky.read(0, after=-1), sound.read()["moves"]) == (before, 1)
        assert health_of(server).json()["damaged_tables"] == 0


@pytest.mark.processes
def test_damage_that_only_a_move_has_met_is_logged_and_counted(original, file):
    DAMAGE["position"](file, original.unlucky.id)
    with Server(file) as server:
        assert original.unlucky.through(server).send(0, "0.1", "pass").status_code == 423
        eventually(lambda: health_of(server).json()["damaged_tables"] == 1)
        assert f"Table {original.unlucky.id[:8]} is damaged" in server.log()


def test_mending_shared_cards_rolls_no_table_back(database, tmp_path):
    with Server(database) as server:
        table = server.open_table()
        run("backup", tmp_path / "good.backup", "--db", database)
        table.play(0, "place:airport")
        damage_the_cards(database, table.id)
        assert run("check", "--db", database).returncode == 1
        assert "Left 1 table" in run("restore", tmp_path / "good.backup", "--db", database).stdout
        assert (run("check", "--db", database).returncode, table.read()["moves"]) == (0, 1)


@pytest.mark.processes
def test_a_zeroed_page_fails_the_health_check_and_a_new_file_mends_it(original, file, tmp_path):
    page, new = page_holding(file, LONG_LINE.strip()), tmp_path / "new.db"
    with Server(file) as server:
        zero_page(file, page)
        eventually(lambda: health_of(server).status_code == 503)
        assert "file is damaged" in health_of(server).json()["detail"]
        eventually(lambda: f"Table {original.unlucky.id[:8]} is damaged" in server.log())
        assert original.unlucky.through(server).request("GET").json() == {"detail": DAMAGED}
        original.sound.through(server).play_on(random.Random(1), moves=2)
        latest = original.sound.through(server).read(0, after=-1)
    assert "file is damaged" in run("check", "--db", file).stderr
    assert "Restore into a new file" in run("restore", original.file, "--db", file).stderr
    names_only(original.unlucky.id, run("restore", file, "--db", new))
    assert run("restore", original.file, "--db", new).returncode == 0
    with Server(new) as server:
        assert original.sound.through(server).read(0, after=-1) == latest
        assert original.unlucky.through(server).read()["moves"] == 20


@pytest.mark.parametrize("index", ["states", "packs"])
def test_a_zeroed_page_of_an_index_loses_no_table(index, file, tmp_path):
    zero_page(file, root_page_of(file, f"sqlite_autoindex_{index}_1"))
    done = run("backup", tmp_path / "all.backup", "--db", file)
    assert done.stdout.startswith("Backed up 2 tables "), done.stderr


def test_a_wrong_byte_in_an_index_is_found_and_loses_no_table(original, file, tmp_path):
    misspell_in_index(file, "sqlite_autoindex_states_1", original.unlucky.id)
    done = run("backup", tmp_path / "all.backup", "--db", file)
    assert done.stdout.startswith("Backed up 2 tables "), done.stderr
    assert "file is damaged" in run("check", "--db", file).stderr


def test_a_zeroed_page_of_other_data_is_named_and_loses_no_table(file, tmp_path):
    zero_page(file, root_page_of(file, "device_seats"))
    done = run("backup", tmp_path / "all.backup", "--db", file)
    assert done.stdout.startswith("Backed up 2 tables ")
    assert "Some of the data in 'device_seats' is damaged" in done.stderr


def test_an_older_database_with_a_damaged_move_backs_up_the_rest(tmp_path):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript((FIXTURES / "tables-0001-auxiliary.sql").read_text(encoding="utf-8"))
        first, *others = [table_id for (table_id,) in old.execute("SELECT id FROM tables")]
    damaging_text("entries", "entry", "{", b"\xff")(file, first)
    printed = names_only(first, run("backup", tmp_path / "rest.backup", "--db", file))
    assert printed.startswith(f"Backed up {len(others)} table")


def test_the_lab_is_given_the_sound_games_and_the_ids_of_the_others(tmp_path):
    file = tmp_path / "tables.db"
    with Server(file) as server:
        tables = [server.open_table() for _ in range(3)]
        for table in tables:
            table.post("/resign", 0)
    damage_a_move(file, tables[1].id)
    DAMAGE["set-up"](file, tables[2].id)
    found = finished_games(str(file), backroom.load("auxiliary", players=2))
    assert (len(found.records), set(found.damaged)) == (1, {tables[1].id, tables[2].id})
