"""The people at a table delete it, once all of them have agreed."""

import json
import logging

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.deleting import finished, is_deleted, new_secret, rematch_of, seated
from tests.support.server import PATIENCE, Server, receive_until
from tests.support.stored import all_that_is_stored

THREE = ("Ann", "Bob", "Cy")


def ask(table, seat, **body):
    reply = table.post("/deletion", seat, **body)
    assert reply.status_code == 200, reply.text
    return reply.json()["deletion"]


def vote(table, seat, request, agree=True):
    return table.post("/deletion/votes", seat, request=request["id"], agree=agree)


def test_a_request_outlasts_play_and_a_restart_and_the_last_agreement_deletes(database, caplog):
    caplog.set_level(logging.INFO, "backroom")
    with Server(database) as server:
        table = seated(server, THREE)
        table.post("/chat", 0, text="Zanzibar")
        request = ask(table, 1)
        assert (request["agreed"], request["awaited"]) == ([1], [0, 2])
        [awaited] = table.read()["waiting_for"]
        table.play(awaited["seat"], table.read(awaited["seat"])["decision"]["actions"][0]["id"])
        server.restart()
        for _ in ("a tap", "a second tap"):
            assert vote(table, 2, request).json()["deletion"]["awaited"] == [0]
        assert table.request("GET", "/summary", 0).json()["deletion"]["agreed"] == [1, 2]
        with table.socket(1) as socket:
            socket.recv(PATIENCE)
            assert vote(table, 0, request).json() == {"is_deleted": True, "deletion": None}
            assert receive_until(socket, lambda it: "detail" in it)["deleted"] == table.id
            with pytest.raises(ConnectionClosed, match="4404"):
                socket.recv(PATIENCE)
        assert vote(table, 0, request).json()["deleted"] == table.id
        assert server.http.get("/healthz").json()["tables_in_memory"] == 0
        assert "Zanzibar" not in all_that_is_stored(database)
    assert f"Table {table.id[:8]} was deleted by its players." in caplog.messages
    assert not any(table.id in line for line in caplog.messages if "deleted" in line)


def test_a_person_alone_with_bots_deletes_at_once(server):
    table = seated(server, ["Ann"], ["human", "heuristic"])
    assert table.request("POST", "/deletion", 0).json()["is_deleted"]
    assert is_deleted(table)


@pytest.mark.parametrize("keeper", [0, 1, 2], ids=["withdraws", "thinks again", "declines"])
def test_anyone_ends_a_request_and_nothing_sent_for_it_counts_later(server, keeper):
    table = seated(server, THREE)
    first = ask(table, 0, nonce="first")
    vote(table, 1, first)
    for _ in ("a tap", "a second tap"):
        assert vote(table, keeper, first, agree=False).json()["deletion"] is None
    assert ask(table, 0, nonce="first") is None
    second = ask(table, 2)
    assert ask(table, 2) == second == ask(table, 0, nonce="first")
    assert "no longer open" in vote(table, 1, first).json()["detail"]
    assert "no longer open" in vote(table, 1, first, agree=False).json()["detail"]
    assert "already asked" in table.post("/deletion", 1).json()["detail"]
    assert table.read()["deletion"] == {"id": second["id"], "agreed": [2], "awaited": [0, 1]}


def test_those_who_resigned_or_were_replaced_have_a_say_and_stand_ins_have_none(server):
    table = seated(server, THREE, absence_seconds=1, one_vote_seats_a_newcomer=True)
    [absent] = table.wait_until(lambda seen: seen["attendance"]["absent"])["attendance"]["absent"]
    resigned, playing = {0, 1, 2} - {absent}
    table.post("/resign", resigned)
    table.tokens["stand-in"] = table.post(f"/seats/{absent}/offers", name="New").json()["token"]
    table.post("/votes", playing, proposal=table.read()["attendance"]["proposal"]["id"], agree=True)
    assert table.read("stand-in")["attendance"]["you_stand_in"]
    assert [table.post("/deletion", who).status_code for who in (None, "stand-in")] == [401, 403]
    request = ask(table, playing)
    assert request["awaited"] == sorted([absent, resigned])
    for agree in (True, False):
        refusals = [vote(table, who, request, agree).status_code for who in (None, "stand-in")]
        assert refusals == [401, 403]
    assert not vote(table, resigned, request).json()["is_deleted"]
    assert vote(table, absent, request).json()["is_deleted"]


def test_in_a_lobby_a_newcomer_must_agree_too_and_seats_may_be_renumbered(server):
    table = server.open_table(["human"] * 4, sit=False, waits_for_host=True)
    for seat in (1, 2):
        table.tokens[seat] = table.sit(seat, "Early").json()["token"]
    request = ask(table, 2)
    table.post("/seats/0/remove", 1)
    table.tokens["late"] = table.post("/seats", name="Late").json()["token"]
    assert vote(table, 1, request).json()["deletion"] | {"id": 0} == {
        "id": 0,
        "agreed": [1, 0],
        "awaited": [2],
    }
    assert vote(table, "late", request).json()["is_deleted"]


@pytest.mark.parametrize(
    ("seat", "route"), [(0, "/leave"), (1, "/leave"), (0, "/seats/1/free"), (0, "/revoke")]
)
def test_a_request_ends_when_a_seat_changes_hands(server, seat, route):
    table = seated(server, waits_for_host=True)
    ask(table, 0)
    assert table.post(route, seat).status_code == 200
    seen = table.read(notes=0)
    assert seen["deletion"] is None
    assert "the request to delete this table has ended" in json.dumps(seen["notes"])


def test_revoking_a_link_at_a_rematch_ends_the_request_that_it_made_here(server):
    table = finished(seated(server))
    rematch = rematch_of(table)
    request = ask(table, 0)
    assert rematch.post("/revoke", 0, token=new_secret()).status_code == 200
    assert vote(table, 1, request).status_code == 409
    assert table.read()["deletion"] is None


def test_an_agreement_through_another_process_sees_that_the_request_has_ended(database):
    with Server(database) as first, Server(database) as second:
        table = seated(first)
        request = ask(table, 0)
        assert table.through(second).read()["deletion"] == request
        vote(table, 0, request, agree=False)
        assert vote(table.through(second), 1, request).status_code == 409
        assert table.read()["deletion"] is None
