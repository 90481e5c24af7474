"""Turns runs into readings: each label's mean and interval, in a section for each topic."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from backroom.core.hooks.study import Kind, Readings, Topic
from backroom.lab.figures import worded_number
from backroom.lab.runs import Games
from backroom.lab.tally import Interval, Sums

_FINE_PRECISION = 0.1


@dataclass(frozen=True)
class Reading:
    label: str
    interval: Interval
    sums: Sums
    run: Games


@dataclass(frozen=True)
class Section:
    topic: Topic
    readings: list[Reading]

    @property
    def anchor(self) -> str:
        return re.sub(r"\W+", "-", self.topic.title.lower())

    @property
    def shown(self) -> list[Reading]:
        return self.readings[: self.topic.most_shown]

    def games_in_words(self) -> str:
        counts = sorted({reading.sums.games for reading in self.readings})
        fewest = f"{counts[0]:,} to " if len(counts) > 1 else ""
        return f"{fewest}{counts[-1]:,} {'game' if counts == [1] else 'games'}"


def worded(topic: Topic, value: float, is_difference: bool = False) -> str:
    if math.isinf(value):
        return "unknown"
    if topic.kind is Kind.GAIN or (is_difference and topic.is_share):
        return f"{100 * value:+.1f} points"
    if topic.is_share:
        return f"{value:.1%}"
    return f"{value:.3f}" if 0 < topic.precision < _FINE_PRECISION else worded_number(value)


def bounds(topic: Topic, interval: Interval, is_difference: bool = False) -> str:
    ends = interval.ends
    if ends is None:
        return "too few games to tell"
    if topic.kind is Kind.GAIN and not is_difference:
        ends = [max(-1.0, ends[0]), min(1.0, ends[1])]  # no chance can change by more
    low, high = (worded(topic, end, is_difference) for end in ends)
    return f"{low.removesuffix(' points')} to {high}"


def sections_of(runs: Sequence[Games]) -> list[Section]:
    topics = {title: topic for run in runs for title, topic in run.tally.topics.items()}
    sections = []
    for topic in sorted(topics.values(), key=lambda topic: topic.place):
        found = [(run, *each) for run in runs for each in run.tally.labels_of(topic).items()]
        readings = [
            Reading(label, sums.interval(len(found), is_share=topic.is_share), sums, run)
            for run, label, sums in found
        ]
        if topic.is_ranked and topic.kind is not Kind.SPREAD:
            readings.sort(key=lambda reading: (-reading.interval.value, reading.label))
        elif all(_leading_number(reading.label) is not None for reading in readings):
            readings.sort(key=lambda reading: (_leading_number(reading.label), reading.label))
        sections.append(Section(topic, readings))
    return sections


def _leading_number(label: str) -> int | None:
    number = re.match(r"-?[0-9]+", label)
    return None if number is None else int(number[0])


def values_in(sections: list[Section]) -> Readings:
    return {
        section.topic.title: {it.label: it.interval.value for it in section.readings}
        for section in sections
        if section.topic.kind is not Kind.PLACES
    }
