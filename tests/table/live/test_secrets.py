"""Secrets, at the level of the wire."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

import backroom
from backroom.table.packing import unpack
from backroom.testing import ScriptedChance
from tests.support.server import stored_table
from tests.support.stored import all_that_is_stored


def after_drawing(server, first_card, keeps):
    """Seat 0 has drawn three missions and perhaps kept one. Seat 1 is next, at Training."""
    game = backroom.load("auxiliary")
    cards = list(game.reference()["cards"].values())
    missions = [index for index, card in enumerate(cards) if card["role"] == "mission"]
    drawn = missions[first_card : first_card + 3]
    state = game.new(chance=ScriptedChance(game, factions=[0, 1], intelligence=drawn))
    for seat, action in [(0, "place:intelligence"), (1, "place:training"), (0, "draw")]:
        state.apply(seat, action)
    if keeps:
        state.apply(0, state.actions(0)[first_card % 3])
    return stored_table(server, game, state), cards[missions[0]]["name"]


def all_that_is_sent(table, seat, guess):
    decision = (table.read(seat)["decision"] or {}).get("id", "0.2")
    replies = [
        table.request("GET", seat=seat),
        table.request("GET", seat=seat, params={"after": -1}),
        table.request("GET", "/reference", seat),
        table.request("GET", "/record", seat),
        table.send(seat, decision, f"keep:{guess}"),
        table.send(seat, decision, f"mission:{guess}"),
        table.post("/undo", seat, move=3),
        table.post("/forks", seat, move=3, seats=["human"] * 2),
        table.post("/seats/0/bot", seat),
        *(
            table.request("GET", f"/replay{move}", seat, params=eyes)
            for move in ("", "/0", "/3", "/4")
            for eyes in ({}, {"eyes": "spectator"}, {"eyes": 0}, {"eyes": "all"})
        ),
    ]
    sent = [(reply.status_code, reply.content) for reply in replies]
    for cursor in (-1, 2):  # joining, and reconnecting
        with table.socket(seat, cursor) as socket:
            sent.append(socket.recv())
    return sent


@pytest.mark.parametrize("keeps", [False, True])
def test_games_that_differ_only_in_a_secret_send_the_others_the_same_bytes(server, keeps):
    (one, guess), (other, _) = after_drawing(server, 0, keeps), after_drawing(server, 10, keeps)
    for onlooker in (1, None):
        assert all_that_is_sent(one, onlooker, guess) == all_that_is_sent(other, onlooker, guess)
    assert one.read(0) != other.read(0)


def test_an_undo_sends_the_others_the_same_bytes_whatever_the_secrets(server):
    received = []
    for first_card in (0, 10):
        table, _ = after_drawing(server, first_card, keeps=True)
        with table.socket(1) as own, table.socket() as spectator:
            sent = [own.recv(), spectator.recv()]
            table.play(1, "decline")
            sent += [own.recv(), spectator.recv()]
            undone = table.post("/undo", 1, move=5)
            assert undone.status_code == 200
            received.append([*sent, undone.content, own.recv(), spectator.recv()])
    assert received[0] == received[1]


def test_a_tables_dice_are_the_operating_systems_and_there_is_no_seed_to_send(server):
    draws = set()
    for _ in range(5):
        table = server.open_table()
        for seat, action in [(0, "place:intelligence"), (1, "place:training"), (0, "draw")]:
            table.play(seat, action)
        seen = table.read(0, after=-1)
        draws.add(tuple(seen["view"]["drawn"]))
        assert "seed" not in json.dumps(seen)
    assert len(draws) > 1
    with closing(sqlite3.connect(server.database.removeprefix("sqlite:///"))) as database:
        [(state,)] = database.execute("SELECT position FROM states WHERE table_id = ?", [table.id])
    stored = all_that_is_stored(server.database)
    assert unpack(state)["chance"] is None
    assert table.tokens[0] not in stored + server.errors()


def test_no_record_fork_or_other_seats_replay_is_given_out_before_the_end(server):
    table = server.open_table()
    table.play_on(random.Random(1), moves=10)
    assert [table.request("GET", "/record", seat).status_code for seat in (0, None)] == [409, 409]
    assert table.post("/forks", 0, move=5, seats=["human"] * 2).status_code == 409
    for path in ("/replay", "/replay/5"):
        codes = [
            table.request("GET", path, seat, params={"eyes": eyes}).status_code
            for seat, eyes in [
                (0, 0),
                (0, "spectator"),
                (0, 1),
                (0, "all"),
                (None, 0),
                (None, "all"),
            ]
        ]
        assert codes == [200, 200, 403, 403, 403, 403]
