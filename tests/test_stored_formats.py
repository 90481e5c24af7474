"""Stored data keeps opening. Records, presets, results and old databases are tested elsewhere."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import backroom
from backroom.core.record import FORMAT_VERSION
from backroom.core.state import STATE_VERSION
from backroom.lab import results
from backroom.loading import presets
from backroom.table.storage import migrations
from tests.support.command import run, run_json
from tests.support.devices import Device, PushService
from tests.support.games import rules_versions
from tests.support.pictures import shows
from tests.support.server import Server, Table

FIXTURES = Path(__file__).parent / "fixtures"
GAMES = ["auxiliary", "miles", "smugglers"]


def stored(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def test_a_new_version_of_a_format_comes_with_a_fixture():
    revisions = [file.name[:4] for file in Path(migrations.__file__).parent.glob("versions/0*.py")]
    wanted = [f"tables-{revision}*.sql" for revision in revisions]
    wanted += [f"record-{FORMAT_VERSION}-{game}.json" for game in GAMES]
    wanted += [f"preset-{presets._FORMAT_VERSION}.json"]
    wanted += [f"results-{results._FORMAT_VERSION}-{game}.csv" for game in GAMES]
    wanted += [f"state-{STATE_VERSION}-{game}.json" for game in GAMES]
    assert [pattern for pattern in wanted if not any(FIXTURES.glob(pattern))] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_new_version_of_the_rules_comes_with_a_record(game):
    records = [stored(file.name) for file in FIXTURES.glob("record-*.json")]
    recorded = {record["rules_version"] for record in records if record["game"] == game}
    assert recorded == set(rules_versions(game))


def test_a_backup_of_version_3_restores_with_its_games_and_its_workshop(tmp_path, database):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        backup.executescript((FIXTURES / "tables-0003.sql").read_text(encoding="utf-8"))
    assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
    with Server(database) as server:
        for game, (table_id, tokens) in stored("tables-0003-tokens.json").items():
            table = Table(server, table_id)
            table.tokens = dict(enumerate(tokens))
            before = table.read(after=-1)
            assert (
                table.request("GET", f"/replay/{before['moves']}").json()["view"] == before["view"]
            )
            table.play_on(random.Random(1), 5)
            assert (before["game"], table.read()["moves"]) == (game, before["moves"] + 5)
        [version] = [
            it
            for it in server.http.get("/api/workshop/auxiliary").json()["versions"]
            if it["title"] == "Mine"
        ]
        route = f"/api/workshop/auxiliary/versions/{version['id']}/tables"
        table = Table(server, server.http.post(route, json={"seats": ["human"] * 2}).json()["id"])
        reference = table.request("GET", "/reference").json()
        assert reference["options"]["recon_value"] == 4
        assert "Second Wind" in reference["content"]["cards"]


def test_a_backup_of_version_4_restores_with_a_devices_seat_name_and_notices(tmp_path, database):
    kept = stored("tables-0004-device.json")
    with PushService() as service:
        mailbox = service.new_mailbox(kept["server_key"])
        dump = (FIXTURES / "tables-0004.sql").read_text(encoding="utf-8")
        with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
            backup.executescript(dump.replace(kept["endpoint"], mailbox.endpoint))
        assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
        with Server(database, "--push-services", service.url, "--notice-delay", 0) as server:
            table, device = Table(server, kept["table"]), Device(server, kept["cookie"])
            table.tokens = dict(enumerate(kept["tokens"]))
            assert device.held() == {(table.id, 1): table.tokens[1]}
            assert device.exchange()["name"] == "Friend"
            table.play(0, "place:airport")
            assert mailbox.next_delivery().body


def test_a_backup_of_version_6_restores_with_its_packed_moves_and_its_deletion(tmp_path, database):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        backup.executescript((FIXTURES / "tables-0006.sql").read_text(encoding="utf-8"))
    assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
    kept = stored("tables-0006-tokens.json")
    with Server(database) as server:
        finished, playing, deleted = (
            Table(server, kept[it]) for it in ("finished", "playing", "deleted")
        )
        assert backroom.replay(finished.request("GET", "/record").json()).is_over
        assert deleted.request("GET").json()["deleted"] == deleted.id
        playing.tokens = dict(enumerate(kept["tokens"]))
        before = playing.read(0, notes=0)
        assert before["notes"][0]["words"][-1] == "Good evening"
        assert before["deletion"] is not None
        playing.play_on(random.Random(1), 5)
        assert playing.read()["moves"] == before["moves"] + 5


def test_a_backup_of_version_7_restores_with_its_saves_picture_and_playtest(tmp_path, database):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        backup.executescript((FIXTURES / "tables-0007.sql").read_text(encoding="utf-8"))
    assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
    kept, workshop = stored("tables-0007-tokens.json"), "/api/workshop/auxiliary"
    with Server(database) as server:
        first_save = server.http.get(f"{workshop}/versions/{kept['version']}-1").json()
        assert first_save["content"]["training"][0]["name"] == "First"
        assert shows(server.http.get(f"/api/pictures/{kept['picture']}").content)
        found = server.http.get(f"{workshop}/playtests/{kept['playtest']}/feedback").json()
        assert found["notes"][0]["words"] == "Why twelve?"
        assert found["questions"][0]["answers"][0]["answer"] == "My three missions"
        playing = Table(server, kept["playing"])
        playing.tokens = dict(enumerate(kept["tokens"]))
        assert playing.request("GET", "/feedback", 0).json()["notes"][0]["words"] == "Still playing"
        assert "Pigeon Post" in playing.request("GET", "/reference").text
        playing.play_on(random.Random(1), 5)
        assert playing.read()["moves"] == 8


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_state_opens_and_plays_on(game):
    fixture = stored(f"state-2-{game}.json")
    state = backroom.load(game, cards=FIXTURES / f"cards-1-{game}.xlsx").restore(fixture["saved"])
    assert state.view(0).items() >= fixture["view"].items()
    for seat, action in fixture["next_moves"]:
        state.apply(seat, action)


@pytest.mark.parametrize("game", GAMES)
def test_a_workbook_and_its_csv_files_give_the_cards_and_map_that_they_gave(game):
    for path in (f"cards-1-{game}.xlsx", f"cards-1-{game}"):
        assert run_json("cards", "check", game, FIXTURES / path) == stored(f"cards-1-{game}.json")


def test_a_workbook_with_factions_and_sentences_gives_the_game_that_was_recorded_with_it():
    record = stored("record-1-auxiliary-sentences.json")
    game = backroom.load("auxiliary", 4, cards=FIXTURES / "cards-1-auxiliary-sentences.xlsx")
    read = game.setup()["content"]
    for sheet, rows in record["content"].items():
        for was, now in zip(rows, read[sheet], strict=True):
            assert now.items() >= was.items()
    assert backroom.replay(record).is_over
