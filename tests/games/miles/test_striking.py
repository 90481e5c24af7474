"""What a strike takes out of a story, and what it leaves."""

import json
from pathlib import Path

import pytest

import backroom
from backroom.core.quotation import Quotation
from backroom.core.record import Record, read_record
from backroom.core.replay import game_of_record
from backroom.core.striking import quotation_in, without_piece, written_pieces
from tests.games.miles.scripted import EAST, NORTH, Table, sheet
from tests.support.marked_stories import MarkedStory

FIXTURES = Path(__file__).parents[2] / "fixtures"


def struck(game, history, text, what="", bots=()):
    """The history after the first piece with this text has been struck. It must still replay."""
    pieces = written_pieces(game.definition, history)
    piece = next(it for it in pieces if it.text == text and it.what.startswith(what))
    rewritten = without_piece(game, history, piece, list(bots))
    outcome = rewritten.state.outcome()
    record = Record(game.setup(), rewritten.history, outcome and outcome.to_json()).to_json()
    assert backroom.replay(record).view() == rewritten.state.view()
    return rewritten


def texts(game, history):
    return [piece.text for piece in written_pieces(game.definition, history)]


@pytest.mark.parametrize(
    ("words", "text", "left"),
    [
        ("Ann", "Ann's canny plan: ANN, Anne and Joann.", "#'s canny plan: #, Anne and Joann."),
        ("Don", "Don't ask Don.", "Don't ask #."),
        ("A Mill at Ewell.", "Near the mill at\nEwell, he waits.", "Near #, he waits."),
        ("In a crypt", "He hides in the crypt.", "He hides #."),
        ("struck 1", "[struck 1] is struck 1 time", "[struck 1] is # time"),
        ("(.*)", "Any (.*) at all", "Any # at all"),
        ("黒猫", "その黒猫が来た", "その#が来た"),
        (
            "at the far end of the longest of all the quays in the town",
            "“Help at the far end of the longest of all the quays in th.” He nods.",
            "“Help #.” He nods.",
        ),
    ],
)
def test_only_whole_words_are_taken_for_a_quotation(words, text, left):
    assert Quotation(words, set()).replaced(text, "#") == left


class StoryWithOneWord(MarkedStory):
    """Bots play it, once seat 0 has given this word as the name of its Leader."""

    def __init__(self, word, seed):
        super().__init__(3, 2, seed)
        self.seats = ["heuristic"] * 3
        written = self.state.actions(0)[0].value
        written["characters"][0]["name"] = word
        self.state.apply(0, "sheet", written)


@pytest.mark.parametrize("word", ["a", "the", "dover", "captive", "night", "Ann", "ready", "name"])
def test_a_common_word_goes_where_bots_quoted_it_and_from_nowhere_else(word):
    story = StoryWithOneWord(word, seed=4).play()
    as_if = StoryWithOneWord("[struck 1]", seed=4).play()
    history = struck(story.game, story.state.history(), word, "Leader's name", [0, 1, 2]).history
    assert sum("[struck 1]" in text for text in texts(story.game, history)) > 3
    assert [it.to_json() for it in history] == [it.to_json() for it in as_if.state.history()]


def story_with_an_everyday_status_given_twice():
    for seed in range(50):
        story = MarkedStory(4, 2, seed, end_condition=8)
        story.seats = ["heuristic"] * 4
        given = [it.value for it in story.play().state.history() if it.action == "status"]
        for word in given:
            if given.count(word) > 1 and not quotation_in(story.game, word).is_distinctive:
                return story, given, word
    raise AssertionError("No story has one.")


def test_a_status_goes_where_it_was_given_once_and_stays_where_it_was_given_again():
    story, given, word = story_with_an_everyday_status_given_twice()
    after = struck(story.game, story.state.history(), word, "Status", range(4)).history
    given[given.index(word)] = "[struck 1]"
    assert [it.value for it in after if it.action == "status"] == given


def test_a_persons_own_use_of_an_everyday_word_stays_and_their_use_of_a_name_goes():
    table = Table(2)
    written = sheet(NORTH)
    written["characters"][0] |= {"name": "Ann", "descriptors": ["captive", "Nice"]}
    table.do(NORTH, "sheet", value=written).do(EAST, "sheet", value=sheet(EAST))
    table.do(EAST, "narrate", value="Ann has a captive audience, and a nice hat.")
    history = table.state.history()
    for text in ("Ann", "captive", "Nice"):
        rewritten = struck(table.game, history, text)
        history = rewritten.history
    assert history[-1].value == "[struck 1] has a captive audience, and a nice hat."
    leader = rewritten.state.view()["organizations"][NORTH]["characters"][0]
    assert (leader["name"], leader["descriptors"]) == ("[struck 1]", ["[struck 2]", "[struck 3]"])


def test_one_of_two_characters_loses_a_descriptor_that_both_have_on_every_wording():
    table = Table(2)
    written = sheet(NORTH, helpers=1)
    for each in written["characters"]:
        each["descriptors"] = ["captive", "Tall"]
    table.do(NORTH, "sheet", value=written).do(NORTH, "reword", value=written | {"name": "Later"})
    rewritten = struck(table.game, table.state.history(), "captive")
    for entry in rewritten.history[1:]:
        assert [it["descriptors"][0] for it in entry.value["characters"]] == [
            "[struck 1]",
            "captive",
        ]


def test_a_text_with_no_room_for_the_mark_keeps_its_other_words():
    table = Table(2)
    written = sheet(NORTH) | {"name": "Zed " + "x" * 76}
    written["characters"][0]["name"] = "Zed"
    table.do(NORTH, "sheet", value=written)
    view = struck(table.game, table.state.history(), "Zed").state.view()
    assert view["organizations"][NORTH]["name"] == "… " + "x" * 76


@pytest.mark.parametrize("rules_version", [1, 2])
def test_statuses_of_one_character_that_quote_each_other_stay_apart(rules_version):
    table = Table(2, rules_version, end_condition=9, status_ending="after_two_rounds")
    statuses = ["Zanzibared", "the Zanzibared", "a Zanzibared"]
    given = []
    while len(given) < len(statuses):
        seat = table.asked[0]
        choices = table.choices(seat)
        if table.step == "give_status":
            given.append(statuses[len(given)])
            table.do(seat, "status", value=given[-1])
        elif table.step == "bid":
            table.do(seat, choices[-1] if seat == NORTH else choices[0])
        elif table.step == "make_sheets":
            table.do(seat, "sheet", value=sheet(seat))
        else:
            table.do(seat, "pass" if "pass" in choices else choices[0])
    view = struck(table.game, table.state.history(), "Zanzibared").state.view()
    held = view["organizations"][EAST]["characters"][0]["statuses"]
    assert (len(set(held)), "Zanzibared" in json.dumps(view)) == (3, False)


def test_every_piece_of_a_record_from_the_first_release_can_be_struck():
    record = read_record(json.loads((FIXTURES / "record-1-miles.json").read_text(encoding="utf-8")))
    game, history = game_of_record(record.setup), record.history
    firsts = {it.what.partition(",")[0]: it for it in written_pieces(game.definition, history)}
    firsts.pop("Passage", None)
    assert len(firsts) >= 12
    for piece in firsts.values():
        history = without_piece(game, history, piece, []).history
        assert (
            next(
                it.text
                for it in written_pieces(game.definition, history)
                if (it.move, it.field) == (piece.move, piece.field)
            )
        ).startswith("[struck ")
    replayed = backroom.replay(Record(record.setup, history, record.outcome).to_json())
    assert replayed.is_over
