"""Backroom's engine beside OpenSpiel's and Catanatron's, on one core and in one run.

Needs a compiled build (./play makes one), and: pip install open-spiel catanatron
Only Hearts is the same game on both sides. The other rows compare engines only roughly.
Players are random, unless a row names a bot. Deals and dice are not decisions.
A forced decision has one legal move.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil
import pyspiel
from catanatron import Color, RandomPlayer
from catanatron import Game as Catan

import backroom
from backroom.bots import find_bot
from backroom.core.bot import SeatHandle
from backroom.core.chance import seeded_chance
from backroom.core.definition import usual_players
from backroom.core.generator import seeded
from backroom.core.registry import find_game
from benchmarks.common import GAMES, MEGABYTE
from scripts.compiled_build import compiled_copy
from scripts.environment import SOURCE

HEARTS_PLAYERS = 4
GAMES_FOR_FORCED_SHARE = 20
ENOUGH_DECISIONS = 5000
CATAN_GAMES = 20
HEARTS_GAMES = 20_000
GAMES_FOR_MEMORY = 10_000
GAMES_FOR_TWO_WORKERS = 5000
SECONDS_BETWEEN_SAMPLES = 0.1
OUR_HEARTS = str(Path(__file__).parents[1] / "examples" / "hearts")
# What is measured: game, players, games, bot, whether compiled, the yardstick, and the aim.
ROWS = [
    ("auxiliary", 4, 2000, "random", True, "hearts", 1.0),
    ("auxiliary", 4, 150, "random", False, "catanatron", 5.0),
    ("miles", 4, 4000, "random", True, "hearts", 0.5),
    ("smugglers", 2, 120, "random", True, "catanatron", 1.0),
    ("auxiliary", 2, 3000, "heuristic", True, "hearts", 0.4),
    ("miles", 4, 1000, "heuristic", True, "hearts", 0.2),
    ("smugglers", 2, 120, "heuristic", True, "catanatron", 1.0),
    (OUR_HEARTS, 4, 1000, "random", True, "hearts", None),
    (OUR_HEARTS, 4, 500, "random", False, "hearts", None),
]
# A game with no aim of its own is held to the lowest.
ROWS += [
    (name, usual_players(find_game(name)), 1000, "random", True, "catanatron", 1.0)
    for name in GAMES
    if name not in [row[0] for row in ROWS]
]


def start_sim(build: Path, game: str, players: int, games: int, *more: object) -> psutil.Popen:
    flags = ["--players", players, "--games", games, "--json", *more]
    command = [sys.executable, "-m", "backroom", "sim", game, *map(str, flags)]
    environment = {**os.environ, "PYTHONPATH": str(build)}
    return psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def our_rate(
    build: Path, game: str, players: int, games: int, bot: str = "random", workers: int = 1
) -> float:
    summary = json.loads(
        start_sim(build, game, players, games, "--bots", bot, "--workers", workers).communicate()[0]
    )
    if summary["compiled"] == (build == SOURCE):
        sys.exit(f"{build} is not the build that it should be.")
    return summary["decisions"] / summary["seconds"]


def peak_megabytes(build: Path, games: int) -> float:
    """Of `sim` and its workers together. It is sampled, as a child inherits its parent's peak."""
    process, peak = start_sim(build, "miles", 4, games, "--workers", 2), 0
    while process.poll() is None:
        time.sleep(SECONDS_BETWEEN_SAMPLES)
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
    return peak / MEGABYTE


def hearts_rate() -> float:
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(HEARTS_PLAYERS)]
    decisions, seconds = 0, 0.0
    for seed in range(HEARTS_GAMES):
        start = time.perf_counter()
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - start
        decisions += sum(each.player >= 0 for each in state.full_history())
    return decisions / seconds


def new_catan(seed: int) -> Catan:
    return Catan([RandomPlayer(colour) for colour in Color], seed=seed + 1)


def catanatron_rate() -> float:
    decisions, start = 0, time.perf_counter()
    for seed in range(CATAN_GAMES):
        game = new_catan(seed)
        game.play()
        decisions += len(game.state.actions)
    return decisions / (time.perf_counter() - start)


def choices_in_hearts() -> list[int]:
    counts, dice = [], random.Random(0)
    for _ in range(GAMES_FOR_FORCED_SHARE):
        state = pyspiel.load_game("hearts").new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                counts.append(len(state.legal_actions()))
            state.apply_action(dice.choice(state.legal_actions()))
    return counts


def choices_in_catan() -> list[int]:
    counts = []

    def decide(player: RandomPlayer, game: Catan, actions: list) -> object:
        counts.append(len(actions))
        return player.decide(game, actions)

    for seed in range(CATAN_GAMES):
        new_catan(seed).play(decide_fn=decide)
    return counts


def choices_in_ours(name: str, players: int, bot_name: str) -> list[int]:
    counts, game = [], backroom.load(name, players)
    bot = find_bot(game.definition, bot_name)(seeded(0, bot_name))
    for seed in range(GAMES_FOR_FORCED_SHARE):
        if len(counts) > ENOUGH_DECISIONS:
            break
        world = game.ruleset.position(seeded_chance(seed, game.definition.streams))
        world.begin()
        while world.outcome() is None:
            seat = SeatHandle(world, world.next_seat(), players)
            counts.append(len(seat.moves()))
            world.play(seat.seat, bot.choose(seat))
    return counts


def forced(counts: list[int]) -> str:
    return f"{counts.count(1) / len(counts):.0%} forced"


def spread(values: list[float], style: str) -> str:
    return f"{median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--build", type=Path, help="a folder that holds a compiled `backroom`")
    flags = parser.parse_args()
    compiled = flags.build or compiled_copy()
    measures: dict[object, Callable[[], float]] = {
        "hearts": hearts_rate,
        "catanatron": catanatron_rate,
        **{row: partial(our_rate, compiled if row[4] else SOURCE, *row[:4]) for row in ROWS},
    }
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rounds = [{name: rate() for name, rate in measures.items()} for _ in range(flags.rounds)]
    os.sched_setaffinity(0, cores)

    print(f"Decisions a second: the median of {flags.rounds} rounds, and the range.")
    for name, counts in (("hearts", choices_in_hearts()), ("catanatron", choices_in_catan())):
        print(f"{name}: {spread([each[name] for each in rounds], ',.0f')}, {forced(counts)}")
    for row in ROWS:
        game, players, _, bot, is_compiled, yardstick, aim = row
        ratios = [each[row] / each[yardstick] for each in rounds]
        print(
            f"{Path(game).name}, {players} {bot} players, "
            f"{'compiled' if is_compiled else 'pure Python'}: "
            f"{spread([each[row] for each in rounds], ',.0f')}, "
            f"{forced(choices_in_ours(game, players, bot))}; "
            f"{spread(ratios, '.3g')} times {yardstick}{f', aiming for {aim}' if aim else ''}"
        )
    job = (compiled, "auxiliary", 4, GAMES_FOR_TWO_WORKERS)
    gains = [our_rate(*job, workers=2) / our_rate(*job) for _ in range(flags.rounds)]
    print(f"Two workers against one: {spread(gains, '.2f')}")
    few, many = (peak_megabytes(compiled, GAMES_FOR_MEMORY * times) for times in (1, 10))
    print(f"Memory: {few:.1f} MB, and {many:.1f} MB at ten times the games")


if __name__ == "__main__":
    main()
