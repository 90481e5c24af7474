"""Replays, uploaded records, and playing on from them."""

import json
import random
from pathlib import Path

import pytest

import backroom
from backroom.table.live import acts
from backroom.table.seating import named_seats
from backroom.table.settings import Settings
from backroom.table.storage.database import open_database
from backroom.table.storage.store import Store
from tests.support.games import GAMES
from tests.support.server import Table

FIXTURES = Path(__file__).parents[2] / "fixtures"


def upload(server, record):
    reply = server.http.post("/api/records", json=record)
    assert reply.status_code == 200, reply.text
    return Table(server, reply.json()["id"])


def frame(table, move, eyes, seat=None):
    return table.request("GET", f"/replay/{move}", seat, params={"eyes": eyes}).json()


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_shows_in_any_order_what_each_seat_saw(server, game):
    dice, table, seen = random.Random(2), server.open_table(game=game), []
    while len(seen) < 45 and not table.read()["outcome"]:
        seen.append(
            {eyes: table.read(seat)["view"] for eyes, seat in [(0, 0), (1, 1), ("spectator", None)]}
        )
        assert frame(table, len(seen) - 1, 1, seat=1)["view"] == seen[-1][1]
        table.play_on(dice, moves=1)
    told = table.read(0, after=-1)["events"]
    assert table.request("GET", "/replay", 0).json()["events"] == told
    table.post("/resign", 0)
    for move in dice.sample(range(len(seen)), 12):
        assert {eyes: frame(table, move, eyes)["view"] for eyes in seen[move]} == seen[move]
        assert frame(table, move, "all")["views"] == [seen[move][0], seen[move][1]]


def test_a_downloaded_record_can_be_uploaded_and_shows_everything(server):
    table = server.open_table(["human", "heuristic"], preset="short")
    table.play_on(random.Random(1))
    record = table.request("GET", "/record").json()
    copy = upload(server, record)
    log = copy.request("GET", "/replay", params={"eyes": "all"}).json()
    assert [seat["name"] for seat in log["seats"]] == ["Player 1", "Bot"]
    assert [1] in [event["audience"] for event in log["events"]]
    assert frame(copy, 20, 1) == frame(table, 20, 1)
    assert copy.request("GET", "/record").json() == record
    assert copy.sit(0, "Intruder").status_code == 410


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("record-*.json")), ids=lambda file: file.stem)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_of_each_version_plays_on_from_any_point(server, file, encoding):
    record = json.loads(file.read_text(encoding="utf-8"))
    saved_again = json.dumps(record, indent=1).replace("\n", "\r\n").encode(encoding)
    copy = Table(server, server.http.post("/api/records", content=saved_again).json()["id"])
    seats = ["human"] * record["players"]
    fork = Table(server, copy.post("/forks", move=12, seats=seats).json()["id"]).seat_everyone(
        seats
    )
    assert fork.read(1)["view"] == frame(copy, 12, 1)["view"]
    fork.play_on(random.Random(1), moves=10)
    for seat in range(1, len(seats)):
        fork.post("/resign", seat)
    assert backroom.replay(fork.request("GET", "/record").json()).outcome().winners == [0]


def test_a_fork_has_new_dice_and_leaves_the_old_game_alone(server):
    table = server.open_table()
    for seat, action in [(0, "place:intelligence"), (1, "place:training"), (0, "draw")]:
        table.play(seat, action)
    table.post("/resign", 1)
    before, draws, seats = table.read(0, after=-1), set(), ["human"] * 2
    for _ in range(5):
        fork = Table(server, table.post("/forks", move=2, seats=seats).json()["id"]).seat_everyone(
            seats
        )
        fork.play(0, "draw")
        draws.add(tuple(fork.read(0)["view"]["drawn"]))
    assert (len(draws) > 1, table.read(0, after=-1)) == (True, before)
    bad = [{"move": 4}, {"move": 5}, {"move": -1}, {"seats": ["human"]}]
    codes = [table.post("/forks", **{"move": 1, "seats": seats} | each).status_code for each in bad]
    assert codes == [409, 404, 404, 400]


def test_a_record_that_the_rules_stop_reproducing_keeps_its_whole_log(server):
    record = json.loads((FIXTURES / "record-1-auxiliary.json").read_text(encoding="utf-8"))
    record["history"][9]["action"] = "an action of older rules"
    copy = upload(server, record)
    events = copy.request("GET", "/replay", params={"eyes": "all"}).json()["events"]
    assert len(events) == sum(len(entry["events"]) for entry in record["history"])
    assert "view" in frame(copy, 8, "all")
    assert "Move 9 does not replay" in frame(copy, 30, "all")["detail"]
    assert "view" in frame(copy, 7, "all")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"", "not whole JSON"),
        (b"%PDF-1.7\n\x00\x80\xff", "not whole JSON"),
        (b'{"format": "backroom-record", "format_', "not whole JSON"),
        (b'{"format": NaN}', "not whole JSON"),
        (b"[1]", "not a Backroom game record"),
        (b'{"format": "backroom-record", "format_version": 9}', "format version 9"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(server, body, reason):
    reply = server.http.post("/api/records", content=body)
    assert (reply.status_code, reason in reply.json()["detail"]) == (400, True)


def test_a_game_that_is_over_as_soon_as_it_is_set_up_has_a_record(server):
    """About one deal in 45 is."""
    game, seats = backroom.load("smugglers", max_turns=1), named_seats(["random"] * 2)
    deals = (acts.new_table(game, seats, Settings()) for _ in range(2000))
    stored = next(each for each in deals if game.restore(each.state).is_over)
    engine = open_database(server.database)
    Store(engine).create(stored)
    engine.dispose()
    assert backroom.replay(Table(server, stored.id).request("GET", "/record").json()).is_over
