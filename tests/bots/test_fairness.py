"""Every bot, in every game: it reads no secret, and its seed alone decides what it does."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

import backroom
from backroom.bots import policy_for
from backroom.bots.hints import hint
from backroom.core.bot import SeatHandle
from backroom.core.generator import seeded
from backroom.core.state import ask_bot, bare_position
from backroom.lab.job import Job
from backroom.lab.summary import Summary
from tests.games.miles.scripted import EAST, NORTH, story
from tests.games.smugglers.rules.test_combat import duel
from tests.support.games import GAMES, bot, brief, brief_flags, played_by, strategies

BOTS = ["random", "heuristic", "search:16", "easy", "best:0", "best:16"]
OPENING = 60
"""Moves, or a quarter of a shorter game."""
DIGESTS_OF_COMMANDS = """
import json, sys
from tests.support.command import run_json
print(json.dumps([run_json(*command)["digest"] for command in json.load(sys.stdin)]))
"""
EVERY_BOT = [(game, name) for game in GAMES for name in [*BOTS, *strategies(game)]]


def a_choice_for_seat_0(game):
    """The first among three actions or more, after the opening."""
    names = ["heuristic"] * game.players
    length = played_by(game, names).moves_made
    states = (played_by(game, names, moves=at) for at in range(min(OPENING, length // 4), length))
    return next(it for it in states if 0 in it.to_act() and len(it.actions(0)) >= 3)


@cache
def with_a_secret(name):
    """A game, and states in which seat 0 must act and cannot tell which it is in."""
    if name == "smugglers":
        tables = [duel().do(f"stones:{erac}", seat=1) for erac in range(3)]
    elif name == "miles":
        scenes = [
            story(2).frame().do(EAST, "contest", value="").do(NORTH, "pass") for _ in range(3)
        ]
        tables = [scene.do(EAST, f"bid:{bid}") for bid, scene in enumerate(scenes, start=1)]
    else:
        game = backroom.load(name)
        state = a_choice_for_seat_0(game)
        return game, [state, state.resample(0, 1), state.resample(0, 2)]
    return tables[0].game, [table.state for table in tables]


@pytest.mark.parametrize(("game_name", "name"), EVERY_BOT)
def test_a_choice_does_not_depend_on_what_the_seat_cannot_know(game_name, name):
    game, states = with_a_secret(game_name)
    assert len({json.dumps(state.save()["position"]) for state in states}) == len(states)
    for seed in range(4):
        assert len({ask_bot(state, bot(game, name, seed), 0).id for state in states}) == 1


@pytest.mark.statistics
@pytest.mark.parametrize("game_name", GAMES)
def test_nor_does_a_hint(game_name):
    game, states = with_a_secret(game_name)
    hints = [
        hint(world, SeatHandle(world, 0, 2), policy_for(game.definition), seeded(1, "hint"), 1e6)
        for world in map(bare_position, states[:2])
    ]
    assert hints[0] == hints[1]


@pytest.mark.processes
@pytest.mark.parametrize("game_name", GAMES)
def test_a_seed_gives_the_same_games_in_any_process_and_on_any_number_of_workers(game_name):
    names = [*BOTS, *strategies(game_name)]
    flags = ["--games", 3, "--seed", 4, "--workers", 2, *brief_flags(game_name)]
    printed = subprocess.check_output(
        [sys.executable, "-c", DIGESTS_OF_COMMANDS],
        input=json.dumps([["sim", game_name, "--bots", name, *flags] for name in names]),
        env=os.environ | {"PYTHONHASHSEED": "99"},
        text=True,
    )
    game = backroom.load(game_name, **brief(game_name))
    for name, digest in zip(names, json.loads(printed), strict=True):
        job, summary = Job(game, [name], seed=4), Summary(game.players, [name])
        results = [job.play(number) for number in range(3)]
        for result in results:
            summary.add(result)
        assert summary.to_json()["digest"] == digest, name
        assert len({result.moves_hash for result in results}) > 1, name
