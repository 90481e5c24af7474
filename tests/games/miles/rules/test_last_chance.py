"""Late arrivals, and the last chance before a Contest (M8 and M9)."""

import random

import pytest

from tests.games.miles.scripted import EAST, LATECOMER, NORTH, SOUTH, WEST, doubt, story

STRONG = [1, 4, 3, 1, 1, 2]


def overtaken(rules_version):
    """North calls the Contest at 7 to 2. Then East's Leader steps in, which makes it 7 to 8."""
    table = story(3, leaders={NORTH: STRONG, EAST: STRONG}, rules_version=rules_version)
    table.frame(sent={EAST: 1})
    assert table.points() == [7, 2, 0]
    table.do(NORTH, "contest", value="").do(SOUTH, "pass").do(EAST, "character:0")
    assert table.points() == [7, 8, 0]
    return table


def test_m9_a_caller_who_is_overtaken_is_asked_again_and_so_is_one_who_stayed_out():
    table = overtaken(2).do(EAST, "pass")
    assert (table.step, table.asked) == ("last_chance", [NORTH, SOUTH])
    assert table.do(SOUTH, "pass").do(NORTH, "tag:0").asked == [NORTH, EAST, SOUTH]
    assert table.points() == [8, 8, 0]


def test_under_version_1_the_caller_is_not_asked_again():
    table = overtaken(1)
    assert "step_in" not in table.asides(NORTH)
    assert table.do(EAST, "pass").victories() == [0, 1, 0]


def test_m9_nobody_is_asked_again_while_the_piles_stay_as_they_are():
    table = story(3).frame().do(NORTH, "contest", value="").do(SOUTH, "pass")
    assert table.do(EAST, "character:1").asked == [EAST]


def test_m9_a_player_with_nothing_left_to_use_is_not_asked_again():
    table = story(3).frame().do(NORTH, "character:1", "character:2", "tag:0")
    assert table.do(NORTH, "contest", value="").do(SOUTH, "character:0").asked == [EAST, SOUTH]


@pytest.mark.parametrize(("rules_version", "asked"), [(1, [WEST]), (2, [NORTH, EAST, SOUTH, WEST])])
@pytest.mark.parametrize("claim", ["asset", "appearance"])
def test_m9_an_upheld_objection_changes_a_pile_too(claim, rules_version, asked):
    table = story(statuses={(SOUTH, 0): ["captive"]}, rules_version=rules_version).frame()
    table.do(SOUTH, "step_in", value="character:0").do(SOUTH, "step_in", value="tag:0")
    table.do(NORTH, "contest", value="").do(EAST, "pass").do(SOUTH, "pass")
    assert doubt(table, WEST, claim).do(SOUTH, "withdraw").asked == asked


def test_m9_an_objection_that_fails_asks_nobody_again():
    table = story(3).frame().do(EAST, "tag:0").do(NORTH, "contest", value="").do(EAST, "pass")
    doubt(table, SOUTH, "asset").do(EAST, "insist").everyone("allow")
    assert table.asked == [SOUTH]


def test_m8_one_who_has_passed_may_still_step_in_until_the_last_chance_closes():
    table = story(3).frame(own=1).do(NORTH, "contest", value="").do(SOUTH, "pass")
    assert "character:0" in [way["id"] for way in table.view(SOUTH)["ways_to_step_in"]]
    table.do(SOUTH, "step_in", value="character:0")
    assert table.do(NORTH, "character:0").points() == [4, 5, 4]
    assert table.everyone("pass").step == "choose_side"
    assert not any("step_in" in table.asides(seat) for seat in range(3))


def test_m8_with_two_players_nobody_arrives_after_the_first_contest():
    table = story(2).frame(own=1).do(EAST, "contest", value="")
    assert "character:0" in table.choices(NORTH)
    table.do(NORTH, "pass", "bid:0").do(EAST, "bid:1").do(NORTH, "contest", value="")
    assert table.choices(EAST) == ["tag:0", "tag:1", "pass"]
    assert table.do(EAST, "tag:0").choices(NORTH) == ["tag:0", "tag:1", "pass"]


def test_m8_no_leader_or_other_character_takes_over_from_one_at_whom_the_scene_is_aimed():
    table = story(3, statuses={(EAST, 1): ["captive"]}).frame("aim:1:1")
    table.do(NORTH, "contest", value="")
    assert table.choices(EAST) == ["character:2", "tag:0", "tag:1", "pass"]
    assert table.do(EAST, "character:2").choices(EAST) == ["tag:0", "tag:1", "pass"]


def test_m8_a_supporting_character_comes_in_to_lead_in_one_move():
    table = story(statuses={(NORTH, 2): ["ill"]}).frame(own=1)
    notes = {action.id: action.detail.get("note") for action in table.state.actions(NORTH)}
    warning = "The scene must fit being ill."
    assert notes["character:2"] == f"Adds no points: Helper 0.1 stays Active. {warning}"
    assert notes["active:2"] == f"Worth 1 as your Active character. {warning}"
    assert table.do(NORTH, "active:2").view()["scene"]["parts"][NORTH]["present"] == [2, 1]
    assert "active:1" not in table.choices(NORTH)
    assert "active:2" not in story(rules_version=1).frame(own=1).choices(NORTH)


def test_m8_when_the_one_who_took_the_lead_must_leave_another_may_take_it():
    table = story(statuses={(NORTH, 2): ["ill"]}).do(NORTH, "add_character", value=LATECOMER)
    doubt(table.frame(own=1).do(NORTH, "active:2"), EAST, "appearance").do(NORTH, "withdraw")
    assert [it for it in table.choices(NORTH) if it.startswith("active")] == ["active:3"]


@pytest.mark.parametrize("players", [2, 3, 5])
def test_m9_the_last_chance_ends_even_if_nobody_passes_who_could_do_more(players):
    dice = random.Random(players)
    table = story(players, assets_per_scene=2).frame(own=1, sent={EAST: 1})
    table.do(EAST, "contest", value="")
    for _ in range(10 * players):
        if table.step == "last_chance":
            seat = dice.choice(table.asked)
            table.do(seat, dice.choice(table.choices(seat)[:-1] or ["pass"]))
    assert table.step == ("bid" if players == 2 else "choose_side")
    assert all(table.tagged(seat) == [True, True] for seat in range(players))
