"""The workshop's routes."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pymupdf
import pytest

import backroom
from tests.support.auxiliary import A_REPORT, SHORT_TRACK, UNFAIR
from tests.support.command import run
from tests.support.server import Server, ServerProcess, Table, eventually

WORKSHOP = "/api/workshop/auxiliary"


def tactics(name, **more):
    return {"training": [{"name": name, "copies": "30", "effect": "Roll Again", **more}]}


def save(server, name, content, **more):
    return server.http.post(f"{WORKSHOP}/versions", json={"name": name, "content": content, **more})


def open_table(server, version_id):
    reply = server.http.post(
        f"{WORKSHOP}/versions/{version_id}/tables", json={"seats": ["human"] * 2}
    )
    return Table(server, reply.json()["id"]).seat_everyone(["human"] * 2)


def finished(server, version_id, **job):
    job_id = server.http.post(f"{WORKSHOP}/versions/{version_id}/jobs", json=job).json()["id"]
    while (told := server.http.get(f"/api/jobs/{job_id}").json())["state"] == "running":
        time.sleep(0.2)
    return told, server.http.get(f"/api/jobs/{job_id}/result")


def test_editing_or_deleting_a_version_changes_no_running_game_and_no_record(database):
    with Server(database) as server:
        version_id = save(server, "Mine", tactics("Before"), options={"recon_value": "4"}).json()[
            "id"
        ]
        running, over = open_table(server, version_id), open_table(server, version_id)
        for table in (running, over):
            table.play_on(random.Random(1), moves=12)
        over.post("/resign", 0)

        def seen():
            return [
                running.read(0, after=-1),
                running.request("GET", "/reference").json(),
                over.request("GET", "/record").json(),
            ]

        before = seen()
        assert "already a version named" in save(server, "Mine", tactics("After")).text
        assert (
            save(server, "Mine", tactics("After"), replaces=version_id).json()["id"] == version_id
        )
        assert "After" in open_table(server, version_id).request("GET", "/reference").text
        server.http.delete(f"{WORKSHOP}/versions/{version_id}")
        server.restart()
        assert (seen(), server.http.get(f"{WORKSHOP}/versions/{version_id}").status_code) == (
            before,
            404,
        )
        assert backroom.replay(before[2]).is_over
        assert ("Before" in before[1]["content"]["cards"], before[1]["options"]["recon_value"]) == (
            True,
            4,
        )
        running.play_on(random.Random(2), moves=5)


def test_a_version_with_a_fault_is_not_kept_and_the_check_says_where_it_is(server):
    sketch = {"content": tactics("Faulty", amount="lots")}
    [fault] = server.http.post(f"{WORKSHOP}/checks", json=sketch).json()["faults"]
    assert (fault["sheet"], fault["row"], fault["column"]) == ("training", 1, "amount")
    assert save(server, "Faulty", sketch["content"]).status_code == 400
    assert "Faulty" not in server.http.get(WORKSHOP).text
    [fault] = server.http.post(f"{WORKSHOP}/checks", json={"options": {"cells": 99}}).json()[
        "faults"
    ]
    assert "from 1 to 8" in fault["problem"]


def test_the_differences_between_two_versions_are_listed_by_option_card_and_column(server):
    first, _, *rest = backroom.load("auxiliary").content["training"]
    rows = [*rest, first | {"amount": 7}, tactics("New")["training"][0]]
    version_id = save(server, "Differing", {"training": rows}, options={"cells": 6}).json()["id"]
    found = server.http.get(
        f"{WORKSHOP}/versions/{version_id}/differences", params={"against": "default"}
    )
    assert [(it["what"], it["before"], it["after"]) for it in found.json()] == [
        ("cells", 5, 6),
        ("Fieldcraft: amount", 4, 7),
        ("New", None, "added"),
        ("Silent Approach", None, "removed"),
    ]


@pytest.mark.processes
def test_a_report_is_served_as_a_page_that_can_run_nothing_and_a_failure_says_why(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        version_id = save(server, "Brief", {}, options={"max_turns": 2}).json()["id"]
        _, page = finished(server, version_id, kind="report", games=4)
        assert "max_turns=2" in page.text
        assert re.match(r"default-src 'none';.* sandbox ", page.headers["content-security-policy"])
        told, result = finished(
            server, save(server, "Odd", tactics("ⵣ")).json()["id"], kind="print"
        )
        assert (told["state"], "U+2D63" in told["problem"], result.status_code) == (
            "failed",
            True,
            409,
        )


@pytest.mark.processes
@pytest.mark.statistics
def test_a_cure_becomes_one_version_however_often_it_is_asked_for(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        name = "A name that is so long that it leaves no room for any other"
        base = save(server, name, SHORT_TRACK, options=UNFAIR).json()["id"]
        job_id = server.http.post(f"{WORKSHOP}/versions/{base}/jobs", json=A_REPORT).json()["id"]
        findings, cures = f"/api/jobs/{job_id}/findings", f"{WORKSHOP}/jobs/{job_id}/cures"
        assert server.http.post(f"{cures}/0").status_code == 409
        while server.http.get(f"/api/jobs/{job_id}").json()["state"] == "running":
            time.sleep(0.2)
        server.http.delete(f"{WORKSHOP}/versions/{base}")
        told = server.http.get(findings).json()
        [number] = [at for at, it in enumerate(told) if "seat is too strong" in it["sentence"]]
        cure = told[number]["cure"]
        assert (told[number]["verdict"], cure["mends"]) == ("holds", True)

        with ThreadPoolExecutor(2) as both:
            replies = list(both.map(lambda _: server.http.post(f"{cures}/{number}"), range(2)))
        [made] = {reply.json()["id"] for reply in replies}
        version = server.http.get(f"{WORKSHOP}/versions/{made}").json()
        defaults = server.http.get(WORKSHOP).json()["defaults"]
        assert defaults | version["options"] == defaults | UNFAIR | cure["options"]
        assert version["content"]["track"][0]["length"] == 3
        assert version["title"].startswith("A name that is")
        assert "… with " in version["title"]
        assert save(server, version["title"], {}, replaces=made).json()["id"] == made
        again = server.http.post(f"{cures}/{number}").json()["id"]
        assert server.http.get(f"{WORKSHOP}/versions/{again}").json()["title"].endswith(" (2)")
        for wrong in (
            f"{cures}/99",
            f"{cures}/-1",
            f"{cures}/{number}".replace("auxiliary", "miles"),
        ):
            assert "no such cure" in server.http.post(wrong).text


@pytest.mark.processes
@pytest.mark.parametrize("ending", ["cancel", "kill the server"])
def test_a_job_shows_progress_disturbs_no_table_and_can_be_ended(tmp_path, ending):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        job = {"kind": "compare", "games": 1_000_000}
        path = (
            "/api/jobs/"
            + server.http.post(f"{WORKSHOP}/versions/short/jobs", json=job).json()["id"]
        )
        eventually(lambda: server.http.get(path).json()["time_left"])
        processes = [
            it
            for it in psutil.Process(server.process.pid).children(recursive=True)
            if "compare" in it.cmdline() or it.ppid() != server.process.pid
        ]
        assert min(process.nice() for process in processes) > server_niceness(server)
        server.open_table().play_on(random.Random(1), moves=5)
        if ending == "cancel":
            assert server.http.delete(path).json()["state"] == "cancelled"
        else:
            server.process.kill()
        assert eventually(
            lambda: all(not it.is_running() or it.status() == "zombie" for it in processes)
        )


def server_niceness(server):
    return psutil.Process(server.process.pid).nice()


def test_on_a_shared_server_every_workshop_route_needs_the_key_that_is_printed(tmp_path):
    with Server(
        f"sqlite:///{tmp_path}/tables.db", "--public-url", "https://club.example/"
    ) as server:
        key = re.search(r"workshop's key is (\S+)", server.greeting)[1]
        paths = server.http.get("/openapi.json").json()["paths"]
        routes = [
            (method, path) for path in paths if "/workshop/" in path for method in paths[path]
        ]
        assert len(routes) >= 10
        for method, path in routes:
            address = path.format(
                game="auxiliary", version_id="default", job_id="none", playtest_id="none", number=0
            )
            for headers in ({}, {"Authorization": f"Bearer {key}x"}):
                assert (
                    server.http.request(method, address, headers=headers, json={}).status_code
                    == 401
                )
        assert (
            server.http.get(WORKSHOP, headers={"Authorization": f"Bearer {key}"}).status_code == 200
        )


def test_versions_are_in_a_backup(tmp_path):
    with Server(f"sqlite:///{tmp_path}/one.db") as server:
        path = f"{WORKSHOP}/versions/{save(server, 'Kept', tactics('Kept')).json()['id']}"
        kept = server.http.get(path).json()
        run("backup", tmp_path / "backup", "--db", server.database)
    run("restore", tmp_path / "backup", "--db", tmp_path / "other.db")
    with Server(f"sqlite:///{tmp_path}/other.db") as server:
        assert server.http.get(path).json() == kept


def test_an_upload_that_is_no_sheet_or_too_large_is_refused_by_name(server):
    for data in (b"", b"PK\x03\x04junk", bytes(range(256)), json.dumps([[]] * 99).encode()):
        reply = server.http.post(
            f"{WORKSHOP}/uploads", params={"name": "odd.xlsx"}, content=data
        ).json()
        assert (reply["content"], reply["faults"][0].startswith("odd.xlsx: ")) == ({}, True)
    large = server.http.post(
        f"{WORKSHOP}/uploads", params={"name": "a.csv"}, content=bytes(20_000_001)
    )
    assert (large.status_code, "sheet_bytes" in large.text) == (413, True)


def test_an_uploaded_error_cell_is_still_a_fault_in_the_grid(server):
    data = b"name,copies,effect,amount,location,enemy_type,flavour\nA,1,shrug_off,,,,#DIV/0!"
    read = server.http.post(f"{WORKSHOP}/uploads", params={"name": "a.csv"}, content=data).json()
    [fault] = server.http.post(f"{WORKSHOP}/checks", json={"content": read["content"]}).json()[
        "faults"
    ]
    assert (fault["column"], "#DIV/0!" in fault["problem"]) == ("flavour", True)


def test_a_tables_kit_has_its_sheets_filled_in(server):
    table = server.open_table(game="miles")
    table.play_on(random.Random(1), moves=2)
    pdf = pymupdf.open(stream=table.request("GET", "/kit", params={"paper": "letter"}).content)
    assert table.read()["view"]["organizations"][0]["name"] in "".join(it.get_text() for it in pdf)
