"""Whatever a designer writes in the vocabulary is refused by its cell, or plays soundly."""

import os

import pytest

from backroom.lab.job import Job
from backroom.loading.rules_page import rules_html
from backroom.testing import check_game
from tests.support.random_sheets import COLUMNS, choices, playable_version

VERSIONS = int(os.environ.get("RANDOM_SHEETS", "24"))
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.statistics) for seed in range(1, VERSIONS))]


@pytest.mark.parametrize("seed", SEEDS)
def test_there_is_no_dead_end_endless_loop_or_leak(seed):
    game, faults = playable_version(seed)
    assert [it for it in faults if not (it.row and it.column in COLUMNS["effects"])] == []
    check_game(game, games=2, seed=seed)
    for bot in ("random", "heuristic"):
        job = Job(game, [bot], seed)
        assert all(job.play(number).outcome.finished for number in range(10))
    assert all(name in rules_html(game) for name in game.reference()["factions"])


@pytest.mark.statistics
def test_those_versions_use_every_word_of_the_vocabulary():
    rows = [it for seed in range(VERSIONS) for it in playable_version(seed)[0].content["effects"]]
    for column in ("when", "if", "whom", "does", "for_each", "area"):
        assert set(choices("effects", column)) - {row[column] for row in rows} == set(), column


@pytest.mark.statistics
@pytest.mark.parametrize("seed", range(3))
def test_the_bots_that_look_ahead_play_them(seed):
    game, _ = playable_version(seed)
    bots = ["search:4", "best:4", "easy", "heuristic"][: game.players]
    assert Job(game, bots, seed).taught(share=0.01).play(0).outcome.finished
