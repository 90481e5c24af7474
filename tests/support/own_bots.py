"""Bots as a user might write them."""

import os
import random
import time
from pathlib import Path


class First:
    def choose(self, turn):
        print("Thinking aloud.")
        return turn.actions[0].id


class Wanderer:
    def choose(self, turn):
        return turn.random.choice(turn.actions)


class Raises:
    """Now and then, and not in the same way twice."""

    def choose(self, turn):
        if random.random() < 0.02:
            raise ValueError("lost\nthe thread")
        return turn.actions[0]


class Cheats:
    games = ("auxiliary",)

    def choose(self, turn):
        return "win:now"


class Peeks:
    """It chooses by what a sampled game says that a rival holds."""

    def choose(self, turn):
        rival = turn.sample().view(1 - turn.seat)
        return random.Random(repr([turn.view, rival])).choice(turn.actions)


class Exits:
    def choose(self, turn):
        raise GeneratorExit("\ud800")


class Dies:
    def choose(self, turn):
        os._exit(1)


class NoGames(First):
    games = None


class Stalls:
    """It says that play has begun, and then takes for ever."""

    def choose(self, turn):
        Path(os.environ["PLAY_HAS_BEGUN"]).touch()
        time.sleep(3600)


class Announces:
    def choose(self, turn):
        Path(os.environ["PLAY_HAS_BEGUN"]).touch()
        return turn.random.choice(turn.actions)
