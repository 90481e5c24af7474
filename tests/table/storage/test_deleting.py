"""What a deletion takes, and what it leaves to the tables and devices around it."""

import random
import re
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from backroom.table.errors import Deleted
from backroom.table.storage.database import opened
from backroom.table.storage.deleting import delete_table
from backroom.table.storage.schema import metadata, notes
from backroom.table.storage.store import Store
from tests.support.command import run
from tests.support.damage import damage_a_move
from tests.support.deleting import (
    all_come_to,
    execute,
    finished,
    fork_of,
    host_deletes,
    is_deleted,
    new_secret,
    rematch_of,
    seated,
)
from tests.support.devices import Device
from tests.support.server import PATIENCE, Server, Table, eventually, receive_until
from tests.support.stored import all_that_is_stored, packed_values


def parts_with_rows(database):
    with opened(database) as engine, engine.connect() as connection:
        parts = metadata.tables.items()
        return {name for name, part in parts if connection.execute(part.select()).first()}


def strike(table, **target):
    reply = table.request("POST", "/strikes", 0, json=target)
    assert reply.status_code == 200, reply.text


def names_at(table):
    return [seat["name"] for seat in table.read()["seats"]]


def test_a_running_server_lets_go_of_a_table_that_the_host_deletes(database):
    with Server(database) as server:
        table, unwatched, over = seated(server), seated(server), finished(seated(server))
        bots = server.open_table(["heuristic"] * 2, pace="slow")
        Device(server).hold(table, 0)
        table.post("/chat", 0, text="Hello")
        assert over.request("GET", "/replay/0").status_code == 200
        decision = unwatched.read(0)["decision"]
        with table.socket(0) as socket:
            socket.recv(PATIENCE)
            eventually(lambda: "servers" in parts_with_rows(database))
            host_deletes(table, unwatched, over, bots)
            refusal = receive_until(socket, lambda message: "detail" in message)
        assert refusal == {"detail": "This table has been deleted.", "deleted": table.id}
        move = unwatched.send(0, decision["id"], decision["actions"][0]["id"])
        assert (move.status_code, move.json()["deleted"]) == (404, unwatched.id)
        for path in ("", "/summary", "/reference", "/replay", "/replay/0", "/record", "/review"):
            assert over.request("GET", path).json()["deleted"] == over.id, path
        eventually(lambda: server.http.get("/healthz").json()["tables_in_memory"] == 0)
        eventually(lambda: parts_with_rows(database) == {"deletions"})


def test_its_words_leave_the_files_of_a_running_server(tmp_path):
    def files():
        """A file that SQLite has open is copied by its own means, which keeps its locks."""
        with closing(sqlite3.connect(tmp_path / "tables.db")) as database:
            return database.serialize() + (tmp_path / "tables.db-wal").read_bytes()

    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        other = seated(server, game="miles")
        kept = set(packed_values(server.database))
        table = seated(server, ("Zanzibar", "Bob"), game="miles")
        table.post("/chat", 1, text="Timbuktu")
        table.send(0, None, "narrate", value="A spy is late.")
        packed = set(packed_values(server.database)) - kept
        secrets = [b"Zanzibar", b"Timbuktu", *(value[-20:] for value in packed)]
        assert sum(secret in files() for secret in secrets) > 2
        host_deletes(table)
        eventually(lambda: not any(secret in files() for secret in secrets))
        server.restart()
        other.play_on(random.Random(1), moves=1)


def test_a_large_table_goes_in_small_transactions(tmp_path):
    with Server(f"sqlite:///{tmp_path}/tables.db") as server:
        table = seated(server)
    rows = [{"table_id": table.id, "number": n, "note": "x" * 2000} for n in range(1000)]
    execute(server.database, notes.insert().values(rows))
    deleted = [0]

    def count_rows(_, cursor, statement, *__):
        deleted[-1] += cursor.rowcount if statement.startswith("DELETE") else 0

    def count_afresh(_):
        deleted.append(0)

    listeners = [("after_cursor_execute", count_rows), ("commit", count_afresh)]
    for listener in listeners:
        sa.event.listen(sa.Engine, *listener)
    try:
        host_deletes(table)
    finally:
        for listener in listeners:
            sa.event.remove(sa.Engine, *listener)
    assert sum(deleted) > 1000
    assert max(deleted) < 150


def test_a_deletion_that_was_cut_short_is_finished_when_the_server_starts(database):
    with Server(database) as server:
        table = seated(server)
        table.post("/chat", 0, text="Zanzibar")
    with opened(database) as engine:
        delete_table(Store(engine), table.id, "the host")
        with pytest.raises(Deleted):
            Store(engine).load(table.id)
    assert "Zanzibar" in all_that_is_stored(database)
    with Server(database):
        eventually(lambda: parts_with_rows(database) == {"deletions"})


