"""Sums up samples, in memory that does not grow with the games, and gives intervals.

The samples of one game are not independent of each other, so the game is the unit: a mean over
samples is a ratio of two totals, and its error is worked out by the delta method.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from scipy.special import stdtrit

from backroom.core.hooks.study import Kind, Sample, Topic
from backroom.lab.runners import Runner

FALSE_ALARMS = 0.05
"""The chance of any false alarm among the labels of one plot, or the figures of one comparison."""
_FEWEST_GAMES = 5
_COUNTED_PER_GAME = (Kind.PER_GAME, Kind.SPREAD, Kind.PLACES)
_SCALE = 1 << 30
"""Totals are fixed-point numbers with this scale, so that batching cannot change their sum."""


def critical_t(games: int, family: int) -> float:
    """Student's t, with Bonferroni's correction for a `family` of so many intervals."""
    return float(stdtrit(games - 1, 1 - FALSE_ALARMS / (2 * family)))


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float

    @property
    def ends(self) -> list[float] | None:
        """None if there were too few games for it to have any."""
        return [self.low, self.high] if math.isfinite(self.low) else None

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    def minus(self, other: "Interval") -> "Interval":
        """Newcombe's interval for the difference between two independent estimates."""
        value = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        above = math.hypot(self.high - self.value, other.value - other.low)
        return Interval(value, value - below, value + above)


class Sums:
    """Running sums for one label. `least` and `most` hold an extreme game's mean and number."""

    def __init__(self) -> None:
        self.games = self.samples = 0
        self._total = self._total_squared = self._samples_squared = self._product = 0
        self.least = (math.inf, 0)
        self.most = (-math.inf, 0)

    def add(self, number: int, values: list[float], *, as_total: bool = False) -> None:
        count, total = 1 if as_total else len(values), round(math.fsum(values) * _SCALE)
        self.games += 1
        self.samples += count
        self._total += total
        self._total_squared += total * total
        self._samples_squared += count * count
        self._product += total * count
        self.least = min(self.least, (total / count, number))
        self.most = max(self.most, (total / count, number))

    def merge(self, other: "Sums") -> None:
        for name in (
            "games",
            "samples",
            "_total",
            "_total_squared",
            "_samples_squared",
            "_product",
        ):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.least = min(self.least, other.least)
        self.most = max(self.most, other.most)

    def pad_to(self, games: int) -> None:
        """Count the games with no sample as 0."""
        self.games = self.samples = self._samples_squared = games

    def mean(self) -> float:
        return self._total / self.samples / _SCALE

    def variance(self) -> float:
        """The variance of the mean."""
        if self.games < 2:
            return math.inf
        mean = Fraction(self._total, self.samples)
        squares = (
            self._total_squared - 2 * mean * self._product + mean * mean * self._samples_squared
        )
        return float(squares / (self.samples * _SCALE) ** 2) * self.games / (self.games - 1)

    def interval(self, family: int, *, is_share: bool = False) -> Interval:
        mean = self.mean()
        if self.games < _FEWEST_GAMES:
            return Interval(mean, *((0.0, 1.0) if is_share else (-math.inf, math.inf)))
        errors, variance = critical_t(self.games, family), self.variance()
        if not is_share:
            margin = errors * math.sqrt(variance)
            return Interval(mean, mean - margin, mean + margin)
        # Wilson's interval, which holds at 0 and 1, on the effective sample size.
        effective = min(self.samples, mean * (1 - mean) / variance) if variance else self.games
        shrink = errors * errors / effective
        middle = (mean + shrink / 2) / (1 + shrink)
        margin = math.sqrt(shrink * (mean * (1 - mean) + shrink / 4)) / (1 + shrink)
        return Interval(mean, max(0.0, middle - margin), min(1.0, middle + margin))


class Tally:
    def __init__(self) -> None:
        self.games = 0
        self.topics: dict[str, Topic] = {}
        self._sums: dict[str, dict[str, Sums]] = {}
        """By the title of a topic, and then by label."""

    def add_game(self, number: int, samples: Iterable[Sample]) -> None:
        self.games += 1
        values: dict[tuple[str, str], list[float]] = {}
        for topic, label, value in samples:
            self.topics.setdefault(topic.title, topic)
            values.setdefault((topic.title, label), []).append(value)
        for (title, label), taken in values.items():
            as_total = self.topics[title].kind in _COUNTED_PER_GAME
            self._sums_of(title, label).add(number, taken, as_total=as_total)

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.topics |= other.topics
        for title, labels in other._sums.items():
            for label, sums in labels.items():
                self._sums_of(title, label).merge(sums)

    def _sums_of(self, title: str, label: str) -> Sums:
        labels = self._sums.setdefault(title, {})
        return labels.get(label) or labels.setdefault(label, Sums())

    def labels_of(self, topic: Topic) -> dict[str, Sums]:
        """The sums for each of the topic's labels."""
        found = dict(self._sums.get(topic.title, {}))
        if topic.kind in _COUNTED_PER_GAME:
            for sums in found.values():
                sums.pad_to(self.games)
        return found


Observe = Callable[[int], Iterable[Sample]]
"""Plays or reads the game with this number, and gives its samples."""


def tally_games(observe: Observe, numbers: range, runner: Runner, batch: int = 1) -> Tally:
    """`batch` is a guess at how many games to send to a worker at once."""
    tally = Tally()
    for part in runner.in_batches(partial(_tally_batch, observe), numbers, batch):
        tally.merge(part)
    return tally


def _tally_batch(observe: Observe, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.add_game(number, observe(number))
    return tally
