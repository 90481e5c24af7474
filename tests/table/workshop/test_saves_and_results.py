"""Nothing that a designer has saved or asked for is lost: saves, pictures, jobs and results."""

import io
import time
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from backroom.table.storage.schema import jobs, pictures
from tests.support.command import run
from tests.support.deleting import execute
from tests.support.pictures import LIME, pages_showing, picture, shows
from tests.support.server import Server, ServerProcess, eventually
from tests.table.workshop.test_workshop import WORKSHOP, finished, open_table, save, tactics


def start_a_long_job(server):
    """Of a game whose bots need no time to learn, so that it soon tells of its progress."""
    job = {"kind": "compare", "games": 1_000_000}
    return server.http.post("/api/workshop/smugglers/versions/revised/jobs", json=job)


def name_in(server, version_id):
    version = server.http.get(f"{WORKSHOP}/versions/{version_id}").json()
    return version["content"]["training"][0]["name"]


def check(server, game="auxiliary", **sketch):
    return server.http.post(f"/api/workshop/{game}/checks", json=sketch).json()


def illustrated(server, data, name="Bird"):
    picture_id = server.http.post(f"{WORKSHOP}/pictures", content=data).json()["id"]
    content = tactics("Bird", image="bird.png") | {
        "pictures": [{"name": "bird.png", "id": picture_id}]
    }
    return save(server, name, content).json()["id"], f"/api/pictures/{picture_id}"


def test_of_two_who_save_one_version_the_second_is_told_and_every_save_is_kept(database):
    with Server(database) as server:
        version = save(server, "Ours", tactics("First")).json()["id"]

        def save_again(card, revision=1):
            return save(server, "Ours", tactics(card), replaces=version, revision=revision)

        with ThreadPoolExecutor(2) as both:
            replies = dict(zip("AB", both.map(save_again, "AB"), strict=True))
        winner, loser = sorted(replies, key=lambda it: replies[it].status_code)
        assert (replies[winner].status_code, replies[loser].status_code) == (200, 409)
        assert "has been saved again since you opened it" in replies[loser].text
        assert save_again(winner).status_code == 200, "Its reply may have been lost."
        assert save_again(loser, revision=2).status_code == 200
        server.restart()
        history = server.http.get(f"{WORKSHOP}/versions/{version}/history").json()
        assert [name_in(server, it["id"]) for it in history] == [loser, winner, "First"]
        assert open_table(server, f"{version}-1").read()["version"] == "Ours, save 1"
        for wrong in ("9", "x", "1-1", "%00"):
            assert server.http.get(f"{WORKSHOP}/versions/{version}-{wrong}").status_code == 404


def test_a_save_that_a_restore_turns_back_stays_in_the_history_with_its_number(tmp_path, database):
    with Server(database) as server:
        version = save(server, "Ours", tactics("One")).json()["id"]
        run("backup", tmp_path / "backup", "--db", database)
        save(server, "Ours", tactics("Two"), replaces=version)
        assert run("restore", tmp_path / "backup", "--db", database, "--replace").returncode == 0
        assert name_in(server, version) == "One"
        save(server, "Ours", tactics("Three"), replaces=version, revision=1)
        assert [name_in(server, f"{version}-{n}") for n in (1, 2, 3)] == ["One", "Two", "Three"]
        assert save(server, "Ours", tactics("4"), replaces=version, revision=2).status_code == 409


def test_a_faulty_option_names_itself_and_leaves_the_sheets_and_previews(server):
    usual = check(server)["usual"]
    for options, blamed in [({"cells": 99}, "cells"), ({"starting_cells": 8}, "starting_cells")]:
        checked = check(server, options=options)
        [fault] = checked["faults"]
        assert (fault["sheet"], fault["column"], checked["usual"]) == ("options", blamed, usual)
        assert checked["reference"]["cards"]


@pytest.mark.parametrize("fault", [{"amount": "lots"}, {"effect": "lower"}, {"location": "Mars"}])
def test_one_faulty_card_leaves_the_others_previews_up_to_date(server, fault):
    rows = (
        tactics("Sound", effect="lower", amount=7)["training"] + tactics("Odd", **fault)["training"]
    )
    checked = check(server, content={"training": rows})
    assert {it["row"] for it in checked["faults"]} == {2}
    assert checked["reference"]["cards"]["Sound"]["text"] == "Lower a roll by 7."


def test_work_with_faults_can_be_downloaded_as_it_was_typed(server):
    sketch = {"content": tactics("=Odd", amount="lots"), "options": {"cells": 99}}
    reply = server.http.post(f"{WORKSHOP}/workbooks", params={"name": "Mine, save 2"}, json=sketch)
    assert "auxiliary-mine-save-2-unsaved.xlsx" in reply.headers["content-disposition"]
    book = openpyxl.load_workbook(io.BytesIO(reply.content))
    assert [it.value for it in book["training"][2]][:4] == ["=Odd", 30, "Roll Again", "lots"]
    assert book["enemy"].max_row > 5


