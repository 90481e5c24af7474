"""Plays the first release's `search` for `benchmarks.strength`, in a process of its own.

It follows each game on a state of its own, from JSON lines on standard input:
["new", game, players, seed], ["apply", seat, action, value], or ["choose", seat], which it answers
with an action, its value and the seconds that it took.
"""

import json
import sys
import time

import backroom
from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot


def main() -> None:
    games = {}
    for line in sys.stdin:
        command, *given = json.loads(line)
        if command == "new":
            name, players, seed = given
            game = games.get(name) or games.setdefault(name, backroom.load(name, players))
            state = game.new(seed=seed)
            bot = find_bot(game.definition, "search")(seeded(seed, "search"))
        elif command == "apply":
            state.apply(*given)
        else:
            state.actions(*given)  # wording them is no part of the bot's time
            start = time.process_time()
            action = ask_bot(state, bot, *given)
            seconds = time.process_time() - start
            print(json.dumps([action.fills or action.id, action.value, seconds]), flush=True)


if __name__ == "__main__":
    main()
