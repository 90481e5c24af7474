"""Striking any words that a person wrote, from every place that shows them."""

import json
import random
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

import backroom
from backroom.core.history import is_struck
from backroom.table.errors import WriteConflict
from backroom.table.storage.database import open_database
from backroom.table.storage.schema import states
from backroom.table.storage.store import Store
from backroom.table.storage.stored import Origin
from tests.support.command import run
from tests.support.marked_stories import MarkedStory, markers_in
from tests.support.server import Server, Table, receive_until, stored_table
from tests.support.stored import all_that_is_stored, packed_values

FIXTURES = Path(__file__).parents[2] / "fixtures"
SLOW = pytest.mark.statistics
EXPORTS = ("/exports/chronicle.md?bookkeeping=true", "/exports/chronicle.html")

CHECKED_BYTES = 16
"""The end of a packed value has its checksum, so no other value ends in the same way."""


def writings(table, seat=0):
    reply = table.request("GET", "/writings", seat)
    assert reply.status_code == 200, reply.text
    return reply.json()["writings"]


def target_of(table, text, seat=0):
    """The earliest writing that has this text in it."""
    return [it for it in writings(table, seat) if text in it["text"]][-1]["target"]


def strike(table, target, seat=0):
    reply = table.request("POST", "/strikes", seat, json=target)
    assert reply.status_code == 200, reply.text
    return reply.json()


def all_that_is_shown(table):
    paths = ["?after=-1&notes=0", "/writings", "/summary", "/replay", "/record", *EXPORTS]
    replies = [table.request("GET", path, min(table.tokens)).text for path in paths]
    return "\n".join(replies + [json.dumps(table.read(seat)) for seat in table.tokens])


def at_a_table(server, story):
    table = stored_table(server, story.game, story.state, story.seats)
    if outcome := story.state.outcome():
        engine = open_database(server.database)
        with engine.begin() as connection:
            is_ours = states.c.table_id == table.id
            connection.execute(states.update().where(is_ours).values(outcome=outcome.to_json()))
        engine.dispose()
    return table


def fork_of(table, move, seats, keeps_seats=False):
    kept = list(table.tokens) if keeps_seats else []
    reply = table.post("/forks", move=move, seats=seats, keep_seats=kept, pace="instant")
    assert reply.status_code == 200, reply.text
    fork = Table(table.server, reply.json()["id"])
    if not keeps_seats:
        return fork.seat_everyone(seats)
    fork.tokens = table.tokens
    for seat, token in fork.tokens.items():
        assert fork.post(f"/seats/{seat}", name="Player", token=token).status_code == 200
    return fork


def without_words(value):
    if isinstance(value, dict):
        return {key: without_words(each) for key, each in value.items()}
    if isinstance(value, list):
        return [without_words(each) for each in value]
    return None if isinstance(value, str) else value


