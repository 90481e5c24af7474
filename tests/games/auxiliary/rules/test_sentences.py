"""What the sentences of cards, powers and locations do. Seat 0 leads the Crown Loyalists."""

import pytest

from tests.games.auxiliary.scripted import Table, at_the_airport, custom, says, with_sheets

CROWN = "Crown Loyalists"


@pytest.fixture
def sheets(tmp_path):
    return lambda *effects, **more: with_sheets(tmp_path, effects=effects, **more)


def keeping(cards, name, *seats, **more):
    """Seat 0 keeps this procurement card. The others wait at Propaganda."""
    table = Table(*seats, cards=cards, **more).place("procurement")
    while table.view()["step"] == "place_cell":
        table.choose(next(it for it in table.choices() if "propaganda" in it))
    return table.choose("draw", f"keep:{name}", procurement=[name, "Pistol", "Pistol"])


def test_a_card_does_its_sentences_in_order_and_pays_last(sheets):
    cards = sheets(
        says("Strike", "gain_influence", 2),
        says("Strike", "lose_influence", 1, whom="rivals_ahead", for_each="sleepers"),
        procurement=[custom("Strike", influence=5, steps=1)],
    )
    rivals = [{"influence": 2, "sleepers": 2}, {"influence": 9, "sleepers": 3}]
    table = keeping(cards, "Strike", {}, *rivals, players=3)
    assert (table.scores(), table.track()) == ([7, 2, 6], 19)
    assert table.game.reference()["cards"]["Strike"]["text"] == (
        "Gain 2 influence. Each faction ahead of you loses 1 influence for each sleeper it has. "
        "Gain 5 influence. The track falls 1 step."
    )


@pytest.mark.parametrize(
    ("whom", "scores"),
    [
        ("you", [6, 1, 5, 9]),
        ("rivals", [5, 2, 6, 10]),
        ("rivals_ahead", [5, 1, 5, 10]),
        ("rivals_behind", [5, 2, 5, 9]),
        ("everyone", [6, 2, 6, 10]),
    ],
)
def test_whom_it_affects(sheets, whom, scores):
    cards = sheets(says("Gift", "gain_influence", 1, whom=whom), procurement=[custom("Gift")])
    seats = [{"influence": it} for it in (5, 1, 5, 9)]
    assert keeping(cards, "Gift", *seats, players=4).scores() == scores


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        ("active_cells", 3),
        ("sleepers", 1),
        ("completed_missions", 4),
        ("markers", 5),
        ("items", 2),
        ("tactics", 1),
        ("missions_in_hand", 3),
        ("factions_ahead", 1),
    ],
)
def test_what_it_counts(sheets, count, expected):
    cards = sheets(
        says("Tally", "gain_influence", 1, for_each=count), procurement=[custom("Tally")]
    )
    mine = {"ready": 3, "sleepers": 1, "missions_completed": 4, "markers": {"airport": 5}}
    mine["hand"] = ["Rifle", "Pass", "Stealth", "Easy", "Easy", "Camp"]
    assert keeping(cards, "Tally", mine, {"influence": 50}).scores() == [expected, 50]


@pytest.mark.parametrize(
    ("bounds", "paid"),
    [({}, [0, 1, 1, 1]), ({"below": 1}, [1, 0, 0, 0]), ({"at_least": 1, "below": 3}, [0, 1, 1, 0])],
)
def test_a_condition_is_about_the_faction_that_is_affected(sheets, bounds, paid):
    gift = says("Gift", "gain_influence", 1, "sleepers", whom="everyone", **bounds)
    seats = [{"sleepers": it} for it in range(4)]
    table = keeping(sheets(gift, procurement=[custom("Gift")]), "Gift", *seats, players=4)
    assert table.scores() == paid


