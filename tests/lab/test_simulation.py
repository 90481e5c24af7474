"""Simulations."""

import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.runners import open_runner
from backroom.lab.simulation import simulate
from backroom.lab.tracing import trace_game, trace_record
from tests.support.games import GAMES, brief


def job(bots, players=2, **options):
    return Job(backroom.load("auxiliary", players, **options), bots, seed=4)


@pytest.mark.processes
def test_one_worker_and_two_give_the_same_result():
    with open_runner(2) as pool:
        results = [simulate(job(["heuristic", "random"]), 21, runner) for runner in (None, pool)]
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
    summary = simulate(job(["random"], max_turns=3), 10)
    assert (summary["unfinished"], summary["win_share_by_seat"]) == (10, [0, 0])
    assert summary["measures"]["turns"] == {"mean": 3, "median": 3, "least": 3, "most": 3}


@pytest.mark.parametrize("bot", ["random", "heuristic"])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_that_is_followed_or_recorded_is_the_game_that_was_simulated(name, bot):
    games = Job(backroom.load(name, 3, **brief(name)), [bot], seed=2)
    fast, followed = games.play(1), trace_game(games, 1, detailed=True)
    replayed = trace_record(games.play_recorded(1).record())
    assert (followed.outcome, followed.decisions) == (fast.outcome, fast.decisions)
    assert (replayed.outcome, replayed.decisions) == (fast.outcome, fast.decisions)
    assert (replayed.choices, replayed.standings) == (followed.choices, followed.standings)
