"""The options that are our own."""

import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.simulation import simulate
from tests.games.auxiliary.scripted import at_the_airport


def test_factions_can_start_with_sleepers_and_later_seats_with_influence():
    game = backroom.load("auxiliary", 3, starting_cells=3, starting_sleepers=4, head_start=2)
    factions = game.new(seed=1).view()["factions"]
    assert [faction["influence"] for faction in factions] == [0, 2, 4]
    assert {faction["sleepers"] for faction in factions} == {2}, "There are only five tokens."


def test_an_abandoned_mission_can_go_back_to_the_hand_but_a_failed_one_cannot():
    def wounded():
        table = at_the_airport(["Armed", "Pistol"], abandoned_mission="kept")
        return table.choose("mission:Armed", "reveal:Pistol", "take_hit", enemy=[11], d20=[20])

    abandoned = wounded().choose("abandon")
    assert abandoned.hand() == abandoned.faction()["shown"] == ["Pistol", "Armed"]
    assert abandoned.cells() == (0, 1, 4)
    assert wounded().choose("press_on", "take_hit", d20=[20]).hand() == []


def test_only_so_many_cards_are_played_on_failed_rolls_but_any_markers_and_looks_ahead():
    hand = ["Easy", "Pistol", "Stealth", "Lookout"]
    table = at_the_airport(hand, markers={"airport": 1}, cards_per_mission=1)
    table.choose("mission:Easy", "play:Lookout", enemy=[11, 12, 13])
    table.choose("go_in", "go_in", d20=[20])
    assert "Only 1 card on this mission." in table.state.decision(0).prompt
    assert table.choose("play:Pistol").choices() == ["marker", "take_hit"]
    assert "as many cards as one mission allows" in table.refusal("play:Stealth")
    assert table.choose("marker").choices() == ["press_on", "abandon"]


def test_the_measures_count_missions_and_choices_to_press_on():
    table = at_the_airport(["Easy", "Double"], cells=2)
    table.choose("mission:Easy", "press_on", enemy=[11], d20=[20, 1])
    table.choose("mission:Double", "abandon", enemy=[11], d20=[20])
    assert table.state.measures() == {
        "turns": 1,
        "missions_begun": 2,
        "missions_completed": 1,
        "press_on_choices": 2,
        "missions_abandoned": 1,
    }


@pytest.mark.statistics
@pytest.mark.parametrize("bot", ["heuristic", "best:0"])
@pytest.mark.parametrize("players", [2, 4])
def test_in_revised_a_mission_is_a_gamble(bot, players):
    job = Job(backroom.load("auxiliary", players, preset="revised"), [bot], seed=0)
    mean = {name: it["mean"] for name, it in simulate(job, 300)["measures"].items()}
    assert 0.65 < mean["missions_completed"] / mean["missions_begun"] < 0.85
    assert 0.1 < mean["missions_abandoned"] / mean["press_on_choices"] < 0.4
    assert 10 < mean["turns"] < 16
