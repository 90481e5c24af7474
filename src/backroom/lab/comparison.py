"""Variants against a baseline, on the same seeds.

Each figure gets a paired t interval. Bonferroni's correction, over every figure of every variant,
keeps the chance of even one false alarm within `FALSE_ALARMS`.
"""

import math
from collections.abc import Iterator
from functools import partial

from scipy.special import ndtri

from backroom.core.data import JsonObject
from backroom.core.hooks.study import Kind, Sample, Topic
from backroom.lab.figures import figures_of, is_share, title_of, worded, worded_change
from backroom.lab.job import Job
from backroom.lab.runners import Runner
from backroom.lab.tally import FALSE_ALARMS, Interval, Sums, critical_t, tally_games

POWER = 0.8
"""The statistical power with which `more_games` would detect a change of the size observed."""
_SIGNIFICANT_DIGITS = 2


class ComparedFigure:
    """How one figure differs from the baseline's. `sums` are those of its change in each game."""

    def __init__(self, figure: str, before: float, sums: Sums, family: int) -> None:
        change = sums.interval(family)
        if is_share(figure) and change.ends:
            change = Interval(change.value, max(-1.0, change.low), min(1.0, change.high))
        self.figure = figure
        self.title = title_of(figure)
        self.before = before
        self.after = before + change.value
        self.change = change
        self.is_identical = sums.least[0] == sums.most[0] == 0
        self.is_clear = change.low > 0 or change.high < 0
        self.more_games = None if self.is_clear else _more_games(sums, family)

    def in_brief(self) -> str:
        return f"from {worded(self.figure, self.before)} to {worded(self.figure, self.after)}"

    def in_words(self) -> str:
        name, unit = self.figure, " points" if is_share(self.figure) else ""
        low, high = (worded_change(name, end) for end in (self.change.low, self.change.high))
        levels = f"{worded(name, self.before)} to {worded(name, self.after)}"
        bounds = f"between {low} and {high}{unit}" if self.change.ends else "of any size"
        if self.is_clear:
            direction = "rises" if self.change.value > 0 else "falls"
            return f"{direction} from {levels} (a change {bounds})"
        more = ""
        if self.more_games is not None:
            more = (
                f"; about {self.more_games:,} more games would detect a change of that size, "
                f"with {POWER:.0%} power"
            )
        return f"{levels} (a change {bounds}{more})"

    def to_json(self) -> JsonObject:
        unclear = "identical" if self.is_identical else "cannot_tell"
        return {
            "figure": self.figure,
            "title": self.title,
            "before": self.before,
            "after": self.after,
            "change": self.change.value,
            "interval": self.change.ends,
            "verdict": "changed" if self.is_clear else unclear,
            "words": self.in_words(),
            "more_games": self.more_games,
        }


def _topic(variant: int, part: str) -> Topic:
    return Topic(f"{variant} {part}", "", Kind.MEAN, "")


def _paired_samples(baseline: Job, variants: list[Job], number: int) -> Iterator[Sample]:
    before = figures_of(baseline, number)
    for place, job in enumerate(variants):
        for name, value in figures_of(job, number).items():
            if name in before:
                yield Sample(_topic(place, "before"), name, before[name])
                yield Sample(_topic(place, "change"), name, value - before[name])


def compare(
    baseline: Job, variants: list[Job], games: int, runner: Runner
) -> list[list[ComparedFigure]]:
    """For each variant, how each figure differs from the baseline's."""
    tally = tally_games(partial(_paired_samples, baseline, variants), range(games), runner)
    changes = [tally.labels_of(_topic(place, "change")) for place in range(len(variants))]
    family = sum(map(len, changes))
    levels = [tally.labels_of(_topic(place, "before")) for place in range(len(variants))]
    return [
        [ComparedFigure(name, before[name].mean(), sums, family) for name, sums in changed.items()]
        for before, changed in zip(levels, changes, strict=True)
    ]


def _more_games(sums: Sums, family: int) -> int | None:
    """How many more games would detect the change, if that can be estimated."""
    if sums.mean() == 0 or not math.isfinite(sums.variance()):
        return None
    errors = critical_t(sums.games, family) + float(ndtri(POWER))
    needed = sums.games * sums.variance() * (errors / sums.mean()) ** 2
    return max(1, int(float(f"{needed - sums.games:.{_SIGNIFICANT_DIGITS}g}")))


def caveat(job: Job, games: int) -> str:
    learned = " The bots learned each variant apart, which may itself move a figure a little."
    return (
        f"Each variant played the same {games:,} seeds, with {job.game.players} players and these "
        f"bots: {', '.join(job.bots)}. Bots are not people, and people may find otherwise. "
        f"The intervals allow for all the comparisons made: the chance that even one change is a "
        f"false alarm is at most {FALSE_ALARMS:.0%}.{learned if job.lessons else ''}"
    )
