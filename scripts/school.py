"""Writes a game's schooling.json: the lessons from which `best` begins to learn any version.

    scripts/compiled python -m scripts.school GAME PLAYERS --moves N [--preset NAME]

It practises one edition from scratch, for far longer than `best` is allowed. Run it for
each entry in the file, after a change to a game's features, appraisal, rules or cards.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import backroom
from backroom.bots import policy_for
from backroom.bots.learning.cache import version_of
from backroom.bots.learning.lessons import Lessons, changed_options
from backroom.bots.learning.practice import Practice
from backroom.core.data import JsonObject
from backroom.core.registry import find_game

RATE = 0.002
WIN_RATE = 0.002
SEED = 1
DECIMALS = 4
SOURCE = Path(__file__).parents[1] / "src" / "backroom" / "games"


def practised(name: str, moves: int, players: int, preset: str | None) -> JsonObject:
    game = backroom.load(name, players, preset=preset)
    policy = policy_for(game.definition)
    weights = json.loads(policy.win_model.file.read_bytes())["weights"]
    lessons = Lessons({"win_weights": weights})
    practice = Practice(game, policy, lessons, SEED)
    while practice.moves_made < moves:
        left = 1 - practice.moves_made / moves
        practice.play_a_game(RATE * left, RATE * left, WIN_RATE * left * left)
    lessons.version, lessons.options = version_of(game), changed_options(game)
    return {part: learned for part, learned in lessons.to_json().items() if learned}


def as_text(value: Any, indent: str = "") -> str:
    """JSON with a line for each row of weights."""
    if isinstance(value, dict):
        inner = f"{indent} "
        lines = [f"{inner}{json.dumps(key)}: {as_text(value[key], inner)}" for key in sorted(value)]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list):
        return f"[{','.join(map(as_text, value))}]"
    return json.dumps(round(value, DECIMALS) + 0.0 if isinstance(value, float) else value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("players", type=int)
    parser.add_argument("--moves", type=int, required=True)
    parser.add_argument("--preset")
    given = parser.parse_args()
    learned = practised(given.game, given.moves, given.players, given.preset)
    key = f"{given.players} {given.preset or ''}".strip()
    name = policy_for(find_game(given.game)).learning.schooling.name
    file = SOURCE / given.game / "bots" / name
    others = json.loads(file.read_bytes()) if file.exists() else {}
    file.write_text(as_text(others | {key: learned}) + "\n", encoding="utf-8")
    print(f"Wrote the lessons of {learned['games']:,} games to {file}")


if __name__ == "__main__":
    main()