def test_a_picture_travels_with_its_version_its_tables_and_a_backup(tmp_path, database):
    with Server(f"sqlite:///{tmp_path}/one.db") as server:
        version, address = illustrated(server, picture() + b"<script>")
        table = open_table(server, version)
        server.http.delete(f"{WORKSHOP}/versions/{version}")
        kept = save(server, "Kept", tactics("One")).json()["id"]
        save(server, "Kept", tactics("Two"), replaces=kept)
        run("backup", tmp_path / "backup", "--db", server.database)
    assert run("restore", tmp_path / "backup", "--db", database).returncode == 0
    with Server(database) as server:
        table = table.through(server)
        card = table.request("GET", "/reference").json()["content"]["cards"]["Bird"]
        reply = server.http.get(address)
        assert (address.endswith(card["image"]), shows(reply.content)) == (True, True)
        assert (reply.headers["content-type"], b"script" in reply.content) == ("image/jpeg", False)
        kit = table.request("GET", "/kit")
        assert "auxiliary-bird-save-1.pdf" in kit.headers["content-disposition"]
        assert pages_showing(kit.content)
        assert name_in(server, f"{kept}-1") == "One"


def test_a_server_shows_the_pictures_in_its_own_cards_folder(tmp_path):
    (tmp_path / "enemy.csv").write_text(
        "name,copies,number,enemy_type,flavour,image\nDog,9,15,patrols,,dog"
    )
    (tmp_path / "dog.png").write_bytes(picture())
    with Server(f"sqlite:///{tmp_path}/tables.db", "--cards", str(tmp_path)) as server:
        card = server.open_table().request("GET", "/reference").json()["content"]["cards"]["Dog"]
        assert shows(server.http.get(f"/api/pictures/{card['image']}").content)


def test_a_full_server_lets_go_only_of_old_pictures_that_nothing_uses(tmp_path):
    with Server(f"sqlite:///{tmp_path}/tables.db", "--limit", "all_pictures_bytes=4000") as server:
        _, used = illustrated(server, picture())
        version, unused = illustrated(server, picture(LIME), "Brief")
        server.http.delete(f"{WORKSHOP}/versions/{version}")

        def upload(data):
            return server.http.post(f"{WORKSHOP}/pictures", content=data)

        assert "not a PNG" in upload(b"<svg><script/></svg>").text
        assert upload(picture((1, 2, 3))).json()["limit"] == "all_pictures_bytes"
        execute(server.database, pictures.update().values(added_at=0))
        assert upload(picture((1, 2, 3))).status_code == 200
        assert [server.http.get(it).status_code for it in (used, unused)] == [200, 404]


@pytest.mark.processes
def test_jobs_and_results_belong_to_the_database_and_outlast_a_restart(database):
    with ServerProcess(database) as server:
        version = save(server, "Mine", {}, options={"end_bonus": 20}).json()["id"]
        told, result = finished(server, version, kind="compare", games=20)
        assert told["state"] == "done"
        assert "auxiliary-mine-save-1-comparison" in result.headers["content-disposition"]
        started = [start_a_long_job(server) for _ in range(3)]
        assert [it.status_code for it in started] == [200, 200, 429]
        server.restart()
        [done] = server.http.get(f"{WORKSHOP}/jobs").json()
        running = server.http.get("/api/workshop/smugglers/jobs").json()
        assert [it["status"]["state"] for it in running] == ["running"] * 2
        assert done["title"] == "A comparison of Mine, save 1 with As written"
        assert server.http.get(f"/api/jobs/{done['id']}/result").content == result.content
        for path in [f"/api/jobs/{job['id']}" for job in running]:
            eventually(lambda path=path: server.http.get(path).json()["time_left"])
            assert server.http.delete(path).json()["state"] == "cancelled"
        book = server.http.get(f"/api/jobs/{done['id']}/workbook").content
        rows = list(openpyxl.load_workbook(io.BytesIO(book))["figures"].values)[1:]
        assert [it[0] for it in rows[:2]] == ["wins of the first seat", "wins of the second seat"]
        assert all(meaning for _, meaning, *_ in rows)


@pytest.mark.processes
def test_a_job_is_begun_again_after_a_crash_but_not_for_ever(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        path = f"/api/jobs/{start_a_long_job(server).json()['id']}"

        def after_a_crash(**more):
            server.process.kill()
            server.process.wait()
            execute(server.database, jobs.update().values(seen_at=time.time() - 60, **more))
            server.restart()

        after_a_crash(status={"progress": 0, "time_left": None, "problem": None})
        eventually(lambda: server.http.get(path).json()["time_left"])
        after_a_crash(crashes=2)
        eventually(lambda: server.http.get(path).json()["state"] == "failed")
        assert "stopped each time" in server.http.get(path).json()["problem"]


@pytest.mark.processes
def test_a_report_names_its_version_and_gives_no_advice_that_needs_a_terminal(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        version = save(server, "Brief <b>", {}, options={"max_turns": 2}).json()["id"]
        _, page = finished(server, version, kind="report", games=4)
        assert "Brief &lt;b&gt;, save 1" in page.text
        assert [it for it in ("--thorough", "--games", "--seconds") if it in page.text] == []
