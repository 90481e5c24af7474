"""Whether something makes sense, and pausing."""

import random

import pytest

import backroom
from backroom.bots import instant_bots
from backroom.core.generator import seeded
from backroom.core.state import ask_bot
from backroom.testing.integrity import check_no_dead_end
from tests.games.miles.scripted import EAST, HEADS, NORTH, SOUTH, TAILS, WEST, doubt, story


def test_the_framer_may_revise_the_attributes():
    table = doubt(story().frame(), WEST, "attributes").do(NORTH, "withdraw")
    assert table.do(NORTH, "attributes:fitness+cleverness").points()[:2] == [5, 6]


@pytest.mark.parametrize(
    ("votes", "stands"),
    [(["disallow", "disallow", "allow"], False), (["disallow", "allow", "abstain"], True)],
)
def test_a_majority_of_the_others_decides_and_a_tie_upholds_the_actor(votes, stands):
    table = doubt(story().frame().do(NORTH, "tag:0"), EAST, "asset").do(NORTH, "insist")
    for seat, vote in zip((EAST, SOUTH, WEST), votes, strict=True):
        table.do(seat, vote)
    assert (table.tagged(NORTH)[0], table.asked) == (stands, [NORTH, EAST])


@pytest.mark.parametrize(("coin", "step"), [(HEADS, "play_scene"), (TAILS, "choose_attributes")])
def test_with_two_players_the_coin_settles_it_once(coin, step):
    table = doubt(story(2).frame(), EAST, "attributes").do(NORTH, "insist", coin=[coin])
    assert table.step == step
    if step == "choose_attributes":
        assert "attributes:stealth+network" not in table.choices(NORTH)
        table.do(NORTH, "attributes:fitness+network")
    assert "object" not in table.asides(EAST)


def test_a_character_whose_status_does_not_fit_leaves_the_scene():
    table = story(statuses={(WEST, 0): ["captive"], (EAST, 0): ["ill"]}).frame()
    table.do(WEST, "step_in", value="character:0").do(WEST, "step_in", value="tag:0")
    doubt(table, NORTH, "appearance:3").do(WEST, "withdraw")
    assert (table.points()[WEST], table.tagged(WEST)) == (0, [False, False])
    doubt(table, NORTH, "appearance:1").do(EAST, "withdraw").do(EAST, "character:1")
    assert (table.step, table.points()[EAST]) == ("play_scene", 2)


def test_m6_a_big_debt_from_a_leader_with_a_status_needs_a_scene_that_fits():
    table = story(debts=[(SOUTH, NORTH, "big")], statuses={(SOUTH, 0): ["captive"]}).frame(
        calls=["2:big"]
    )
    assert doubt(table, SOUTH, "appearance").do(NORTH, "withdraw").step == "choose_target"


def test_m6_a_small_debt_needs_some_character_who_can_appear():
    marked = {(SOUTH, index): ["captive"] for index in range(3)}
    table = story(debts=[(SOUTH, NORTH, "small")], statuses=marked).frame(calls=["2:small"])
    doubt(table, EAST, "appearance").do(SOUTH, "withdraw")
    assert (table.step, table.view()["scene"]["parts"][SOUTH]["called_on"]) == ("play_scene", "")


def test_an_asset_that_is_taken_back_cannot_be_tagged_again_in_that_scene():
    table = doubt(story().frame().do(NORTH, "tag:0"), EAST, "asset").do(NORTH, "withdraw")
    assert [choice for choice in table.choices(NORTH) if "tag" in choice] == ["tag:1"]


def test_the_attributes_wait_for_a_character_who_is_being_replaced():
    table = doubt(story(statuses={(EAST, 0): ["ill"]}).frame(), NORTH, "appearance").do(
        EAST, "withdraw"
    )
    doubt(table, WEST, "attributes").do(NORTH, "withdraw")
    assert table.choices(EAST) == ["character:1", "character:2"]
    assert table.do(EAST, "character:1").step == "choose_attributes"


def test_a_contest_that_was_called_on_a_withdrawn_point_is_not_fought():
    table = (
        story(2).frame().do(EAST, "contest", value="").do(NORTH, "pass", "bid:4").do(EAST, "bid:1")
    )
    doubt(table.do(NORTH, "tag:0").do(NORTH, "contest", value=""), EAST, "asset").do(
        NORTH, "withdraw"
    )
    assert table.choices(NORTH) == ["tag:1", "pass"]


