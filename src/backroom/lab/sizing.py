"""How many games `compare` and `tune` play, when they are not told."""

import math
import time

from backroom.lab.figures import figures_of
from backroom.lab.job import Job

_SECONDS_TO_MEASURE = 1.0
_FEWEST_GAMES = 10


def games_in(seconds: float, jobs: list[Job], workers: int, most: int) -> int:
    """As many of each job's as fit, by timing a few. It is a round number, and at most `most`."""
    each_job = [_seconds_for_a_game(job, _SECONDS_TO_MEASURE / len(jobs)) for job in jobs]
    fitting = max(_FEWEST_GAMES, int(seconds * workers / sum(each_job)))
    unit = 10 ** math.floor(math.log10(fitting))
    return min(most, int(fitting // unit * unit))


def _seconds_for_a_game(job: Job, seconds: float) -> float:
    started, games = time.perf_counter(), 0
    while (taken := time.perf_counter() - started) < seconds or games == 0:
        figures_of(job, games)
        games += 1
    return taken / games
