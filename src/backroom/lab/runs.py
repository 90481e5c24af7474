"""A run: games of one job, observed in one way, and played a little at a time."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from backroom.core.data import JsonObject
from backroom.core.hooks.study import Kind, Sample, Topic
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.runners import SECONDS_PER_BATCH, Runner
from backroom.lab.tally import Tally, tally_games

_SECONDS_AT_A_STRETCH = 1.0
_FASTEST_GROWTH = 8
_SMALL_RUN = 400
"""A larger one at most doubles at a time, so that it stops soon after it is precise."""
_FEWEST_FOR_A_CHANCE = 50
_FEWEST_FOR_AN_AMOUNT = 900
_GAMES_FOR_AN_IMPRESSION = 1000
"""Enough for a run whose topics ask for no particular precision."""
_SEEDS_IN_A_SERIES = 10**9


@dataclass(eq=False, kw_only=True)
class Games:
    """Any games that have been studied."""

    tally: Tally = field(default_factory=Tally)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def what(self) -> str:
        raise NotImplementedError

    def record(self, number: int) -> JsonObject:
        raise NotImplementedError


@dataclass(eq=False)
class Run(Games):
    """`share` is of a budget's games, and `weight` is its claim on a budget's time.

    To check a finding, a stronger player replaces the bot at `checked_bot`, or else all of them.
    """

    purpose: str
    job: Job
    observe: Callable[..., Iterable[Sample]]
    share: float = 1.0
    weight: float = 1.0
    checked_bot: int | None = None
    series: int = 0
    """Runs of different series have no seed in common."""
    seconds: float = 0.0

    @property
    def what(self) -> str:
        return f"{self.purpose}: {self.job.game.players} players, {' against '.join(self.job.bots)}"

    def record(self, number: int) -> JsonObject:
        return self.job.play_recorded(number).record()

    def afresh(self, purpose: str, job: Job, series: int) -> "Run":
        return replace(self, purpose=purpose, job=job, series=series, tally=Tally(), seconds=0.0)

    def games_a_second(self) -> float:
        return self.games / self.seconds if self.seconds else 0.0

    def advance(self, most: int, budget: Budget, runner: Runner) -> None:
        """Play on towards `most` games. Against the clock, it stops after about a second."""
        count = most - self.games
        if budget.games is None:
            fitting = self.games_a_second() * min(_SECONDS_AT_A_STRETCH, budget.seconds_left())
            fewest = math.lcm(runner.workers, len(self.job.bots))  # every bot has every seat
            wanted = min(fitting, max(self.games, min(self.games * _FASTEST_GROWTH, _SMALL_RUN)))
            count = min(count, max(1, int(wanted / fewest)) * fewest)
        first = self.series * _SEEDS_IN_A_SERIES + self.games
        started = time.perf_counter()
        observe = partial(self.observer(budget), self.job)
        batch = min(self.games_a_second() * SECONDS_PER_BATCH, count / 2) / runner.workers
        self.tally.merge(tally_games(observe, range(first, first + count), runner, int(batch)))
        self.seconds += time.perf_counter() - started

    def observer(self, budget: Budget) -> Callable[..., Iterable[Sample]]:
        return self.observe

    def is_precise(self, budget: Budget) -> bool:
        topics = [topic for topic in self.tally.topics.values() if topic.precision]
        if not topics:
            return self.games >= _GAMES_FOR_AN_IMPRESSION * budget.effort
        return all(
            len(self.precise_labels(topic, budget)) == len(self.tally.labels_of(topic))
            for topic in topics
        )

    def precise_labels(self, topic: Topic, budget: Budget) -> frozenset[str]:
        labels = self.tally.labels_of(topic)
        wanted = topic.precision / math.sqrt(max(1.0, budget.effort))
        return frozenset(
            label
            for label, sums in labels.items()
            if sums.games >= fewest_games_for(topic)
            and sums.interval(len(labels), is_share=topic.is_share).margin <= wanted
        )


def fewest_games_for(topic: Topic) -> int:
    """Before a run stops early. A rare, huge score is unseen at first, and the interval narrow."""
    is_a_chance = topic.is_share or topic.kind is Kind.GAIN
    return _FEWEST_FOR_A_CHANCE if is_a_chance else _FEWEST_FOR_AN_AMOUNT


def next_in_line(runs: Sequence[Run]) -> Run:
    """The one that has had least of its due."""
    return min(runs, key=lambda run: run.seconds / run.weight)


def play_equally(runs: Sequence[Run], games: int, budget: Budget, runner: Runner) -> None:
    """Each plays until it has that many games, or the time is up."""
    while (unfinished := [run for run in runs if run.games < games]) and not budget.is_spent():
        min(unfinished, key=lambda run: run.games).advance(games, budget, runner)