@pytest.mark.parametrize(("rules_version", "asked"), [(1, NORTH), (2, EAST)])
def test_a_caller_who_passes_after_a_lapsed_call_leaves_it_to_the_opponent(rules_version, asked):
    table = story(2, rules_version=rules_version).frame().do(EAST, "contest", value="")
    table.do(NORTH, "pass", "bid:4").do(EAST, "bid:1").do(NORTH, "tag:0")
    doubt(table.do(NORTH, "contest", value=""), EAST, "asset").do(NORTH, "withdraw", "pass")
    assert (table.step, table.asked) == ("play_scene", [asked])


@pytest.mark.parametrize(("rules_version", "stakes"), [(1, "the letter"), (2, "")])
def test_the_stakes_lapse_with_the_call(rules_version, stakes):
    table = story(rules_version=rules_version).frame().do(NORTH, "contest", value="the letter")
    doubt(table, EAST, "attributes").do(NORTH, "withdraw")
    assert table.view()["scene"]["stakes"] == stakes


@pytest.mark.parametrize(("rules_version", "may_object"), [(1, False), (2, True)])
def test_with_two_players_each_asset_is_a_matter_for_the_coin(rules_version, may_object):
    table = story(2, rules_version=rules_version).frame().do(EAST, "tag:0")
    doubt(table, NORTH, "asset").do(EAST, "insist", coin=[HEADS])
    table.do(NORTH, "step_in", value="tag:0")
    assert bool(table.view(EAST)["claims"][1:]) == may_object


@pytest.mark.parametrize(("rules_version", "step"), [(1, "play_scene"), (2, "send_character")])
def test_m6_a_debtor_sends_another_whose_different_status_may_fit(rules_version, step):
    marked = {(SOUTH, 0): ["captive"], (SOUTH, 1): ["captive"], (SOUTH, 2): ["injured"]}
    table = story(debts=[(SOUTH, NORTH, "small")], statuses=marked, rules_version=rules_version)
    doubt(table.frame(calls=["2:small"]), EAST, "appearance").do(SOUTH, "withdraw")
    assert table.step == step


def test_m7_framing_is_never_blocked():
    table = story(
        statuses={(seat, index): ["ill"] for seat in (NORTH, EAST) for index in range(3)}
    ).frame()
    assert [claim["id"].split(":")[0] for claim in table.view(SOUTH)["claims"]] == ["attributes"]


def test_a_status_that_does_not_follow_is_taken_back_and_another_may_be_given():
    table = story().frame().contest().do(EAST, "status", value="on the moon")
    doubt(table, NORTH, "status").do(EAST, "withdraw").do(EAST, "status", value="soaked")
    assert table.character(NORTH)["statuses"] == ["soaked"]


def test_anyone_may_pause():
    table = story().frame().do(WEST, "pause", value=True)
    assert (table.asked, table.asides(NORTH)) == ([WEST], ["narrate", "say", "reword", "go_on"])
    assert table.do(WEST, "resume").asked == [NORTH, EAST]


@pytest.mark.parametrize("name", ["random", "heuristic"])
def test_bots_give_way_abstain_and_block_no_agreement(name):
    table = doubt(story(played=4).frame(), EAST, "attributes")
    bot = instant_bots(table.game.definition)[name](seeded(1, "bot"))
    assert ask_bot(table.state, bot, NORTH).id == "withdraw"
    assert ask_bot(table.do(NORTH, "insist").state, bot, WEST).id == "abstain"
    assert (
        ask_bot(story(played=4).do(EAST, "propose_ending", value=True).state, bot, WEST).id
        == "agree"
    )


@pytest.mark.statistics
@pytest.mark.parametrize("players", [2, 3, 5])
def test_no_run_of_objections_and_late_arrivals_leads_to_a_dead_end(players):
    dice = random.Random(players)
    for seed in range(40):
        state = backroom.load(
            "miles", players, duel_rewards=dice.choice(["per_scene", "per_contest"])
        ).new(seed)
        while not state.is_over:
            check_no_dead_end(state, players)
            seat = dice.randrange(players)
            asides = {free.id for free in state.side_inputs(seat)} & {"object", "step_in"}
            if asides and dice.random() < 0.3:
                aside = dice.choice(sorted(asides))
                choices = state.view(seat)["claims" if aside == "object" else "ways_to_step_in"]
                state.apply(seat, aside, dice.choice(choices)["id"])
            else:
                seat = dice.choice(state.to_act())
                state.apply(seat, dice.choice(state.actions(seat)))
        assert backroom.replay(state.record()).outcome() == state.outcome()
