"""What the three games' measurements share."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

from backroom.lab.job import Job
from backroom.lab.runners import Runner

ERRORS_IN_INTERVAL = 1.96
Tally = Counter
"""Counts by name, which add up over games."""


def _tally_of(count: Callable[[Job, int], Tally], job: Job, numbers: range) -> Tally:
    total = Tally(games=len(numbers))
    for number in numbers:
        total.update(count(job, number))
    return total


def tally(count: Callable[[Job, int], Tally], job: Job, games: int, runner: Runner) -> Tally:
    """`count` plays one game of the job."""
    total = Tally()
    for batch in runner.in_batches(partial(_tally_of, count, job), range(games)):
        total.update(batch)
    return total


def wins_by_seat(winners: list[int]) -> Tally:
    return Tally({("seat", seat): 1 / len(winners) for seat in winners})


def share(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else "none"


def margin(games: int, players: int) -> str:
    """Of a seat's share of wins, in points, at 95%."""
    fair = 1 / players
    return f"±{100 * ERRORS_IN_INTERVAL * math.sqrt(fair * (1 - fair) / games):.1f}"


def seats(counts: Tally, players: int) -> str:
    shares = [share(counts["seat", seat], counts["games"]) for seat in range(players)]
    return f"{' '.join(shares)} ({margin(counts['games'], players)})"