def test_the_request_that_opened_a_table_does_not_bring_it_back(server):
    request = {"game": "auxiliary", "seats": ["human"] * 2, "nonce": new_secret()}
    table = Table(server, server.http.post("/api/tables", json=request).json()["id"])
    host_deletes(table)
    assert server.http.post("/api/tables", json=request).json()["deleted"] == table.id
    assert is_deleted(table)


def test_around_a_deleted_rematch_seats_last_names_are_struck_and_a_rematch_is_offered(database):
    with Server(database) as server:
        first = finished(seated(server))
        middle = finished(all_come_to(rematch_of(first)))
        last = rematch_of(middle)
        device = Device(server).hold(middle, 1)
        forgetful = Device(server).hold(middle, 0).hold(last, 0, is_held=False)
        with first.socket(0) as socket:
            socket.recv(PATIENCE)
            host_deletes(middle)
            receive_until(socket, lambda seen: seen["rematch"] is None)
        assert set(device.held()) == {(first.id, 1), (last.id, 1)}
        assert set(forgetful.held()) == {(first.id, 0)}
        another = rematch_of(first)
        all_come_to(last).play_on(random.Random(1), moves=2)
        strike(last, seat=0)
        strike(first, seat=1)
        for table in (first, last, another):
            assert names_at(table) == ["Player 1", "Player 2"]


def forks_of_forks(server):
    """Three stories. The last has only the first of the first one's passages."""
    first = seated(server, game="miles")
    moves = [first.send(0, None, "narrate", value=it).json()["moves"] for it in ("Oslo.", "Lima.")]
    middle = all_come_to(fork_of(finished(first), moves[0]))
    assert middle.send(0, None, "narrate", value="Kyiv.").json()["moves"] == moves[1]
    return first, middle, all_come_to(fork_of(finished(middle), moves[1])), moves


def places_in(table):
    return re.findall("Oslo|Lima|Kyiv", str([it["words"] for it in table.read(after=-1)["events"]]))


@pytest.mark.parametrize("striking_at", [0, -1], ids=["forwards", "backwards"])
def test_a_strike_reaches_across_a_deleted_fork_as_far_as_the_moves_are_shared(server, striking_at):
    first, middle, last, moves = forks_of_forks(server)
    host_deletes(middle)
    table = [first, last][striking_at]
    assert table.request("GET", "/writings", 0).status_code == 200
    for move in moves:
        strike(table, move=move)
    left = [[], ["Kyiv"]] if table is first else [["Lima"], []]
    assert [places_in(first), places_in(last)] == left


def test_a_fork_plays_on_and_is_struck_from_once_all_before_it_are_deleted(server):
    first, middle, last, moves = forks_of_forks(server)
    host_deletes(first, middle)
    for target in ({"move": moves[0]}, {"seat": 0}):
        strike(last, **target)
    last.play_on(random.Random(1), moves=2)
    assert (places_in(last), names_at(last)) == (["Kyiv"], ["Player 1", "Bob"])


@pytest.mark.parametrize("is_left_out", [False, True], ids=["damaged", "left out of a backup"])
def test_a_damaged_table_stops_no_strike_at_the_tables_around_it(tmp_path, is_left_out):
    file, rescued = tmp_path / "tables.db", tmp_path / "rescued.backup"
    with Server(file) as server:
        first, middle, last, moves = forks_of_forks(server)
        rematch = rematch_of(first)
    for table in (middle, rematch):
        damage_a_move(file, table.id)
    assert run("backup", rescued, "--db", file).returncode == 1
    with Server(rescued if is_left_out else file) as server:
        first, last = first.through(server), last.through(server)
        writings = last.request("GET", "/writings", 0)
        assert writings.status_code == 200, writings.text
        if is_left_out:
            assert writings.json()["writings"][0]["stay_at_origin"]
        strike(last, move=moves[1])
        strike(last, seat=0)
        strike(first, move=moves[0])
        strike(first, seat=1)
        assert places_in(first) == ["Lima"]
        assert places_in(last) == (["Oslo"] if is_left_out else [])
        assert (names_at(first)[1], names_at(last)[0]) == ("Player 2", "Player 1")


def test_a_restore_brings_back_a_deleted_table_with_its_seats_and_its_links(database, tmp_path):
    with Server(database) as server:
        first, middle, last, moves = forks_of_forks(server)
        rematch = rematch_of(first)
        device = Device(server).hold(middle, 0)
        assert run("backup", tmp_path / "backup", "--db", database).returncode == 0
        host_deletes(middle, rematch)
        assert is_deleted(middle)
        assert run("restore", tmp_path / "backup", "--db", database).returncode == 0
        assert device.held()[middle.id, 0] == middle.tokens[0]
        strike(middle, move=moves[1])
        assert places_in(last) == ["Oslo"]
        strike(first, seat=0)
        assert {names_at(table)[0] for table in (first, middle, last, rematch)} == {"Player 1"}
        host_deletes(middle)
        assert is_deleted(middle)
