"""Conformance, and how the bots play."""

from collections import Counter

import pytest

import backroom
from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot
from backroom.lab.job import Job
from backroom.lab.simulation import simulate
from backroom.testing import check_game
from tests.games.miles.scripted import EAST, NORTH, SOUTH, story

OTHER_SWITCHES = {
    "assets_per_scene": 2,
    "double_agent": "always_accrues",
    "rescue_debt": "replaces",
    "status_ending": "after_two_rounds",
    "duel_rewards": "per_contest",
}


@pytest.mark.statistics
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("options", [{}, OTHER_SWITCHES], ids=["as written", "other switches"])
def test_conformance(players, options):
    assert check_game(backroom.load("miles", players, end_condition=2, **options)) is None


@pytest.mark.statistics
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_random_games_finish_and_heuristic_takes_more_than_its_share(players):
    game = backroom.load("miles", players)
    assert simulate(Job(game, ["random"], 1), 200)["unfinished"] == 0
    job = Job(game, ["heuristic", *["random"] * (players - 1)], 1)
    shares = simulate(job, 100)["win_share_by_bot"]
    assert shares["heuristic"] > 1.5 / players


def choices_of_heuristic(table, seat):
    make = find_bot(table.game.definition, "heuristic")
    return Counter(ask_bot(table.state, make(seeded(seed, "bot")), seat).id for seed in range(100))


def test_heuristic_mixes_its_bids():
    table = story(2).frame().do(EAST, "contest", value="").do(NORTH, "pass")
    assert max(choices_of_heuristic(table, NORTH).values()) < 70


@pytest.mark.parametrize(
    ("victories", "side"), [({NORTH: 2}, "side:target"), ({EAST: 2}, "side:framer")]
)
def test_heuristic_betrays_when_it_pays(victories, side):
    table = story(3, debts=[(SOUTH, NORTH, "big"), (SOUTH, EAST, "small")], victories=victories)
    table.frame(calls=["2:big"]).do(NORTH, "contest", value="").everyone("pass")
    assert choices_of_heuristic(table, SOUTH) == {side: 100}
