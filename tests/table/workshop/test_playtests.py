"""Playtests: what players send, and what the designer may see of it, and when."""

import io
import random
import time

import openpyxl
import pytest

import backroom
from tests.support.auxiliary import SHORT_TRACK
from tests.support.command import run
from tests.support.deleting import fork_of, host_deletes, make_older, rematch_of
from tests.support.server import Server, Table
from tests.support.stored import all_that_is_stored
from tests.table.live.test_handover import answer, offer
from tests.table.workshop.test_workshop import WORKSHOP, save

SECRET = "I hold the Sten Gun"
AN_ANSWER = {"text": "What would you change?", "kind": "words", "answer": "My three missions"}


class Playtest:
    def __init__(self, server, game="auxiliary", version=None):
        self.server, self.workshop = server, f"/api/workshop/{game}"
        self.version = version or save(server, f"V{time.time_ns()}", SHORT_TRACK).json()["id"]
        self.id = server.http.post(f"{self.workshop}/versions/{self.version}/playtests").json()[
            "id"
        ]

    def open(self, seats=("human", "human"), **more):
        body = {"seats": list(seats), "pace": "instant", **more}
        return self.server.http.post(f"/api/playtests/{self.id}/tables", json=body)

    def table(self, seats=("human", "human"), **more):
        return Table(self.server, self.open(seats, **more).json()["id"]).seat_everyone(seats)

    def get(self, path="feedback", **query):
        return self.server.http.get(f"{self.workshop}/playtests/{self.id}/{path}", params=query)

    def change(self, **body):
        return self.server.http.post(f"{self.workshop}/playtests/{self.id}", json=body)


def pin(table, seat=0, **note):
    return table.post("/feedback/notes", seat, **{"id": "a", "move": 1, "mark": "unclear"} | note)


def begun(playtest, seats=("human", "human")):
    table = playtest.table(seats)
    table.play_on(random.Random(1), 3)
    return table


def test_a_note_changes_nothing_that_a_rival_or_a_spectator_can_see(server):
    table = begun(Playtest(server))

    def seen():
        paths = ["?after=-1&notes=0", "/summary", "/log", "/replay", "/writings", "/feedback"]
        return [table.request("GET", path, seat).text for path in paths for seat in (1, None)]

    before = seen()
    assert pin(table, words=SECRET).json()["notes"][0]["words"] == SECRET
    table.post("/feedback/answers", 0, answers=[AN_ANSWER])
    assert seen() == before
    table.post("/resign", 0)
    assert SECRET not in table.request("GET", "/record").text


def test_the_designer_sees_no_word_and_no_table_while_the_game_may_go_on(server):
    playtest = Playtest(server, version="short")
    table = begun(playtest, ["human"] * 3)
    pin(table, 0, words=SECRET)
    pin(table, 1, words="Mine too")
    table.post("/resign", 2)
    table.post("/feedback/answers", 2, answers=[AN_ANSWER])

    def exported():
        book = openpyxl.load_workbook(io.BytesIO(playtest.get("workbook").content))
        return str([list(tab.values) for tab in book])

    for text in (playtest.get().text, exported()):
        assert [it for it in (SECRET, "My three", table.id, "unclear") if it in text] == []
    assert playtest.get().json()["sealed"] == 3

    make_older(table, 2)
    left = playtest.get().json()
    assert [(it["mark"], it["words"]) for it in left["notes"]] == [("unclear", None)] * 2
    assert [it["how"] for it in left["stops"]] == ["resigned", "left"]
    assert SECRET not in exported()
    assert table.request("GET", "/replay", params={"eyes": "all"}).status_code == 403
    table.post("/feedback/answers", 1, answers=[])
    assert [it["words"] for it in playtest.get().json()["notes"]] == [None, "Mine too"]

    table.post("/resign", 1)
    assert SECRET in exported()
    [question] = playtest.get().json()["questions"]
    assert question["answers"][0]["answer"] == AN_ANSWER["answer"]


@pytest.mark.parametrize(("rival", "days"), [("heuristic", 2), ("human", 31)])
def test_the_words_of_one_who_just_walks_away_come_out_in_the_end(server, rival, days):
    playtest = Playtest(server)
    table = playtest.table(["human", rival])
    pin(table, move=0, words="I give up.\n\u200b\nGoodbye.")
    make_older(table, days - 1.5)
    assert "I give up" not in playtest.get().text
    make_older(table, 1.5)
    assert [it["words"] for it in playtest.get().json()["notes"]] == ["I give up.\nGoodbye."]


def test_each_stand_in_has_notes_and_answers_of_their_own(server):
    playtest = Playtest(server, version="revised")
    table = playtest.table(["human"] * 3, absence_seconds=1)
    for name in ("First", "Second"):
        [seat] = table.wait_until(lambda it: it["attendance"]["absent"])["attendance"]["absent"]
        offer(table, name, seat)
        for other in {0, 1, 2} - {seat}:
            answer(table, other, agree=True)
        own = table.request("GET", "/feedback", name).json()
        assert (own["notes"], own["answers"]) == ([], None)
        pin(table, name, move=0, words=name)
        table.post("/feedback/answers", name, answers=[AN_ANSWER | {"answer": name}])
        table.post("/reclaim", seat)
    assert table.request("GET", "/feedback", seat).json()["notes"] == []
    table.post("/resign", 0)
    table.post("/resign", 1)
    found = playtest.get().json()
    assert [it["words"] for it in found["notes"]] == ["First", "Second"]
    assert [it["answer"] for it in found["questions"][0]["answers"]] == ["First", "Second"]


