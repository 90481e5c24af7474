"""Large sheets, versions and kits: their limits, their processes and their files."""

import errno
import json
import os
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import backroom
from tests.support.command import refusal
from tests.support.server import Server, ServerProcess, Table, eventually

WORKSHOP = "/api/workshop/auxiliary"
TOO_LARGE = "That kit is too large to print. The most is 1,000 cards or other pieces."


def deck(rows, copies, flavour=""):
    card = {"copies": copies, "effect": "roll_again", "flavour": flavour}
    return [{"name": f"Card {number}", **card} for number in range(rows)]


def saved(server, content, name="Large"):
    reply = server.http.post(f"{WORKSHOP}/versions", json={"name": name, "content": content})
    assert reply.status_code == 200, reply.text
    return f"{WORKSHOP}/versions/{reply.json()['id']}"


def table_of(server, version):
    reply = server.http.post(f"{version}/tables", json={"seats": ["human"] * 2})
    return Table(server, reply.json()["id"])


def ended(server, version, **job):
    path = "/api/jobs/" + server.http.post(f"{version}/jobs", json=job).json()["id"]
    eventually(lambda: server.http.get(path).json()["state"] != "running")
    return server.http.get(path).json()


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The system's temporary folder, for this process and those that it starts."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.mark.processes
def test_a_vast_kit_is_refused_at_a_table_and_in_a_job(server):
    version = saved(server, {"training": deck(500, 50)}, "Vast")
    refused = table_of(server, version).request("GET", "/kit")
    assert refused.status_code == 413
    assert refused.json() == {"detail": TOO_LARGE, "limit": "kit_pieces"}
    assert ended(server, version, kind="print")["problem"].startswith(TOO_LARGE)


def test_a_vast_kit_is_refused_by_the_command(tmp_path):
    [profile] = backroom.load("smugglers").content["profiles"]
    rows = [profile.keys(), *((profile | {"name": f"No. {it}"}).values() for it in range(126))]
    (tmp_path / "profiles.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    said = refusal("print", "smugglers", "--cards", tmp_path, "--out", tmp_path / "kit.pdf")
    assert said == f"Error: {TOO_LARGE} This one has 1,008.\n"


@pytest.mark.processes
def test_a_kit_under_way_holds_up_nothing_else_and_only_a_few_may_wait(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server, ThreadPoolExecutor(9) as crowd:
        tables = [server.open_table(game="miles", sit=False) for _ in range(6)]
        kits = [crowd.submit(tables[0].request, "GET", "/kit") for _ in range(3)]
        children = psutil.Process(server.process.pid).children
        [press] = eventually(lambda: [it for it in children() if "spawn_main" in str(it.cmdline())])
        press.suspend()
        try:
            others = [crowd.submit(table.request, "GET", "/kit") for table in tables[1:]]
            [turned_away] = eventually(lambda: [it for it in others if it.done()])
            assert turned_away.result().status_code == 429
            assert server.http.post(f"{WORKSHOP}/checks", json={}).json()["faults"] == []
            assert not any(it.done() for it in kits)
        finally:
            press.resume()
        assert {it.result().content[:4] for it in kits} == {b"%PDF"}
        assert not press.is_running()
        others.remove(turned_away)
        assert {it.result().content[:4] for it in others} == {b"%PDF"}


@pytest.mark.processes
def test_the_largest_sheets_are_kept_whole_and_a_larger_version_is_refused(database):
    with Server(database) as server:
        rows = deck(500, 50, "🕵" * 300)
        version = saved(server, {"training": rows})
        kept = server.http.get(version).json()["content"]["training"]
        assert [row["flavour"] for row in kept] == [row["flavour"] for row in rows]
        changes = server.http.get(f"{version}/differences", params={"against": "default"}).json()
        assert sum(it["after"] == "added" for it in changes) == 500
        enemies = [
            {
                "name": f"{it}{'🕵' * 290}",
                "copies": 1,
                "number": 9,
                "enemy_type": "any",
                "flavour": "🕵" * 300,
            }
            for it in range(500)
        ]
        larger = {"name": "Larger", "content": {"training": rows, "enemy": enemies}}
        refused = server.http.post(f"{WORKSHOP}/versions", json=larger)
        assert (refused.status_code, "The most is 4 MB" in refused.text) == (413, True), (
            refused.text
        )


@pytest.mark.processes
@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"content": {"training": [7]}}, "Check content.training.0: Input should be a valid dict"),
        ({"content": {}}, "Check name: Field required."),
        ([], "Check the request's JSON body: Input should be a valid dictionary"),
    ],
)
def test_a_version_of_the_wrong_shape_is_refused_by_its_faulty_part(server, body, detail):
    refused = server.http.post(f"{WORKSHOP}/versions", json=body)
    assert (refused.status_code, refused.json()["detail"][: len(detail)]) == (422, detail)


@pytest.mark.processes
def test_the_refusal_of_a_large_version_is_small(server):
    long_word = "x" * 1_000_000
    for more in ({long_word: 1}, {"replaces": long_word}, {"content": {"training": deck(500, 51)}}):
        refused = server.http.post(f"{WORKSHOP}/versions", json={"name": "Faulty", **more})
        assert (refused.is_client_error, len(refused.content) < 10_000) == (True, True)


@pytest.mark.processes
def test_a_requests_files_are_deleted_however_it_ends(tmp_path, temporary):
    def files():
        return list(temporary.glob("*/*/request-*"))

    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        with socket.create_connection(("127.0.0.1", server.port)) as leaving:
            head = "POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n{"
            leaving.sendall(head.encode())
            eventually(files)
        sketch = json.dumps({"content": {"training": deck(500, 1, "long " * 60)}}).encode()
        for body, status in ((sketch, 200), (sketch[:-1], 422), (iter([sketch] * 200), 413)):
            assert server.http.post(f"{WORKSHOP}/checks", content=body).status_code == status
        eventually(lambda: not files())


def test_a_full_temporary_folder_is_named_and_play_goes_on(server, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(tempfile, "mkdtemp", full)
    refused = server.http.post("/api/records", json={})
    assert (refused.status_code, "No space left" in refused.text) == (503, True)
    server.open_table().play(0, "place:airport")


@pytest.mark.processes
def test_the_next_start_clears_away_a_killed_servers_jobs(tmp_path, temporary):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        job = {"kind": "compare", "games": 1_000_000}
        server.http.post(f"{WORKSHOP}/versions/short/jobs", json=job)
        workers = psutil.Process(server.process.pid).children()
        [preset] = temporary.rglob("version.json")
        server.restart()
        assert not preset.parent.exists()
        eventually(lambda: all(not it.is_running() or it.status() == "zombie" for it in workers))
