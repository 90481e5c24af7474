"""How often `best` beats the first release's `search`, and how long each takes over a move.

    scripts/compiled python -m benchmarks.strength RELEASE

RELEASE is a folder that holds that release, compiled. To make one:

    git archive --prefix=first/ 365b14e | tar -x
    BACKROOM_COMPILE=1 pip install --no-deps --target RELEASE ./first

The two play under version 1 of the rules, which is all that the release knows, each in its own
code. `best` takes each seat in turn. It takes about half an hour on two cores.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import backroom
from backroom.bots.playouts import shares_of
from backroom.core.game import game_from_setup
from backroom.core.state import ask_bot
from backroom.lab.job import Job

AIMS = {("auxiliary", 2): 0.6, ("miles", 2): 0.6, ("smugglers", 2): 0.6, ("miles", 4): 0.32}
ERRORS_IN_INTERVAL = 1.96
GAMES_IN_A_BATCH = 10
LONGEST_SETTING = 300
SEED = 2024
"""No setting was tuned on its games."""


@dataclass
class Clock:
    """Moves with no choice are left out."""

    seconds: float = 0.0
    moves: int = 0

    def add(self, seconds: float, moves: int) -> None:
        self.seconds += seconds
        self.moves += moves

    def __str__(self) -> str:
        return f"{1000 * self.seconds / self.moves:.1f} ms"


def shortened(value: object) -> object:
    """The release takes fewer words for a scene's setting. No rule reads them."""
    if isinstance(value, dict) and "what" in value:
        return value | {"what": value["what"][:LONGEST_SETTING].strip()}
    return value


def play(release: Path, job: Job, numbers: range) -> tuple[float, Clock, Clock]:
    """The wins of `best`, its time, and the other side's."""
    wins, ours, theirs = 0.0, Clock(), Clock()
    game = job.game
    with subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("released_search.py")],
        env={**os.environ, "PYTHONPATH": str(release.resolve())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as other:
        tell = lambda *words: print(json.dumps(words), file=other.stdin, flush=True)  # noqa: E731
        for number in numbers:
            own_seat, seed = number % game.players, job.game_seed(number)
            state, bot = game.new(seed=seed), job.make_bots(number)[own_seat]
            tell("new", game.definition.name, game.players, seed)
            while not state.is_over:
                seat = state.to_act()[0]
                is_a_choice = len(state.actions(seat)) > 1
                if seat == own_seat:
                    start = time.process_time()
                    action = ask_bot(state, bot, seat)
                    ours.add(time.process_time() - start, is_a_choice)
                    entry = state.apply(seat, action.fills or action.id, shortened(action.value))
                    tell("apply", seat, entry.action, entry.value)
                else:
                    tell("choose", seat)
                    action, value, seconds = json.loads(other.stdout.readline())
                    theirs.add(seconds, is_a_choice)
                    state.apply(seat, action, value)
                    tell("apply", seat, action, value)
            wins += shares_of(state.outcome(), game.players)[own_seat]
    return wins, ours, theirs


def match(job: Job, flags: argparse.Namespace) -> str:
    batches = [
        range(first, min(first + GAMES_IN_A_BATCH, flags.games))
        for first in range(0, flags.games, GAMES_IN_A_BATCH)
    ]
    wins, ours, theirs = 0.0, Clock(), Clock()
    with ProcessPoolExecutor() as pool:
        for won, our_time, their_time in pool.map(partial(play, flags.release, job), batches):
            wins += won
            ours.add(our_time.seconds, our_time.moves)
            theirs.add(their_time.seconds, their_time.moves)
    share = wins / flags.games
    margin = ERRORS_IN_INTERVAL * math.sqrt(share * (1 - share) / flags.games)
    return f"{share:.1%} ± {100 * margin:.1f}, at {ours} a move against {theirs}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", type=Path)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--bot", default="best")
    parser.add_argument("--only", nargs="+", metavar="GAME:PLAYERS")
    flags = parser.parse_args()
    for (name, players), aim in AIMS.items():
        if not flags.only or f"{name}:{players}" in flags.only:
            game = game_from_setup(backroom.load(name, players).setup() | {"rules_version": 1})
            result = match(Job(game, [flags.bot], flags.seed).taught(), flags)
            print(f"{name}, {players} players: {result}; aiming for {aim:.0%}", flush=True)


if __name__ == "__main__":
    main()