def test_questions_that_another_has_changed_are_not_replaced_unawares(server):
    playtest = Playtest(server)
    [seen] = [it["questions"] for it in playtest.change().json() if it["id"] == playtest.id]
    theirs, ours = ([{"text": text, "kind": "words"}] for text in ("Theirs?", "Ours?"))
    for _ in ("sent", "sent again"):
        assert playtest.change(questions=theirs, instead_of=seen).status_code == 200
    refused = playtest.change(questions=ours, instead_of=seen)
    assert (refused.status_code, "Theirs?" in refused.text) == (409, True)


def test_the_slowest_decision_leads_to_the_position_in_which_it_was_asked(server):
    playtest = Playtest(server)
    table = begun(playtest)
    before = table.read()
    time.sleep(1.5)
    table.play_on(random.Random(1))
    found = playtest.get().json()
    slowest = max(found["hesitations"], key=lambda it: it["longest_seconds"])
    assert (slowest["task"], slowest["longest"]["move"]) == (before["waiting_for"][0]["task"], 3)
    [game] = found["games"]
    assert sum(it["decisions"] for it in found["hesitations"]) == game["moves"]
    assert game["minutes"] * 60 >= slowest["longest_seconds"] >= 1.5


def test_peoples_figures_are_those_of_their_games_and_stand_beside_the_bots(server):
    playtest = Playtest(server)
    whole, cut_short = begun(playtest), begun(playtest)
    whole.play_on(random.Random(1))
    cut_short.post("/resign", 0)
    [people] = playtest.get().json()["figures"]
    measures = backroom.replay(whole.request("GET", "/record").json()).measures()
    assert (people["games"], [it["average"] for it in people["figures"]]) == (
        1,
        list(measures.values()),
    )
    bots = playtest.get("bots", players=2).json()
    assert bots["games"] > 1
    assert [it["title"] for it in bots["figures"]] == [it["title"] for it in people["figures"]]


@pytest.mark.parametrize("game", ["miles", "smugglers"])
def test_the_other_games_have_playtests_too(server, game):
    playtest = Playtest(server, game, "revised")
    table = begun(playtest, ["human", "heuristic"])
    pin(table, mark="loved")
    table.post("/resign", 0)
    found = playtest.get().json()
    assert (found["notes"][0]["mark"], found["stops"][0]["how"]) == ("loved", "resigned")
    assert table.read()["version"] == "Revised"


def test_one_save_has_one_link_which_outlasts_its_version_and_can_be_closed(server):
    playtest = Playtest(server)
    assert Playtest(server, version=playtest.version).id == playtest.id
    server.http.delete(f"{WORKSHOP}/versions/{playtest.version}")
    assert server.http.get(f"/api/playtests/{playtest.id}").json()["players"] == [2]
    table = begun(playtest)
    playtest.change(is_open=False, questions=[{"text": " Again? ", "kind": "scale"}])
    assert "has closed this playtest" in playtest.open().text
    assert pin(table).json()["questions"] == [{"text": "Again?", "kind": "scale"}]
    table.post("/resign", 0)
    again, fork = rematch_of(table).read(), fork_of(table, 1).read()
    assert (table.read()["rematch"], table.read(1)["rematch"] is None) == (None, False)
    assert table.post("/rematch").status_code == 401
    assert (again["is_playtest"], fork["is_playtest"]) == (True, False)
    assert again["version"] == fork["version"] == table.read()["version"]


def test_what_is_no_note_or_answer_is_refused_by_name(server):
    table = begun(Playtest(server))
    for note, reason in [
        ({"move": 99}, "no move 99"),
        ({"mark": "other", "words": " "}, "a mark or some words"),
        ({"words": "a\0b"}, "control characters"),
        ({"words": "a" * 2001}, "2000"),
    ]:
        assert reason in pin(table, **note).text
    assert (
        "from 1 to 5"
        in table.post("/feedback/answers", 0, answers=[AN_ANSWER | {"kind": "scale"}]).text
    )
    assert pin(table, None).status_code == 401
    assert "not part of a playtest" in pin(server.open_table()).text
    assert table.request("GET", "/feedback", 0).json()["notes"] == []


def test_feedback_is_in_a_backup_and_goes_with_its_table(tmp_path, database):
    with Server(f"sqlite:///{tmp_path}/one.db") as server:
        playtest = Playtest(server)
        table = begun(playtest)
        pin(table, words=SECRET)
        table.post("/resign", 0)
        before = playtest.get().json()
        run("backup", tmp_path / "backup", "--db", server.database)
    for flags in ([], ["--replace"]):
        assert run("restore", tmp_path / "backup", "--db", database, *flags).returncode == 0
    with Server(database) as playtest.server:
        assert playtest.get().json() == before
        assert SECRET in str(all_that_is_stored(database))
        host_deletes(table.through(playtest.server))
        assert playtest.get().json()["games"] == []
        assert SECRET not in str(all_that_is_stored(database))


def test_answers_come_in_the_designers_order_and_then_those_no_longer_asked(server):
    playtest = Playtest(server)
    first, second, old = ({"text": it, "kind": "words"} for it in ("First?", "Second?", "Old?"))
    playtest.change(questions=[first, {"text": "Skipped?", "kind": "scale"}, second])
    table = begun(playtest)
    table.post("/feedback/answers", 0, answers=[it | {"answer": "Yes"} for it in (old, second)])
    table.post("/feedback/answers", 1, answers=[first | {"answer": "No"}])
    table.post("/resign", 0)
    found = [(it["text"], it["is_asked"]) for it in playtest.get().json()["questions"]]
    assert found == [("First?", True), ("Second?", True), ("Old?", False)]