def test_a_cards_modifier_binds_only_those_it_names_and_ends_after_the_next_turn(sheets):
    cards = sheets(says("Tip", "draw_fewer", 2, whom="rivals"), procurement=[custom("Tip")])
    table = keeping(cards, "Tip")
    assert table.view()["conditions"] == [{"card": "Tip", "last_turn": 2, "seat": 0}]
    table.state = table.game.restore(table.state.save()).fork(table.script)

    def drawn():
        return [table.view(seat)["areas"][1]["help"] for seat in (0, 1)]

    table.pass_turn()
    assert drawn() == ["Items: draw 3, keep 1.", "Items: draw 1, keep 1."]
    assert "Tip" not in table.discards("procurement")
    table.pass_turn()
    assert drawn() == ["Items: draw 3, keep 1."] * 2
    assert "Tip" in table.discards("procurement")


def test_a_card_can_make_a_rival_choose_and_asks_nobody_who_has_nothing(sheets):
    search = says("Snitch", "discard", 2, whom="rivals", area="training")
    cards = sheets(search, procurement=[custom("Snitch")])
    table = keeping(cards, "Snitch", {}, {}, {"hand": ["Stealth"]}, players=3)
    assert (table.asked, table.choices()) == (2, ["discard:Stealth"])
    assert "because of Snitch" in table.refusal("propaganda")
    table.state = table.game.restore(table.state.save()).fork(table.script)
    assert table.choose("discard:Stealth").view()["step"] == "spread_propaganda"


def test_a26_taking_cards_passes_over_influence_cards(sheets):
    cards = sheets(says(CROWN, "take_cards", 1, when="recruited", area="procurement"))
    table = Table(cards=cards).place("recruitment", "propaganda:1")
    table.choose("recruit", procurement=["Cash", "Rifle"])
    assert (table.hand(), table.discards("procurement", 1)) == (["Rifle"], ["Cash"])
    assert table.scores() == [0, 0]


def test_modifiers_of_a_power_and_a_location_add_up_where_they_hold(sheets):
    cards = sheets(
        says(CROWN, "easier_enemies", 3, against="police"),
        says(CROWN, "easier_enemies", 9, only_at="internment_camp"),
        says("Dockers' Union", "harder_enemies", 1, whom="rivals"),
        says("Free Press", "harder_enemies", 9, whom="everyone"),  # it is not in this game
        says("Airport", "harder_enemies", 1),
        says("Airport", "more_enemies", 1),
    )
    table = at_the_airport(["Easy"], cards=cards)
    table.choose("mission:Easy", enemy=[13, 15], d20=[1, 1])
    assert table.enemies_faced() == [14, 13]


def test_a25_the_mission_then_the_location_then_the_power_and_the_track_last(sheets):
    cards = sheets(
        says(CROWN, "gain_influence", 3, when="mission_completed"),
        says("Airport", "lower_track", 1, when="mission_completed"),
        says("Airport", "gain_influence", 2, when="mission_completed"),
        says("Easy", "gain_influence", 1),
    )
    table = at_the_airport(["Easy"], cards=cards, track=2)
    table.choose("mission:Easy", enemy=[15], d20=[1])
    assert [it["change"] for it in table.happened("influence")] == [4, 1, 2, 3, 3]
    assert table.state.outcome().scores == [13, 0]


def test_a_hit_sets_off_the_enemy_and_what_it_demands_waits_for_the_missions_end(sheets):
    cards = sheets(
        says("Enemy 15", "discard", 1, area="intelligence"),
        says(CROWN, "gain_influence", 2, when="mission_abandoned", for_each="enemies_passed"),
        says(CROWN, "gain_influence", 9, when="mission_failed"),
    )
    table = at_the_airport(["Double", "Camp"], cards=cards)
    table.choose("mission:Double", enemy=[19, 15], d20=[1, 20])
    assert table.choices() == ["press_on", "abandon"]
    assert table.choose("abandon").choices() == ["discard:Camp"]
    assert table.scores() == [2, 0]


