"""A long or slow game holds up no other table, and whatever it exports is taken back."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from cachetools import LRUCache

import backroom
from backroom.core.events import MOST_BEATS
from backroom.table.live import acts, replays, rooms, strikes, timeline
from backroom.table.setups import Setup
from backroom.table.storage.store import Store
from tests.support.afterwards import timeline_of
from tests.support.miles_stories import long_story, passage, table_at
from tests.support.server import PATIENCE, Server, Table, receive_until

FIXTURES = Path(__file__).parents[2] / "fixtures"


def stored_record():
    return json.loads((FIXTURES / "record-1-auxiliary.json").read_text(encoding="utf-8"))


def upload(server, record):
    reply = server.http.post("/api/records", json=record)
    assert reply.status_code == 200, reply.text
    return Table(server, reply.json()["id"])


def test_a_move_that_is_slow_to_work_out_holds_up_only_its_own_table(server, monkeypatch):
    slow, other = server.open_table(), server.open_table()
    has_begun, may_end, apply = threading.Event(), threading.Event(), acts.apply

    def apply_slowly(table, *given, **more):
        if table.id == slow.id:
            has_begun.set()
            assert may_end.wait(PATIENCE)
        return apply(table, *given, **more)

    monkeypatch.setattr(acts, "apply", apply_slowly)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(slow.play, 0, "place:airport")
        assert has_begun.wait(PATIENCE)
        other.play(0, "place:airport")
        assert not waiting.done()
        may_end.set()
        waiting.result()


def test_the_server_itself_never_reads_or_replays_a_whole_game(server, monkeypatch):
    table, load = long_story(server, 40), Store.load

    def load_only_the_end(store, table_id, latest_moves=None):
        assert latest_moves is not None
        return load(store, table_id, latest_moves)

    monkeypatch.setattr(Store, "load", load_only_the_end)
    for module, name in [(timeline, "play_again"), (replays, "Record"), (strikes, "_plan")]:
        monkeypatch.delattr(module, name)
    last = table.read()["moves"]
    for seat in (1, 2):
        table.post("/resign", seat)
    paths = ["/replay", f"/replay/{last}", "/record", "/writings", "/exports/chronicle.md"]
    assert [table.request("GET", path, 0).status_code for path in paths] == [200] * len(paths)
    assert table.post("/strikes", 0, move=last).json()["struck"] == [last]
    assert table.post("/forks", move=last, seats=["human"] * 3).status_code == 200


def test_the_server_itself_never_unpacks_the_cards_of_an_upload(server, monkeypatch):
    sound, vast = stored_record(), stored_record()
    vast["content"]["enemy"] *= 1000
    monkeypatch.delattr(Setup, "to_json")
    assert upload(server, sound).request("GET", "/reference").json()["game"] == "auxiliary"
    refused = upload(server, vast).request("GET", "/reference")
    assert (refused.status_code, "at most 500 rows" in refused.json()["detail"]) == (410, True)


def test_the_checkpoints_of_replays_stay_within_their_bytes(monkeypatch):
    record, kept = stored_record(), LRUCache(3000, len)
    monkeypatch.setattr(timeline, "_checkpoints", kept)
    replay = timeline_of(record)
    for move in (replay.moves, 3, replay.moves - 1):
        assert replay.state_after(move).moves_made == move
    assert replay.state_after(replay.moves).view(0) == backroom.replay(record).view(0)
    assert 0 < len(kept) < replay.moves // 20


@pytest.mark.statistics
def test_a_story_of_1100_long_passages_is_taken_back_as_it_was_given(server):
    table = long_story(server, 1100)
    for seat in (1, 2):
        table.post("/resign", seat)
    record = table.request("GET", "/record").content
    assert len(record) > 9_000_000
    copy = Table(server, server.http.post("/api/records", content=record).json()["id"])
    assert copy.request("GET", "/record").content == record
    assert copy.request("GET", "/exports/chronicle.html").status_code == 200
    assert "too long for a PDF" in copy.request("GET", "/exports/chronicle.pdf").json()["detail"]


@contextmanager
def server_for_records_of(most, folder):
    with (
        patch.object(rooms, "USUAL_RECORD_BYTES", most),
        Server(str(folder / "tables.db"), "--limit", f"record_bytes={most}") as server,
    ):
        yield server


def check_record_is_taken_back(table):
    record = table.request("GET", "/record").content
    assert table.server.http.post("/api/records", content=record).status_code == 200


def test_a_full_story_takes_no_more_passages_and_can_be_played_to_its_end(tmp_path):
    with server_for_records_of(400_000, tmp_path) as server:
        table = table_at(server, "play_scene", players=2, end_condition=1)
        while (reply := table.send(0, None, "narrate", value=passage(1))).status_code == 200:
            pass
        assert (reply.status_code, reply.json()["limit"]) == (413, "record_bytes")
        assert "You can still play it to its end" in reply.json()["detail"]
        table.play_on(random.Random(1))
        check_record_is_taken_back(table)


def test_a_full_game_takes_only_a_resignation(tmp_path):
    with server_for_records_of(30_000, tmp_path) as server:
        table = server.open_table()
        with pytest.raises(AssertionError, match="Resign to end it"):
            table.play_on(random.Random(1))
        assert table.post("/resign", 0).json()["outcome"]
        check_record_is_taken_back(table)


def test_bots_say_so_when_their_game_is_as_long_as_it_may_be(tmp_path):
    with server_for_records_of(30_000, tmp_path) as server:
        table = server.open_table(["heuristic"] * 2, pace="instant")
        table.wait_until(lambda seen: seen["note_count"])
        [note] = table.read(notes=0)["notes"]
        assert "as long as a table can hold" in note["words"][0]


@pytest.mark.parametrize("beats", [10**6, 10**400, -5], ids=["million", "huge", "negative"])
def test_a_record_cannot_make_the_bots_of_a_fork_wait(server, beats):
    record = stored_record()
    for entry in record["history"]:
        for event in entry["events"]:
            event["beats"] = beats
    copy = upload(server, record)
    told = copy.request("GET", "/replay").json()["events"]
    assert {event["beats"] for event in told} == {MOST_BEATS if beats > 0 else 0}
    seats = ["heuristic"] * record["players"]
    fork = Table(server, copy.post("/forks", move=2, seats=seats, pace="instant").json()["id"])
    with fork.socket() as socket:
        assert receive_until(socket, lambda seen: seen["moves"] > 2)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda it: it["options"].update(odd="x" * 100_000), "options or its outcome are far too"),
        (lambda it: it["outcome"].update(reason="x" * 100_000), "options or its outcome are far"),
        (lambda it: it["history"][5].update(value="x" * 2_000_000), "move 5 is far too long"),
    ],
)
def test_a_record_with_a_part_that_no_game_could_have_is_refused(server, spoil, reason):
    record = stored_record()
    spoil(record)
    reply = server.http.post("/api/records", json=record)
    assert (reply.status_code, reason in reply.json()["detail"]) == (400, True)
