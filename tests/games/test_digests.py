"""Every game and bot plays the games that it played in the last release, in either build.

`fixtures/sim-digests.json` holds `sim` commands and their digests. A digest that differs means that
the rules or a bot now play differently. If a bot was changed on purpose, or a game or bot is new,
run `python -m tests.games.test_digests`, and check that only the lines you expect have changed.
"""

import json
from itertools import cycle
from pathlib import Path

import pytest

from backroom.core.registry import find_game
from tests.support.command import run_json
from tests.support.games import GAMES, brief_flags, strategies

FIXTURE = Path(__file__).parents[1] / "fixtures" / "sim-digests.json"
DIGESTS = json.loads(FIXTURE.read_text(encoding="utf-8"))
SEARCHERS = ["search:4", "easy"]
USUAL_GAMES = 5
FEWER_GAMES = {"smugglers": 1}


def commands(name):
    """Each preset and each bot, with the numbers of players taken in turn."""
    game = find_game(name)
    counts = cycle(range(game.min_players, game.max_players + 1))
    games = f"--games {FEWER_GAMES.get(name, USUAL_GAMES)}"
    for preset in game.presets:
        yield f"sim {name} --preset {preset.name} --players {next(counts)} --bots random {games}"
        yield f"sim {name} --preset {preset.name} --bots heuristic {games}"
    for bot in strategies(name):
        yield f"sim {name} --bots {bot} {games}"
    briefly = " ".join(["sim", name, *brief_flags(name)])
    for players in range(game.min_players, game.max_players + 1):
        yield f"{briefly} --players {players} --bots heuristic {games}"
    for bot in SEARCHERS:
        yield f"{briefly} --bots {bot} --games 1"
    yield f"sim {name} --bots best:4,heuristic --games 1"  # a version that needs no learning


def digest_of(command):
    return run_json(*command.split())["digest"]


@pytest.mark.parametrize("command", DIGESTS)
def test_the_same_games_are_played(command):
    assert digest_of(command) == DIGESTS[command]


@pytest.mark.parametrize("name", GAMES)
def test_every_preset_and_bot_has_a_digest(name):
    assert [command for command in commands(name) if command not in DIGESTS] == []


if __name__ == "__main__":
    digests = {command: digest_of(command) for name in GAMES for command in commands(name)}
    FIXTURE.write_text(json.dumps(digests, indent=2) + "\n", encoding="utf-8")
