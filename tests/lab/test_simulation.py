"""Simulations."""

import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.simulation import simulate


def job(bots, players=2, **options):
    return Job(backroom.load("auxiliary", players, **options), bots, seed=4)


def test_one_worker_and_two_give_the_same_result():
    results = [simulate(job(["heuristic", "random"]), 21, workers) for workers in (1, 2)]
    assert results[0] | {"seconds": 0} == results[1] | {"seconds": 0}


def test_the_games_of_a_job_differ_from_each_other():
    games = job(["random"], max_turns=10)
    assert len({games.play(number).moves_hash for number in range(50)}) == 50


def test_unlike_bots_rotate_seats():
    games = job(["heuristic", "random", "random"], players=3, max_turns=1)
    assert [games.play(number).bots.index("heuristic") for number in range(4)] == [0, 1, 2, 0]


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_the_fast_game_is_the_game_that_people_play(bot):
    games = job([bot], players=3, max_turns=30)
    fast, recorded = games.play(5), games.play_recorded(5)
    assert (fast.outcome, fast.decisions) == (recorded.outcome(), recorded.moves_made)


def test_a_game_that_is_cut_off_is_nobodys_win():
    summary = simulate(job(["random"], max_turns=3), 10, 1)
    assert (summary["unfinished"], summary["win_share_by_seat"]) == (10, [0, 0])
    assert summary["measures"]["turns"] == {"mean": 3, "median": 3, "least": 3, "most": 3}
