"""Reconnaissance and missions."""

import shutil

import pytest

from tests.games.auxiliary.scripted import TEST_CARDS, at_the_airport, edited_cards

# Reconnaissance


def test_reconnaissance_below_nineteen_earns_a_public_marker_for_that_location():
    table = at_the_airport(markers={"airport": 1}).choose("reconnoitre", d20=[18])
    assert table.view(1)["factions"][0]["markers"]["airport"] == 2
    assert table.cells() == (1, 0, 4)


@pytest.mark.parametrize("roll", [19, 20])
def test_a12_failed_reconnaissance_sleeps_the_cell_and_nothing_modifies_it(roll):
    table = at_the_airport(["Pistol"], markers={"airport": 1}).choose("reconnoitre", d20=[roll])
    assert (table.cells(), table.asked) == ((0, 1, 4), 1)
    assert table.faction()["markers"]["airport"] == 1


def test_the_die_and_the_reconnaissance_number_are_options():
    table = at_the_airport(mission_die=30, recon_number=26).choose("reconnoitre", d20=[25])
    assert table.faction()["markers"]["airport"] == 1


# Beginning


def test_a_mission_needs_its_card_its_location_and_its_prerequisites():
    table = at_the_airport(["Camp", "Armed", "Pass", "Easy"])
    assert table.choices() == ["mission:Easy", "reconnoitre", "decline"]
    assert "from your hand" in table.refusal("mission:Double")
    assert "for the Internment Camp" in table.refusal("mission:Camp")
    assert "you lack: weapon." in table.refusal("mission:Armed")
    assert "needs your cells on two spots" in table.refusal("joint:Easy")


def test_each_prerequisite_takes_an_item_of_its_own():
    one_short = at_the_airport(["Arsenal", "Pistol", "Pass"])
    assert "you lack: weapon." in one_short.refusal("mission:Arsenal")
    table = at_the_airport(["Arsenal", "Pistol", "Rifle", "Pass"]).choose("mission:Arsenal")
    assert table.choices() == ["reveal:Pistol", "reveal:Rifle"]
    assert table.choose("reveal:Rifle").choices() == ["reveal:Pistol"]
    assert table.view(1)["mission"]["prerequisites"] == ["Rifle"]


# Rolling


def test_beating_every_enemy_pays_the_cards_influence_and_steps():
    table = at_the_airport(["Double"]).choose("mission:Double", enemy=[15, 12], d20=[14, 11])
    assert (table.scores(), table.track(), table.cells()) == ([6, 0], 18, (1, 0, 4))
    assert table.faction()["missions_completed"] == 1
    assert table.discards("intelligence") == ["Double"]
    assert table.discards("enemy") == ["Enemy 12", "Enemy 15"]


def test_a_roll_must_be_strictly_below_and_enemies_come_one_at_a_time():
    table = at_the_airport(["Double"]).choose("mission:Double", enemy=[15], d20=[15])
    assert table.view()["mission"]["wounded"] == 1
    assert table.choices() == ["press_on", "abandon"]


def test_a_wounded_cell_that_presses_on_faces_the_same_enemy():
    table = at_the_airport(["Double"])
    table.choose("mission:Double", "press_on", enemy=[15, 12], d20=[15, 14, 1])
    assert table.enemies_faced() == [15, 15, 12]


def test_a_second_hit_loses_the_cell_the_mission_and_its_prerequisites():
    table = at_the_airport(["Armed", "Rifle", "Pass"])
    table.choose("mission:Armed", "reveal:Rifle", "take_hit", enemy=[15], d20=[15])
    table.choose("press_on", "take_hit", d20=[20])
    assert (table.cells(), table.hand(), table.scores()) == ((0, 0, 5), ["Pass"], [0, 0])
    assert table.discards("procurement") + table.discards("intelligence") == ["Rifle", "Armed"]
    assert table.track() == 20


def test_abandoning_sleeps_the_cell_and_discards_even_unused_prerequisites():
    table = at_the_airport(["Armed", "Rifle"])
    table.choose("mission:Armed", "reveal:Rifle", "take_hit", "abandon", enemy=[15], d20=[15])
    assert (table.cells(), table.hand(), table.scores()) == ((0, 1, 4), [], [0, 0])
    assert table.discards("procurement") == ["Rifle"]


def test_a9_a_cell_may_abandon_only_straight_after_a_failed_roll():
    table = at_the_airport(["Double", "Stealth"]).choose("mission:Double")
    assert "only straight after a failed roll" in table.refusal("abandon")
    table.choose("go_in", enemy=[15], d20=[20])
    assert "The roll must be settled first" in table.refusal("abandon")
    table.choose("take_hit", "press_on", enemy=[12], d20=[1, 20])
    assert "abandon" not in table.choices()
    assert table.enemies_faced() == [15, 15, 12]


