"""Measures an edition of a game, for the findings pages.

scripts/compiled python -m benchmarks.editions GAME [--bots heuristic best:0] [--players 2 3]
"""

import argparse

import backroom
from backroom.core.registry import find_game
from backroom.lab.job import Job
from backroom.lab.runners import open_runner
from benchmarks.editions import auxiliary, miles, smugglers

MEASURES = {"auxiliary": auxiliary.measure, "miles": miles.measure, "smugglers": smugglers.measure}
GAMES = {"auxiliary": 10_000, "miles": 4000, "smugglers": 1200}
MOST_PLAYERS = {"smugglers": 4}
SEED = 1950
"""No edition was tuned on its games."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=MEASURES)
    parser.add_argument("--preset", default="revised")
    parser.add_argument("--bots", nargs="+", default=["heuristic", "best:0"])
    parser.add_argument("--players", nargs="+", type=int)
    parser.add_argument("--games", type=int)
    parser.add_argument("--set", nargs="+", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    name, definition = given.game, find_game(given.game)
    counts = range(definition.min_players, MOST_PLAYERS.get(name, definition.max_players) + 1)
    options = dict(setting.split("=") for setting in given.set)
    with open_runner(given.workers) as runner:
        for players in given.players or counts:
            game = backroom.load(name, players, preset=given.preset, **options)
            for bot in given.bots:
                print(f"{players} players, {bot}")
                job = Job(game, [bot], SEED).taught()
                for line in MEASURES[name](job, given.games or GAMES[name], runner):
                    print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
