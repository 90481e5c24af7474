"""Hosts, origins, headers and limits."""

import json
import random
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks import fuzz
from tests.support.command import refusal
from tests.support.server import PATIENCE, Server

JSON = {"Content-Type": "application/json"}


def limited(tmp_path, **limits):
    flags = [part for name, value in limits.items() for part in ("--limit", f"{name}={value}")]
    return Server(f"sqlite:///{tmp_path}/tables.db", *flags)


def names(reply, status, limit):
    """The sentence is for a player, and the limit's own name is beside it."""
    refused = reply.json()
    return (reply.status_code, refused.get("limit")) == (status, limit) and is_plain(refused)


def is_plain(refused):
    return "_" not in refused["detail"] and "limit" not in refused["detail"]


def test_on_loopback_only_this_computers_names_are_answered(server):
    hosts = ["localhost:1", "127.0.0.1", "[::1]:80", "rebound.example", "localhost.example", "["]
    codes = [server.http.get("/api/games", headers={"Host": host}).status_code for host in hosts]
    assert codes == [200, 200, 200, 403, 403, 403]


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_can_neither_open_a_socket_nor_post(server, origin):
    table = server.open_table(sit=False)
    with pytest.raises(InvalidStatus, match="403"), table.bare_socket(origin=origin):
        pass
    reply = server.http.post(
        f"{table.path}/seats/0", json={"name": "X"}, headers={"Origin": origin}
    )
    assert (reply.status_code, table.read()["seats"][0]["name"]) == (403, None)
    with table.bare_socket(origin=server.url) as own:
        own.send("{}")
        assert "view" in json.loads(own.recv())


@pytest.mark.parametrize(
    "path", ["/", "/tables/0", "/replays/0", "/api/tables/0", "/static/table/web/lib/dom.js"]
)
def test_every_reply_has_a_strict_content_security_policy(server, path):
    policy = server.http.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "frame-ancestors 'none'" in policy
    assert not any(loophole in policy for loophole in ("unsafe", "*", "data:"))


def test_ids_and_tokens_are_long_and_a_token_plays_only_its_own_seat(server):
    table = server.open_table()
    assert (len(bytes.fromhex(table.id)), len(table.tokens[0])) == (12, 32)
    assert table.send(1, table.read(0)["decision"]["id"], "place:airport").status_code == 409
    assert [table.read(seat)["seat"] for seat in (0, 1)] == [0, 1]


def test_size_nesting_and_text_limits_name_themselves(server):
    table = server.open_table(game="miles")
    moves = f"{table.path}/moves"
    assert names(server.http.post(moves, content=b" " * 256_001), 413, "body_bytes")
    assert names(server.http.post(moves, content=iter([b" " * 100_000] * 3)), 413, "body_bytes")
    assert names(server.http.post("/api/records", content=b" " * 20_000_001), 413, "record_bytes")
    for deep in (b"[" * 33, b'{"a":' * 40_000, ('["Ģ",' * 33).encode("utf-16")):
        assert names(server.http.post(moves, content=deep, headers=JSON), 400, "nesting")
    too_long = table.post("/chat", 0, text="x" * 1001)
    assert names(too_long, 413, "chat_characters")
    assert too_long.json()["detail"] == "That message is too long. The most is 1,000 characters."
    assert table.send(0, None, "narrate", value='\\"' + "[" * 100).status_code == 200
    assert table.read()["moves"] == 1


@pytest.mark.parametrize("path", ["records", "workshop/miles/checks", "workshop/miles/versions"])
def test_a_body_that_may_be_large_is_checked_like_any_other(server, path):
    def post(body):
        return server.http.post(f"/api/{path}", content=body, headers=JSON)

    for deep in (b"[" * 33, b'{"a":' * 400_000, ('["Ģ",' * 33).encode("utf-16")):
        assert names(post(deep), 400, "nesting")
    not_a_record = "The file is damaged or is not a record: it is not whole JSON."
    detail = not_a_record if path == "records" else "The request's body is not JSON."
    assert post("{ }".encode("utf-16")[:-1]).json() == {"detail": detail}
    assert post(b"{" + b" " * 300_000).json()["detail"].endswith(" JSON.")