@pytest.mark.parametrize(("ruling", "cells"), [("sleeps", (0, 1, 4)), ("recovers", (1, 0, 4))])
def test_a10_a_wounded_victor_is_paid_in_full(ruling, cells):
    table = at_the_airport(["Easy"], wounded_victor=ruling)
    table.choose("mission:Easy", "press_on", enemy=[15], d20=[15, 14])
    assert (table.scores(), table.track(), table.cells()) == ([4, 0], 19, cells)


@pytest.mark.parametrize(("ruling", "hand"), [("kept_if_unused", ["Pistol"]), ("consumed", [])])
def test_a11_unused_prerequisites_after_a_success(ruling, hand):
    table = at_the_airport(["Armed", "Pistol"], prerequisites=ruling)
    table.choose("mission:Armed", "reveal:Pistol", enemy=[15], d20=[1])
    assert table.hand() == table.view(1)["factions"][0]["shown"] == hand


def test_a11_a_prerequisite_may_be_used_and_is_then_discarded():
    table = at_the_airport(["Armed", "Pistol"])
    table.choose("mission:Armed", "reveal:Pistol", "play:Pistol", enemy=[15], d20=[17])
    assert (table.scores(), table.hand(), table.discards("procurement")) == ([6, 0], [], ["Pistol"])


def test_of_two_copies_the_one_that_everyone_has_seen_is_played_first():
    table = at_the_airport(["Armed", "Easy", "Pistol", "Pistol"], cells=2)
    table.choose("mission:Armed", "reveal:Pistol", enemy=[15], d20=[1])
    table.choose("mission:Easy", "play:Pistol", enemy=[15], d20=[15])
    assert (table.hand(), table.faction()["shown"]) == (["Pistol"], [])


# Modifiers


def failing(roll, hand=(), enemy=15, **more):
    table = at_the_airport(["Easy", *hand], **more)
    has_tactic = table.faction()["cards"]["training"] > 0
    return table.choose("mission:Easy", *["go_in"] * has_tactic, enemy=[enemy], d20=[roll])


def test_a13_modifiers_follow_the_roll_and_add_up_even_on_a_twenty():
    table = failing(20, ["Pistol", "Stealth"])
    assert table.choose("play:Pistol").view()["mission"]["roll"] == 17
    assert table.choose("play:Stealth").scores() == [4, 0]
    assert (table.cells(), table.hand()) == ((1, 0, 4), [])


def test_a21_a_roll_that_succeeds_asks_for_nothing():
    table = failing(14, ["Pistol"])
    assert (table.asked, table.hand()) == (1, ["Pistol"])


def test_a_card_bound_to_an_enemy_type_works_only_against_it():
    assert "Rifle does not apply" in failing(17, ["Rifle"], enemy=15).refusal("play:Rifle")
    assert failing(17, ["Rifle"], enemy=13).choose("play:Rifle").scores() == [4, 0]


def test_a_card_bound_to_a_location_works_only_there():
    assert "play:Pass" in failing(17, ["Pass"]).choices()
    table = at_the_airport(rival={"hand": ["Camp", "Pass"], "markers": {"airport": 2}})
    table.choose("decline", "mission:Camp", enemy=[15], d20=[15])
    assert table.choices() == ["take_hit"]
    assert "no reconnaissance marker for this location" in table.refusal("marker")


def test_a12_markers_lower_a_roll_by_two_each_and_are_spent():
    table = failing(18, markers={"airport": 3})
    assert table.choose("marker").view()["mission"]["roll"] == 16
    assert table.choose("marker").scores() == [4, 0]
    assert table.faction()["markers"]["airport"] == 1


def test_a12_the_worth_of_a_marker_is_a_switch():
    assert failing(19, markers={"airport": 1}, recon_value=5).choose("marker").scores() == [4, 0]


def test_a21_rolling_again_forgets_what_lowered_the_old_roll():
    table = failing(20, ["Radio", "Pistol"]).choose("play:Pistol", "play:Radio", d20=[15])
    assert table.view()["mission"]["wounded"] == 1


def test_rolling_again_with_a_bonus():
    assert failing(20, ["Retry"]).choose("play:Retry", d20=[16]).scores() == [4, 0]


def test_a_hit_that_is_shrugged_off_harms_nobody():
    assert failing(20, ["Bandage"]).choose("play:Bandage", "abandon").cells() == (1, 0, 4)
    table = failing(20, ["Bandage"]).choose("play:Bandage", "press_on", d20=[14])
    assert (table.cells(), table.scores()) == ((1, 0, 4), [4, 0])


def test_a20_being_asked_depends_on_the_backs_of_cards_not_their_faces():
    useful, useless = failing(16, ["Pistol"]), failing(16, ["Rifle"])
    assert useful.view(1) == useless.view(1)
    assert useful.state.tasks() == useless.state.tasks() == {0: "lower the roll or take the hit"}
    assert failing(16, ["Camp"]).choices() == ["press_on", "abandon"]
    approaches = [at_the_airport(["Easy", name]) for name in ("Lookout", "Stealth")]
    assert len({str(table.choose("mission:Easy").view(1)) for table in approaches}) == 1