def test_a_tactic_of_two_sentences_rolls_again_only_if_lowering_was_not_enough(sheets):
    cards = sheets(says("Stealth", "roll_again"), says("Stealth", "take_markers", 1))
    enough = at_the_airport(["Easy", "Stealth"], cards=cards)
    enough.choose("mission:Easy", "go_in", enemy=[15], d20=[18])
    assert enough.state.actions(0)[0].detail["note"] == "Makes it 14: you get past."
    assert enough.choose("play:Stealth").scores() == [4, 0]
    assert enough.faction()["markers"]["airport"] == 1

    short = at_the_airport(["Easy", "Stealth"], cards=cards)
    short.choose("mission:Easy", "go_in", enemy=[15], d20=[19])
    assert short.state.actions(0)[0].detail["chance"] == 0.7
    assert short.choose("play:Stealth", d20=[2]).scores() == [4, 0]


def test_a_card_whose_condition_fails_is_not_offered(sheets):
    nerve = says("Nerve", "lower_roll", 9, "wounded_cells")
    table = at_the_airport(["Easy", "Nerve"], cards=sheets(nerve, training=[custom("Nerve")]))
    assert table.choose("mission:Easy", "go_in", enemy=[15], d20=[20]).choices() == ["take_hit"]
    assert table.choose("take_hit", "press_on", d20=[20]).choices() == ["play:Nerve", "take_hit"]


def test_powers_at_the_start_of_the_game_and_a_turn_and_after_propaganda_and_a_crackdown(sheets):
    cards = sheets(
        says(CROWN, "take_markers", 2, when="game_begins", area="airport"),
        says(CROWN, "gain_influence", 1, when="turn_begins"),
        says(CROWN, "gain_influence", 10, when="propaganda_heard"),
        says(CROWN, "recruit", when="red_line_crossed"),
    )
    table = Table(cards=cards, track=11).place("propaganda:1", "propaganda:2")
    assert (table.scores(), table.faction()["markers"]["airport"]) == ([1, 0], 2)
    table.choose("propaganda", "propaganda", d6=[1], crackdown=["Arrest"])
    assert (table.scores(), table.cells()) == ([15, 0], (1, 1, 3))


def test_factions_start_with_their_own_pieces(sheets):
    factions = [
        {"name": "The Few", "colour": "teal", "cells": 3, "active": 2, "sleepers": 1},
        {"name": "The Many", "colour": "red", "active": 7, "influence": 4},
    ]
    table = Table(cards=sheets(factions=factions), head_start=1)
    assert [table.cells(0), table.cells(1), table.scores()] == [(2, 1, 0), (7, 0, 0), [0, 5]]
    assert (table.faction()["name"], table.faction()["colour"]) == ("The Few", 5)


def test_at_a_location_of_four_spots_a_faction_holds_two_and_a_joint_mission_takes_its_own(sheets):
    locations = [{"name": "Airport", "spots": 4}, {"name": "Internment Camp", "spots": 1}]
    table = Table({"ready": 3, "hand": ["Easy"]}, cards=sheets(locations=locations))
    table.place("airport", "airport", "airport")
    assert "at most two spots" in table.refusal("place:airport")
    table.place("training").choose("decline", "joint:Easy", enemy=[15], d20=[1])
    assert (table.cells()[0], table.asked, table.view()["area"]) == (3, 1, "airport")


def test_a27_a_cell_that_is_yet_to_be_given_up_is_not_counted_again(sheets):
    sleep = says(CROWN, "sleep_a_cell", "", "active_cells", when="turn_begins", at_least=2)
    table = Table(cards=sheets(sleep, sleep), starting_cells=2)
    assert table.choose("sleep:ready").view()["step"] == "place_cell"
    assert table.cells() == (1, 1, 3)


def test_a27_a_marker_still_counts_while_it_is_spent(sheets):
    cards = sheets(says(CROWN, "easier_enemies", 1, for_each="markers"))
    table = at_the_airport(["Easy"], cards=cards, markers={"airport": 2})
    table.choose("mission:Easy", enemy=[17], d20=[20])
    assert table.state.actions(0)[0].detail["note"] == "Makes it 18: you get past."
    assert table.choose("marker").scores() == [4, 0]