def test_rates_name_themselves_and_one_busy_table_leaves_the_others_alone(tmp_path):
    limits = {"tables_per_hour": 3, "records_per_hour": 1, "chat_lines_per_minute": 2}
    with limited(tmp_path, requests_per_minute=20, **limits) as server:
        flooded, chatty, quiet = (server.open_table() for _ in range(3))
        another = server.http.post("/api/tables", json={"game": "miles", "seats": ["human"] * 2})
        assert names(another, 429, "tables_per_hour")
        assert names(
            [server.http.post("/api/records") for _ in range(2)][-1], 429, "records_per_hour"
        )
        lines = [chatty.post("/chat", 0, text="Hi") for _ in range(3)]
        assert (lines[1].status_code, names(lines[2], 429, "chat_lines_per_minute")) == (200, True)
        assert any(names(flooded.request("GET"), 429, "requests_per_minute") for _ in range(40))
        quiet.play(0, "place:airport")


def closing_words(client):
    messages = []
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 (it reads until then)
        while True:
            messages.append(json.loads(client.recv(PATIENCE)))
    return closed.value.rcvd.code, [
        it["limit"] for it in messages if "detail" in it and is_plain(it)
    ]


def test_sockets_that_flood_stay_silent_or_are_too_many_are_closed_with_the_reason(tmp_path):
    with limited(tmp_path, patience_seconds=1, socket_messages_per_minute=5, sockets=3) as server:
        table = server.open_table()
        with table.socket() as flooding:
            for _ in range(6):
                flooding.send("ping")
            assert closing_words(flooding) == (4429, ["socket_messages_per_minute"])
        with table.bare_socket() as silent:
            assert closing_words(silent) == (4408, ["patience_seconds"])
        with table.bare_socket() as wordy:
            wordy.send("x" * 5000)
            assert closing_words(wordy)[0] == 1009
        with ExitStack() as crowd, pytest.raises(InvalidStatus, match="429"):
            [crowd.enter_context(table.socket()) for _ in range(4)]


def test_slow_and_silent_clients_hold_up_nobody(tmp_path):
    with limited(tmp_path, patience_seconds=2) as server, ExitStack() as stack:
        table = server.open_table(game="miles")
        clients = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(60)
        ]
        head = f"POST {table.path}/moves HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        for number, client in enumerate(clients):
            client.sendall((head + "\r\n{" * (number % 2)).encode())

        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", server.port))
        deaf = stack.enter_context(table.bare_socket(sock=narrow, max_queue=1))
        deaf.send("{}")
        for _ in range(300):
            assert table.send(0, None, "narrate", value="🕵" * 4000).status_code == 200
        table.play_on(random.Random(1), moves=5)

        assert clients[1].recv(4096).startswith(b"HTTP/1.1 408")
        assert clients[0].recv(4096) == b"", "A request that is never finished is dropped."
        told, updates = [], 0
        while 305 not in told[-1:] and (update := json.loads(deaf.recv(PATIENCE))):
            told += [event["move"] for event in update["events"] if event["kind"] == "narrate"]
            told += [305] * (update["moves"] == 305)
            updates += 1
        assert (told, updates < 300) == ([*range(1, 301), 305], True)


def test_a_bad_limit_or_public_url_is_refused():
    assert "Did you mean 'sockets'" in refusal("serve", "--limit", "socket=5")
    assert "whole number above 0" in refusal("serve", "--limit", "sockets=0")
    assert "must be like https://" in refusal("serve", "--public-url", "club.example")


@pytest.mark.processes
def test_fuzzing_gives_no_server_error_and_changes_no_game(tmp_path):
    tally = fuzz.run(f"sqlite:///{tmp_path}/tables.db", examples=4, messages=60, records=60, seed=1)
    assert not tally.faults, "\n".join(tally.faults)
    assert min(tally.requests, tally.messages, tally.records) >= 60
