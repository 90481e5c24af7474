"""A move's shorter ways, past FastAPI and past SQLAlchemy, do just what the usual ones do."""

import gc
import json
import weakref

import pytest
import sqlalchemy as sa
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

import backroom
from backroom.table.http import shortcut
from backroom.table.storage import store
from backroom.table.storage.database import opened
from backroom.table.storage.schema import packs, states
from tests.support.server import eventually, stored_table

MOVE = {"decision": "0.0", "action": "place:airport"}


def alike_tables(server):
    game = backroom.load("auxiliary")
    return [stored_table(server, game, game.new(seed=1)) for _ in range(2)]


@pytest.mark.parametrize(
    ("authorization", "body", "status"),
    [
        ("Bearer {}", MOVE, 200),
        ("bearer {}", MOVE | {"nonce": "n"}, 200),
        ("Basic {}", MOVE, 401),
        ("Bearer", MOVE, 401),
        ("Bearer wrong", MOVE, 401),
        ("Bearer {}", MOVE | {"decision": "0.9"}, 409),
        ("Bearer {}", MOVE | {"action": "fly"}, 400),
        ("Bearer {}", MOVE | {"action": "\ud800"}, 400),
        ("Bearer {}", MOVE | {"value": float("nan")}, 400),
        ("Bearer {}", MOVE | {"action": 3}, 422),
        ("Bearer {}", MOVE | {"more": 3}, 422),
        ("Bearer {}", [], 422),
    ],
)
def test_a_move_gets_the_same_answer_either_way(server, monkeypatch, authorization, body, status):
    answers = []
    for table in alike_tables(server):
        headers = {
            "Authorization": authorization.format(table.tokens[0]),
            "Content-Type": "application/json",
        }
        reply = server.http.post(f"{table.path}/moves", headers=headers, content=json.dumps(body))
        del reply.headers["date"]
        answers.append((reply.status_code, reply.json(), reply.headers))
        monkeypatch.setattr(shortcut, "_move_in", lambda *_: None)
    assert answers[0] == answers[1]
    assert answers[0][0] == status


def test_a_move_leaves_the_same_rows_either_way(server, monkeypatch):
    stored = []
    for table in alike_tables(server):
        table.send(0, **MOVE, nonce="n").raise_for_status()
        with opened(server.database) as engine, engine.connect() as connection:
            rows = [
                dict(row)
                for part in (states, packs)
                for row in connection.execute(
                    sa.select(part).where(part.c.table_id == table.id)
                ).mappings()
            ]
        progress = rows[0]
        assert progress["attendance"].pop("awaited_since") == {"1": progress.pop("changed_at")}
        stored.append([row | {"table_id": "", "edition": ""} for row in rows])
        monkeypatch.setattr(store, "is_plain_move", lambda _: False)
    assert stored[0] == stored[1]
    assert stored[0][0]["moves"] == 1


def test_a_closed_socket_is_freed_without_a_full_garbage_collection(server):
    def open_sockets():
        """By `type`, since `isinstance` raises for a weak proxy whose object is gone."""
        return {it for it in gc.get_objects() if issubclass(type(it), WebSocketsSansIOProtocol)}

    earlier = weakref.WeakSet(open_sockets())
    with server.open_table().socket() as socket:
        socket.recv()
        gc.collect()  # which makes it old
        [ours] = [weakref.ref(it) for it in open_sockets() if it not in earlier]
    eventually(lambda: ours() is None)
