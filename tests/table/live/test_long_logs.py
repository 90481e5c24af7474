"""A long log comes in pages to those who ask for that, and whole to those who do not."""

import json
import socket
import tracemalloc
from contextlib import ExitStack

import pytest
from websockets.frames import Frame, Opcode

from tests.support.miles_stories import long_story, passage
from tests.support.server import PATIENCE, Server, eventually, receive_until

PASSAGES = 120
LINES = 70
LONGEST_UPDATE = 220_000
EMPTY_SUBSCRIPTION = Frame(Opcode.TEXT, b"{}").serialize(mask=True)


def line(number):
    return f"Line {number} ".ljust(1000, "é")


def told(message):
    return message["events"], message["notes"]


def passages_in(events):
    return [event["words"][-1] for event in events if event["kind"] == "narrate"]


def page_back(table, seat, last):
    """All the events and notes, from that page and those before it."""
    (events, notes), page = told(last), last
    while "earlier" in page:
        reply = table.request("GET", "/log", seat, params=page["earlier"])
        assert len(reply.content) < LONGEST_UPDATE
        page = reply.json()
        assert page["strikes"] == last["strikes"]
        events, notes = page["events"] + events, page["notes"] + notes
    return events, notes


def first_update(table, seat=None, **subscription):
    with table.socket(seat, **subscription) as socket:
        return json.loads(socket.recv(PATIENCE))


def talkative_story(server):
    table = long_story(server, PASSAGES)
    for number in range(LINES):
        assert table.post("/chat", number % 3, text=line(number)).status_code == 200
    return table


def test_a_socket_starts_with_the_last_page_and_the_others_lead_back_to_the_start(database):
    with Server(database) as server:
        table = talkative_story(server)
        with table.socket(1, recent=True) as socket:
            text = socket.recv(PATIENCE)
            assert len(text.encode()) < LONGEST_UPDATE
            first = json.loads(text)
            table.send(0, None, "narrate", value="And then.")
            update = json.loads(socket.recv(PATIENCE))
        assert (passages_in(update["events"]), "earlier" in update) == (["And then."], False)
        events, notes = page_back(table, 1, first)
        assert passages_in(events) == [passage(number) for number in range(PASSAGES)]
        assert [note["number"] for note in notes] == list(range(first["note_count"]))
        assert (
            events + update["events"] == table.request("GET", "/replay?eyes=1", 1).json()["events"]
        )


def test_a_short_game_comes_whole(server):
    table = long_story(server, 5)
    first = first_update(table, recent=True)
    assert "earlier" not in first
    assert first == first_update(table) == table.read(after=-1, notes=0)


def test_a_moves_reply_is_no_longer_in_a_long_story_but_for_the_digits_of_its_counts(server):
    short, long = (
        len(long_story(server, passages).send(0, None, "narrate", value="And then.").content)
        for passages in (3, PASSAGES)
    )
    assert 1000 < short <= long < short + 10


def test_after_a_long_absence_or_a_strike_the_last_page_replaces_the_log(server):
    table = talkative_story(server)
    last = first_update(table, recent=True)
    assert first_update(table, recent=True, after=3, notes=last["note_count"]) == last
    assert first_update(table, recent=True, after=last["moves"], notes=1) == last
    soon = first_update(table, recent=True, after=last["moves"] - 20, notes=last["note_count"] - 2)
    assert (len(soon["events"]), len(soon["notes"]), "earlier" in soon) == (20, 2, False)

    with table.socket(recent=True, strikes=0) as socket:
        socket.recv(PATIENCE)
        table.post("/strikes", 0, move=last["moves"] - PASSAGES + 1)
        again = receive_until(socket, lambda update: update["strikes"] == 1)
    assert (told(again), again["earlier"]) == (told(last), last["earlier"])
    assert passages_in(page_back(table, None, again)[0])[:2] == ["[struck]", passage(1)]


def test_another_seats_secrets_change_neither_a_page_nor_where_it_ends(server):
    plain, secretive = (long_story(server, PASSAGES, secret) for secret in ("", "x" * 3000))
    for viewer in (None, 1):
        pages = [table.request("GET", "/log", viewer).json() for table in (plain, secretive)]
        assert pages[0] == pages[1]
        assert page_back(plain, viewer, pages[0]) == page_back(secretive, viewer, pages[1])
    own = secretive.request("GET", "/log", 0).json()
    assert own["earlier"]["move"] > pages[1]["earlier"]["move"]


@pytest.mark.parametrize("query", ["move=-1", "note=x", "move=99999999999"])
def test_a_page_is_refused_with_the_name_of_a_faulty_number(server, query):
    reply = server.open_table().request("GET", f"/log?{query}")
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith(f"Check {query.partition('=')[0]}")


@pytest.mark.processes
def test_a_program_gets_all_that_it_asks_for_in_one_message(database):
    with Server(database) as server:
        table = talkative_story(server)
        for seat in (None, 2):
            whole = first_update(table, seat)
            assert "earlier" not in whole
            assert told(whole) == page_back(table, seat, first_update(table, seat, recent=True))
            assert table.read(seat, after=-1, notes=0) == whole
        events, notes = told(whole)
        assert told(table.read(2, notes=3)) == ([], notes[3:])
        assert told(table.read(2, after=20)) == ([it for it in events if it["move"] > 20], [])


def deaf_socket(table):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", table.server.port))
    narrow.sendall(
        f"GET {table.path}/updates HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert narrow.recv(1024).startswith(b"HTTP/1.1 101")
    narrow.sendall(EMPTY_SUBSCRIPTION)
    return narrow


@pytest.mark.processes
def test_programs_that_do_not_read_share_one_file_take_little_memory_and_are_cut_off(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    flags = "--limit", "unread_seconds=5"
    with Server(f"sqlite:///{tmp_path}/tables.db", *flags) as server, ExitStack() as stack:
        table = long_story(server, 1100)
        first_update(table, recent=True)
        tracemalloc.start()
        stack.callback(tracemalloc.stop)
        deaf = [stack.enter_context(deaf_socket(table)) for _ in range(10)]
        for each in deaf:
            assert each.recv(1)
        [file] = tmp_path.rglob("log-*")
        size = file.stat().st_size
        assert table.send(0, None, "narrate", value="Play goes on.").status_code == 200
        eventually(lambda: server.http.get("/healthz").json()["sockets"] == 0)
        assert tracemalloc.get_traced_memory()[1] < size
        eventually(lambda: not file.exists())
