"""Which Statuses may be given (M21), and what follows when one is taken back."""

import pytest

from tests.games.miles.scripted import EAST, HEADS, NORTH, SOUTH, TAILS, doubt, story

WORDS_OF_DEATH = ["nearly killed", "wanted for having murdered a guard"]


def won_by_east(**position):
    return story(**position).frame().contest()


@pytest.mark.parametrize("status", ["killed", "dead", "Dead.", " KILLED! ", '"dead"'])
def test_m21_a_status_that_is_just_killed_or_dead_is_refused(status):
    assert "never death" in won_by_east().refusal(EAST, "status", status)


@pytest.mark.parametrize("status", [*WORDS_OF_DEATH, "dead drunk", "shot dead", "executed"])
def test_m21_any_other_is_left_to_the_losers_objection(status):
    table = won_by_east().reward(status)
    assert table.character(NORTH)["statuses"] == [status]
    assert doubt(table, NORTH, "status").do(EAST, "withdraw").character(NORTH)["statuses"] == []


@pytest.mark.parametrize("status", WORDS_OF_DEATH)
def test_version_1_refuses_by_a_list_of_words(status):
    assert "cannot be killed" in won_by_east(rules_version=1).refusal(EAST, "status", status)


@pytest.mark.parametrize("again", ["on the moon", "On the Moon!"])
def test_a_status_that_was_taken_back_cannot_be_given_again_in_that_scene(again):
    table = won_by_east().do(EAST, "status", value="on the moon")
    doubt(table, NORTH, "status").do(EAST, "withdraw")
    assert "was taken back" in table.refusal(EAST, "status", again)
    table.reward().go_on().frame("target:0").contest(coin=[TAILS])
    assert table.reward(again).character(EAST)["statuses"] == [again]


def test_a_ready_made_status_that_was_taken_back_is_no_longer_offered():
    table = won_by_east()
    first = table.state.actions(EAST)[0]
    doubt(table.do(EAST, first.id), NORTH, "status").do(EAST, "withdraw")
    assert first.value not in [action.value for action in table.state.actions(EAST)]


def test_under_version_1_it_can_be_given_again():
    table = won_by_east(rules_version=1).do(EAST, "status", value="on the moon")
    doubt(table, NORTH, "status").do(EAST, "withdraw").do(EAST, "status", value="on the moon")
    assert table.character(NORTH)["statuses"] == ["on the moon"]


def test_a_character_cannot_have_one_status_twice_however_it_is_typed():
    table = won_by_east(statuses={(NORTH, 0): ["wanted"]})
    assert "already" in table.refusal(EAST, "status", "Wanted.")


def taken_back_while_debts_are_settled(rules_version):
    debts = [(SOUTH, NORTH, "big"), (SOUTH, NORTH, "small")]
    table = story(3, debts=debts, rules_version=rules_version).frame()
    table.contest({SOUTH: "framer"}).reward("on the moon")
    return doubt(table, EAST, "status").do(NORTH, "withdraw")


def test_the_winner_may_give_another_after_raising_an_attribute_but_not_under_version_1():
    table = taken_back_while_debts_are_settled(2).do(NORTH, "status", value="soaked")
    assert (table.character(EAST)["statuses"], table.asked) == (["soaked"], [SOUTH])
    assert taken_back_while_debts_are_settled(1).step == "settle_debts"


def duel_won_by_east(**options):
    table = story(2, **options).frame().do(EAST, "contest", value="")
    return table.do(NORTH, "pass", "bid:0").do(EAST, "bid:1")


@pytest.mark.parametrize(("rules_version", "may_object"), [(1, False), (2, True)])
def test_m21_with_two_players_the_loser_may_object_to_each_status(rules_version, may_object):
    table = duel_won_by_east(rules_version=rules_version).everyone("pass")
    doubt(table.do(EAST, "status", value="shot dead"), NORTH, "status")
    table.do(EAST, "insist", coin=[TAILS]).do(EAST, "status", value="executed")
    assert ("object" in table.asides(NORTH)) == may_object


@pytest.mark.parametrize("rules_version", [1, 2])
def test_once_a_status_is_given_it_is_too_late_to_doubt_an_asset(rules_version):
    table = duel_won_by_east(rules_version=rules_version).do(NORTH, "tag:0").everyone("pass")
    assert "object" not in table.do(EAST, "status", value="captive").asides(EAST)


def test_a_status_that_the_coin_upholds_is_settled():
    table = doubt(duel_won_by_east().everyone("pass").reward("captive"), NORTH, "status")
    assert "object" not in table.do(EAST, "insist", coin=[HEADS]).asides(NORTH)


def test_a_status_is_replaced_in_the_middle_of_a_scene_of_several_contests():
    table = duel_won_by_east(duel_rewards="per_contest").reward("on the moon").do(NORTH, "tag:0")
    doubt(table, NORTH, "status").do(EAST, "withdraw").do(EAST, "status", value="soaked")
    assert (table.step, table.asked) == ("play_scene", [NORTH])
    assert [claim["id"] for claim in table.view(EAST)["claims"]] == ["asset:0:0"]
