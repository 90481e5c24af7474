"""The options that are our own, and the `revised` preset that they make."""

import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.simulation import simulate
from tests.games.smugglers.scripted import Table


def test_a_spotted_smuggler_moves_no_further_than_the_limit_whatever_it_does():
    for way in ("move", "stash", "hide", "noise"):
        table = Table({"A1": {"at": (10, 30), "spotted": True}}, preset="revised").activate("A1")
        refusal = table.refusal(way, [[10, 26.9]])
        assert refusal == "The path is 3.10 inches long, and the move allows 3."
        assert table.do(way, [[10, 27]]).is_at("A1", 10, 27)
    unseen = Table({"A1": (10, 30)}, preset="revised").activate("A1")
    assert unseen.do("hide", [[10, 25]], bag=[0]).is_at("A1", 10, 25)


def test_hiding_takes_away_as_many_dice_as_the_option_says():
    models = {"A1": {"at": (10, 30), "hidden": True}, "W1": (20, 30)}
    for dice_lost in (1, 2, 3):
        table = Table(models, hide_dice=dice_lost)
        table.combat(spotting=[1] * (3 - dice_lost), watch_move=[1])
        [check] = [event for event in table.events if event.kind == "check"]
        assert len(check.data["dice"]) == 3 - dice_lost


def test_a_diversion_can_give_away_whoever_is_near_where_the_marker_lands():
    models = {
        "A1": (12, 30),
        "A2": (9, 26.9),
        "B1": {"at": (10.5, 25), "hidden": True},
        "B2": {"at": (7.5, 25), "no_trouble": True},
        "B3": (9, 22),
    }
    for alarm, spotted in ((0, []), (2, ["A2", "B1"])):
        table = Table(models, diversion_alarm=alarm).activate("A1")
        table.do("diversion", {"marker": 1, "to": [9, 25]})
        assert [it for it in models if "spotted" in table.model(it)["markers"]] == spotted
        assert ("hidden" in table.model("B1")["markers"]) == (alarm == 0)


def test_the_ready_made_diversion_gives_a_rival_away_and_says_so():
    table = Table({"A1": (12, 30), "B1": (10, 25)}, diversion_alarm=2).activate("A1")
    [diversion] = [it for it in table.state.actions(0) if it.id == "ready:diversion"]
    assert "gives away B1" in diversion.label
    assert table.do(diversion.id).model("B1")["markers"] == ["spotted"]


@pytest.mark.parametrize(("noise_move", "dashes"), [(6, 0), (10, 1)])
def test_a_noisy_dash_is_offered_only_where_it_outruns_a_move(noise_move, dashes):
    table = Table({"A1": (10, 30)}, noise_move=noise_move).activate("A1")
    labels = [action.label for action in table.state.actions(0)]
    assert sum(it.startswith("Make Some Noise towards the Coracle: 10") for it in labels) == dashes


@pytest.mark.statistics
def test_in_revised_it_pays_to_heed_the_watch():
    job = Job(backroom.load("smugglers", preset="revised"), ["heuristic", "reckless"], seed=0)
    assert simulate(job, 20)["win_share_by_bot"]["heuristic"] >= 0.65
