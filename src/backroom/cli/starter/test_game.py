"""Run this with pytest, or by itself with Python."""

from pathlib import Path

import backroom
from backroom.testing import check_game

FOLDER = Path(__file__).parent


def test_the_game_keeps_its_secrets_and_always_ends() -> None:
    check_game(backroom.load(FOLDER), games=5)


if __name__ == "__main__":
    test_the_game_keeps_its_secrets_and_always_ends()
    print("No faults.")
