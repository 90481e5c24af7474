"""The time after a scene (M20). In each, East has just beaten North."""

import pytest

from backroom.core.state import ask_bot
from tests.games.miles.scripted import EAST, HEADS, LATECOMER, NORTH, SOUTH, WEST, doubt, story
from tests.support.games import bot

EVERYONE = [NORTH, EAST, SOUTH, WEST]
ITS_INPUTS = {"add_character", "propose_ending", "object"}
TWO_LEADERS_ILL = {(SOUTH, 0): ["ill"], (WEST, 0): ["ill"]}


def after_a_scene(**position):
    """Everyone has framed, and North's Leader is newly captive."""
    return story(played=3, **position).frame().contest().reward("captive")


def told(table):
    return [event.kind for event in table.events]


def test_m20_it_lasts_until_the_last_player_is_ready():
    table = after_a_scene()
    assert (table.step, table.asked) == ("between_scenes", EVERYONE)
    assert table.view()["between_scenes"] == {"ending": "", "next_framer": EAST}
    for seat in (EAST, SOUTH, WEST):
        table.do(seat, "go_ahead")
    assert (table.asked, table.view()["scene"]["winner"]) == ([NORTH], EAST)
    assert set(table.asides(NORTH)) & set(table.asides(WEST)) >= ITS_INPUTS
    table.do(NORTH, "go_ahead")
    assert (table.step, table.asked, table.view()["scenes_played"]) == ("choose_target", [EAST], 4)
    assert (table.view()["between_scenes"], table.view(NORTH)["claims"]) == (None, [])


def test_m20_a_pause_keeps_its_three_inputs_working_and_outlasts_them():
    table = after_a_scene().do(WEST, "pause", value=True)
    assert set(table.asides(NORTH)) >= ITS_INPUTS
    assert table.do(SOUTH, "add_character", value=LATECOMER).character(SOUTH, 3)["name"] == "Late"
    table.do(SOUTH, "propose_ending", value=True).do(EAST, "play_on")
    doubt(table, NORTH, "status").do(EAST, "withdraw").do(EAST, "status", value="soaked")
    assert table.character(NORTH)["statuses"] == ["soaked"]
    assert (table.step, table.asked, table.view()["paused_by"]) == ("pause", [WEST], WEST)
    assert table.do(WEST, "resume").asked == EVERYONE


def test_a_pause_may_end_and_another_begin_while_an_objection_is_settled():
    table = doubt(after_a_scene().do(WEST, "pause", value=True), NORTH, "status")
    assert table.do(WEST, "go_on", value=True).step == "answer_objection"
    assert table.do(SOUTH, "pause", value=True).asked == [SOUTH]
    assert table.do(SOUTH, "resume").asked == [EAST]


def test_a_character_may_be_added_while_an_objection_is_settled():
    table = doubt(after_a_scene(), NORTH, "status")
    assert ITS_INPUTS & set(table.asides(SOUTH)) == {"add_character"}


def test_m20_it_comes_before_the_epilogues_too():
    table = after_a_scene(victories={EAST: 3})
    assert set(table.asides(NORTH)) >= ITS_INPUTS
    assert [action.label for action in table.state.actions(NORTH)] == ["On to the epilogues"]
    assert "waterloo" not in told(table)
    assert table.go_on().step == "epilogue"


@pytest.mark.parametrize(("instead", "step"), [(None, "choose_target"), ("soaked", "epilogue")])
def test_m20_an_objection_to_the_last_status_decides_whether_the_story_ends(instead, step):
    table = after_a_scene(statuses=TWO_LEADERS_ILL).do(SOUTH, "go_ahead")
    assert "free of Statuses" in table.view()["between_scenes"]["ending"]
    doubt(table, NORTH, "status").do(EAST, "withdraw").reward(instead)
    assert (table.step, table.asked) == ("between_scenes", EVERYONE)
    assert table.go_on().step == step
    assert [told(table).count(kind) for kind in ("victory", "raised")] == [1, 1]


def test_an_ending_that_is_agreed_after_a_scene_counts_that_scene():
    table = after_a_scene().do(WEST, "propose_ending", value=True).everyone("agree")
    assert (table.step, table.view()["scenes_played"]) == ("epilogue", 4)
    assert "Everyone agrees" in table.everyone("done").state.outcome().reason


def test_each_player_may_propose_the_ending_once_after_each_scene():
    table = after_a_scene().do(WEST, "propose_ending", value=True).do(NORTH, "play_on")
    assert "propose_ending" not in table.asides(WEST) + table.go_on().asides(WEST)
    table.frame("target:0").contest(coin=[HEADS]).reward()
    assert "propose_ending" in table.asides(WEST)


@pytest.mark.parametrize("name", ["random", "heuristic", "search"])
def test_a_bot_is_ready_at_once(name):
    table = after_a_scene()
    assert ask_bot(table.state, bot(table.game, name), SOUTH).id == "go_ahead"


def test_being_ready_can_be_taken_back():
    table = after_a_scene().do(SOUTH, "go_ahead")
    table.state.undo(SOUTH)
    assert table.asked == EVERYONE


@pytest.mark.parametrize(
    ("rules_version", "status", "step"),
    [(2, None, "framers_character"), (2, "captive", "choose_target"), (1, None, "choose_target")],
)
def test_with_two_players_the_framer_is_asked_for_a_target_only_if_there_is_a_choice(
    rules_version, status, step
):
    table = story(2, status_ending="after_two_rounds", rules_version=rules_version).frame()
    table.do(EAST, "contest", value="").do(NORTH, "pass", "bid:0").do(EAST, "bid:1")
    assert (table.everyone("pass").finish(status).step, table.asked) == (step, [EAST])


def test_version_1_goes_straight_on_and_its_pause_removes_the_three_inputs():
    table = after_a_scene(rules_version=1)
    assert table.step == "choose_target"
    assert set(table.asides(NORTH)) >= ITS_INPUTS
    assert not ITS_INPUTS & set(table.do(WEST, "pause", value=True).asides(NORTH))
    last = after_a_scene(victories={EAST: 3}, rules_version=1)
    assert (last.step, "object" in last.asides(NORTH)) == ("epilogue", False)