def test_a20_a_tactic_that_cannot_help_still_brings_the_question():
    assert failing(16, ["Lookout"]).choices() == ["take_hit"]


def test_a10_only_a_victor_recovers():
    assert failing(16, wounded_victor="recovers").choose("abandon").cells() == (0, 1, 4)


def test_a22_an_enemy_that_stopped_a_mission_is_discarded():
    assert failing(16).choose("abandon").discards("enemy") == ["Enemy 15"]


def test_a_look_ahead_that_is_bound_to_a_location_works_only_there(tmp_path):
    cards = edited_cards(tmp_path, "training", "look_ahead,3,", "look_ahead,3,internment_camp")
    table = at_the_airport(["Easy", "Lookout"], cards=cards)
    assert table.choose("mission:Easy").choices() == ["go_in"]


def test_a22_looking_ahead_is_private_and_what_is_left_stays_on_top():
    table = at_the_airport(["Easy", "Lookout"], rival={"hand": ["Camp"]})
    table.choose("mission:Easy", "play:Lookout", enemy=[11, 19, 16])
    assert table.view(0)["next_enemies"] == ["Enemy 11", "Enemy 19", "Enemy 16"]
    assert table.view(1)["next_enemies"] == [None] * 3
    table.choose("avoid:1", "go_in", d20=[18])
    assert table.discards("enemy") == ["Enemy 11", "Enemy 19"]
    assert table.state.resample(0, seed=3).view(0)["next_enemies"] == ["Enemy 16"]
    assert table.choose("mission:Camp", d20=[1]).enemies_faced() == [19, 16]


def test_an_empty_enemy_deck_is_refilled(tmp_path):
    cards = shutil.copytree(TEST_CARDS, tmp_path / "cards")
    (cards / "enemy.csv").write_text("name,copies,number,enemy_type,flavour\nEnemy 13,1,13,police,")
    table = at_the_airport(["Double"], cards=cards)
    assert table.choose("mission:Double", enemy=[13, 13], d20=[1, 1]).scores() == [6, 0]


# Both spots of a location


def test_a7_reconnaissance_and_then_a_mission_that_uses_its_marker():
    table = at_the_airport(["Easy"], cells=2)
    table.choose("reconnoitre", "mission:Easy", "marker", enemy=[15], d20=[3, 16])
    assert (table.scores(), table.cells()) == ([4, 0], (2, 0, 3))


def test_a7_a_mission_and_then_reconnaissance_or_another_mission():
    table = at_the_airport(["Easy", "Easy"], cells=2).choose("mission:Easy", enemy=[15], d20=[1])
    assert table.choices() == ["mission:Easy", "reconnoitre", "decline"]
    assert table.choose("mission:Easy", enemy=[15], d20=[1]).scores() == [8, 0]


def joint_after_one_hit(**options):
    table = at_the_airport(["Easy"], cells=2, **options)
    return table.choose("joint:Easy", enemy=[15], d20=[15])


def test_a8_a_joint_mission_rolls_once_for_each_enemy_and_pays_once():
    table = at_the_airport(["Double"], cells=2).choose("joint:Double", enemy=[15, 12], d20=[1, 1])
    assert (table.scores(), table.cells(), table.asked) == ([6, 0], (2, 0, 3), 1)


@pytest.mark.parametrize(("hit", "cells"), [("hit:unhurt", (0, 2, 3)), ("hit:wounded", (1, 0, 4))])
def test_a8_the_owner_picks_the_cell_that_is_hit_and_may_abandon_after_any_hit(hit, cells):
    assert joint_after_one_hit().choose("press_on", hit, "abandon", d20=[15]).cells() == cells


def test_a8_a_joint_mission_fails_when_both_cells_are_lost():
    table = joint_after_one_hit().choose("press_on", "hit:unhurt", "press_on", d20=[15, 15])
    assert table.choices() == ["press_on", "abandon"]
    assert table.choose("press_on", d20=[15]).cells() == (0, 0, 5)
    assert len(table.happened("mission_failed")) == 1


@pytest.mark.parametrize(("ruling", "cells"), [("sleeps", (1, 1, 3)), ("recovers", (2, 0, 3))])
def test_a8_after_a_joint_success_only_wounded_cells_sleep(ruling, cells):
    assert joint_after_one_hit(wounded_victor=ruling).choose("press_on", d20=[1]).cells() == cells


def test_a8_best_of_two_keeps_the_lower_die_only_while_both_cells_stand():
    table = at_the_airport(["Double"], cells=2, joint_mission="best_of_two")
    table.choose("joint:Double", enemy=[15, 12], d20=[20, 14, 12, 19])
    table.choose("press_on", "hit:wounded", d20=[13, 13]).choose("press_on", d20=[11])
    assert [len(roll["dice"]) for roll in table.happened("mission_roll")] == [2, 2, 2, 1]
    assert table.scores() == [6, 0]