@pytest.mark.parametrize(
    ("players", "rules_version", "seed"),
    [(2, 2, 3), pytest.param(3, 2, 1, marks=SLOW), pytest.param(3, 1, 2, marks=SLOW)],
)
def test_each_typed_word_goes_alone_and_in_the_end_none_is_left_anywhere(
    tmp_path, players, rules_version, seed
):
    story = MarkedStory(players, rules_version, seed).play()
    database = f"sqlite:///{tmp_path}/tables.db"
    with Server(database) as server:
        table = at_a_table(server, story)
        before = table.request("GET", "/record").json()
        frames = [f"/replay/{move}?eyes=all" for move in range(0, story.state.moves_made, 9)]
        assert markers_in([table.request("GET", frame).text for frame in frames])
        fork = fork_of(table, story.state.moves_made // 3, ["human"] * players)
        with_words = [it for it in packed_values(database) if markers_in(str(zlib.decompress(it)))]
        left = set(story.markers)
        assert markers_in(writings(table)) == left
        listed = writings(table)[::-1]
        for marker in random.Random(seed).sample(story.markers, len(left)):
            strike(table, next(it["target"] for it in listed if marker in it["text"].lower()))
            left.remove(marker)
            assert markers_in(table.request("GET", "/record").text) == left

        later_fork = fork_of(table, story.state.moves_made // 2, ["human"] * players)
        shown = [all_that_is_shown(each) for each in (table, fork, later_fork)]
        assert markers_in(shown + [table.request("GET", it).text for it in frames]) == set()
        assert markers_in(all_that_is_stored(database)) == set()
        on_disk = [file.read_bytes() for file in tmp_path.glob("tables.db*")]
        assert not [it for it in story.markers for file in on_disk if it.encode() in file.lower()]
        assert with_words
        assert not [it for it in with_words for file in on_disk if it[-CHECKED_BYTES:] in file]
        after = table.request("GET", "/record").json()
        assert backroom.replay(after).outcome().scores == story.state.outcome().scores
        assert [(it["seat"], it["action"], it["chance"]) for it in after["history"]] == [
            (it["seat"], it["action"], it["chance"]) for it in before["history"]
        ]
        fork.play_on(random.Random(seed))
        assert backroom.replay(fork.request("GET", "/record").json()).is_over


def test_a_strike_in_play_keeps_the_decision_and_the_undo_and_neither_brings_the_words_back(
    database, tmp_path
):
    story = MarkedStory(3, 2, 1)
    story.seats = ["human"] * 3
    story.play(until=lambda view: view["step"] == "set_scene")
    [framer] = story.state.to_act()
    with Server(database) as server:
        table = at_a_table(server, story)
        setting = {"port": "dover", "where": "Zanzibar"}
        before = table.send(framer, table.read(framer)["decision"]["id"], "setting", value=setting)
        before = before.json()
        [marker] = markers_in(before["view"]["organizations"][0]["characters"][0]["name"])
        [name] = [it for it in writings(table)[::-1] if marker in it["text"].lower()][:1]
        strike(table, name["target"])
        after = strike(table, {"move": before["moves"], "field": "where"}, framer)
        assert without_words(after["view"]) == without_words(before["view"])
        for key in ("moves", "waiting_for", "undo"):
            assert after[key] == before[key]
        assert (after["decision"] or {}).get("id") == (before["decision"] or {}).get("id")
        assert table.post("/undo", framer, move=after["undo"]).status_code == 200
        assert run("backup", tmp_path / "backup.db", "--db", database).returncode == 0
        server.restart()
        table.play_on(random.Random(1))
        everything = all_that_is_shown(table) + all_that_is_stored(str(tmp_path / "backup.db"))
        everything += all_that_is_stored(database)
        assert (marker in everything.lower(), "Zanzibar" in everything) == (False, False)
        assert backroom.replay(table.request("GET", "/record").json()).is_over


@pytest.mark.processes
def test_a_review_that_was_made_before_a_strike_is_made_again(server):
    story = MarkedStory(2, 2, 3).play(until=lambda view: view["step"] == "give_status")
    story.state.resign(0)
    table = at_a_table(server, story)
    assert table.review()["progress"] == 1
    strike(table, target_of(table, table.read()["view"]["organizations"][0]["name"]))
    assert table.request("GET", "/review").json()["progress"] < 1


def test_a_fork_that_is_asked_for_as_words_are_struck_is_not_stored_with_them(database):
    story = MarkedStory(2, 2, 3).play()
    with Server(database) as server:
        table, store = at_a_table(server, story), Store(open_database(database))
        read_before = store.load(table.id)
        late_fork = replace(read_before, id="f", origin=Origin(table.id, 9, read_before.strikes))
        strike(table, target_of(table, table.read()["view"]["organizations"][0]["name"]))
        with pytest.raises(WriteConflict):
            store.create(late_fork)
        assert store.versions([late_fork.id]) == {}
        store.engine.dispose()


def test_a_strike_that_cannot_be_stored_changes_no_table(database):
    story = MarkedStory(2, 2, 3).play()
    with Server(database) as server:
        table = at_a_table(server, story)
        fork = fork_of(table, 10, ["human"] * 2)
        target = target_of(table, table.read()["view"]["organizations"][0]["name"])
        before = all_that_is_stored(database)
        last = max(table.id, fork.id)

        def refuse(connection, cursor, statement, values, *_):
            if statement.startswith("UPDATE packs") and last in str(values):
                raise sa.exc.OperationalError(statement, values, Exception("the disk is full"))

        sa.event.listen(sa.Engine, "before_cursor_execute", refuse)
        try:
            assert table.post("/strikes", 0, **target).status_code == 503
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", refuse)
        assert all_that_is_stored(database) == before
        assert (strike(table, target)["strikes"], fork.read()["strikes"]) == (1, 1)


def test_strikes_sent_twice_and_at_once_through_two_servers_each_count_once(database):
    story = MarkedStory(2, 2, 3).play(until=lambda view: view["scenes_played"] == 1)
    story.seats = ["human"] * 2
    with Server(database) as first, Server(database) as second:
        here = at_a_table(first, story)
        there = here.through(second)
        chosen = [it for it in writings(here) if it["what"] == "Asset" and it["seat"] == 0]
        sends = [(table, it["target"]) for it in chosen for table in (here, there)]
        with there.socket(1, strikes=0) as socket, here.socket(1) as older_program:
            receive_until(socket, lambda table: table["events"])
            receive_until(older_program, lambda table: table["events"])
            with ThreadPoolExecutor(len(sends)) as pool:
                list(pool.map(lambda sent: strike(*sent), sends))
            told = receive_until(socket, lambda table: table["strikes"] == 2)
            assert receive_until(older_program, lambda table: table["strikes"] == 2)["events"] == []
        assert told["events"] == here.read(1, after=-1)["events"]
        assets = {it["name"] for it in told["view"]["organizations"][0]["assets"]}
        assert (assets, here.read()["strikes"]) == ({"[struck 1]", "[struck 2]"}, 2)


@SLOW
def test_words_are_struck_while_bots_play_on_at_its_forks(server):
    story = MarkedStory(3, 2, 1, end_condition=3).play(until=lambda view: view["scene"])
    shared = story.state.moves_made
    story.state.resign(0)
    table = at_a_table(server, story)
    table.post("/resign", 1)
    forks = [fork_of(table, shared, ["heuristic"] * 3) for _ in range(2)]
    chosen = [it for it in writings(table) if it["what"] == "Leader's name" and it["seat"] < 2]
    for writing in chosen:
        strike(table, writing["target"])
    for fork in forks:
        fork.wait_until(lambda seen: seen["outcome"])
        record = fork.request("GET", "/record").json()
        assert markers_in(record) == set(story.markers) - markers_in(chosen)
        assert backroom.replay(record).is_over


def test_a_fork_reaches_back_only_for_someone_who_played_the_earlier_game(server):
    story = MarkedStory(2, 2, 3).play()
    story.seats = ["human"] * 2
    table = at_a_table(server, story)
    strangers = fork_of(table, 10, story.seats)
    players = fork_of(table, 10, story.seats, keeps_seats=True)
    too_early = fork_of(table, 0, story.seats)
    too_early.play_on(random.Random(1), moves=2)
    strangers.post("/resign", 1)
    of_strangers = fork_of(strangers, 10, story.seats)
    family = [table, strangers, players, of_strangers]
    first, second = [it["name"] for it in table.read()["view"]["organizations"][0]["assets"]]
    untouched = too_early.read(after=-1)

    def holding(text):
        return [each for each in family if text in all_that_is_shown(each)]

    assert {it["stay_at_origin"] for it in writings(strangers)} == {True}
    assert {it["stay_at_origin"] for it in writings(players)} == {False}
    strike(strangers, target_of(strangers, first))
    assert holding(first) == [table, players]
    strike(players, target_of(players, second))
    assert holding(second) == []
    strike(table, target_of(table, first))
    assert (holding(first), too_early.read(after=-1)) == ([], untouched)


@pytest.mark.parametrize("game", ["auxiliary", "miles", "smugglers"])
def test_chat_is_struck_in_the_lobby_in_play_and_after_the_end(server, game):
    table = server.open_table(game=game, waits_for_host=True)
    table.post("/chat", 0, text="This stays.")
    for number, next_step in enumerate(["/start", "/resign", "/rematch"], start=1):
        table.post("/chat", 1, text="Zanzibar")
        assert target_of(table, "Zanzibar") == {"note": number}
        assert table.post("/strikes", note=number).status_code == 401
        assert [strike(table, {"note": number})["strikes"] for _ in range(2)] == [number] * 2
        assert table.post(next_step, 0).status_code == 200
    said = [note["words"][-1] for note in table.read(notes=0)["notes"]]
    assert said == ["This stays.", *["[struck]"] * 3]
    assert [it["text"] for it in writings(table)] == ["This stays."]


def test_a_players_name_goes_from_the_seats_the_talk_the_story_a_rematch_and_a_fork(database):
    with Server(database) as server:
        table = server.open_table(game="miles", sit=False)
        for seat, name in enumerate(["Host", "Zanzibar"]):
            table.tokens[seat] = table.sit(seat, name).json()["token"]
        table.post("/chat", 0, text="Your turn, zanzibar.")
        table.send(0, None, "narrate", value="Zanzibar's spy is late.")
        table.play_on(random.Random(1), moves=2)
        table.post("/resign", 1)
        fork = fork_of(table, 2, ["human"] * 2, keeps_seats=True)
        rematch = Table(server, table.post("/rematch", 0, keep_seats=True).json()["id"])
        rematch.tokens = table.tokens
        assert target_of(rematch, "Zanzibar") == {"seat": 1}
        strike(rematch, {"seat": 1})
        assert "zanzibar" not in all_that_is_stored(database).lower()
        for each in (table, fork, rematch):
            assert [seat["name"] for seat in each.read(1)["seats"]] == ["Host", "Player 2"]
        assert "[struck 1]'s spy is late." in all_that_is_shown(fork)
        assert strike(table, {"seat": 1})["strikes"] == 1


def test_the_name_of_someone_who_left_goes_from_the_notes_and_takes_no_other_word(server):
    table = server.open_table(["human"] * 3, sit=False)
    for seat, name in enumerate(["Host", "a"]):
        table.tokens[seat] = table.sit(seat, name).json()["token"]
    table.post("/chat", 1, text="a word")
    table.post("/seats/1/free", 0)
    [name] = [it for it in writings(table) if it["text"] == "a"]
    strike(table, name["target"])
    assert [note["words"] for note in table.read(notes=0)["notes"]] == [
        ["[struck]", ": ", "a word"],
        ["[struck] no longer has a seat."],
    ]


def test_a_stand_ins_name_can_be_struck(database):
    with Server(database) as server:
        table = server.open_table(absence_seconds=1, one_vote_seats_a_newcomer=True)
        [absent] = table.wait_until(lambda it: it["attendance"]["absent"])["attendance"]["absent"]
        table.tokens["newcomer"] = table.post(f"/seats/{absent}/offers", name="Zanzibar").json()[
            "token"
        ]
        proposal = table.read()["attendance"]["proposal"]["id"]
        table.post("/votes", 1 - absent, proposal=proposal, agree=True)
        assert table.post("/chat", "newcomer", text="Hello").status_code == 200
        after = strike(table, target_of(table, "Zanzibar", 1 - absent), 1 - absent)
        assert is_struck(after["attendance"]["stand_ins"][0]["name"])
        assert "Zanzibar" not in all_that_is_stored(database)
        assert table.read("newcomer")["decision"]


def test_a_strike_that_names_no_words_is_refused_and_says_what_could_be_named(server):
    table = server.open_table(game="miles")
    table.play(0, "ready:0")
    table.post("/pace", 0, pace="fast")
    refusals = [
        ({"move": 1}, 404, "Name one of its fields: name, assets.0.name,"),
        ({"move": 1, "field": "assets.0.port"}, 404, "has no words in a field"),
        ({"move": 2}, 404, "Move 2 is not a passage that can be struck."),
        ({"note": 0}, 404, "Note 0 has no such words"),
        ({"note": -1}, 404, "Note -1 has no such words"),
        ({"seat": 2}, 404, "There is no seat 2."),
        ({"move": 1, "note": 0}, 422, "give one of move, note and seat"),
        ({}, 422, "give one of move, note and seat"),
    ]
    for body, status, words in refusals:
        reply = table.request("POST", "/strikes", 0, json=body)
        assert (reply.status_code, words in reply.json()["detail"]) == (status, True), reply.text
    assert (table.request("GET", "/writings").status_code, table.read()["strikes"]) == (401, 0)


@pytest.mark.parametrize("dump", ["tables-0003-fork.sql", "tables-0005.sql"])
def test_a_strike_reaches_a_fork_that_an_earlier_release_stored(tmp_path, database, dump):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        backup.executescript((FIXTURES / dump).read_text(encoding="utf-8"))
    assert run("restore", tmp_path / "backup.db", "--db", database).returncode == 0
    kept = json.loads((FIXTURES / "tables-0005-tokens.json").read_text(encoding="utf-8"))
    with Server(database) as server:
        story, fork = (Table(server, kept[name][0]) for name in ("story", "fork"))
        story.tokens[0], fork.tokens[0] = kept["story"][1], kept["fork"][1]
        before = fork.read(0)
        assert "Zanzibar" in json.dumps(before)
        strike(story, target_of(story, "Zanzibar"))
        assert "Zanzibar" not in all_that_is_stored(database)
        assert fork.read(0)["decision"]["id"] == before["decision"]["id"]
        fork.play_on(random.Random(1))
        record = fork.request("GET", "/record").json()
        assert (record["rules_version"], backroom.replay(record).is_over) == (1, True)
