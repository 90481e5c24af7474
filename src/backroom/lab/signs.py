"""A sign is a reading that is past an alarm's limit. A finding gathers the signs of one fact."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from backroom.core.hooks.study import Alarm, Study, Topic
from backroom.lab.readings import Section, bounds, worded
from backroom.lab.runs import Games, Run
from backroom.lab.tally import Interval, Tally

_WEIGHT_WORTH_A_SECOND_LOOK = 5
_SHARE_OF_MARGIN_FOR_A_SECOND_LOOK = 0.25


class Verdict(StrEnum):
    """In the order in which they are listed."""

    HOLDS = "holds"
    DEPENDS_ON_PLAYER = "depends_on_player"
    UNCONFIRMED = "unconfirmed"


@dataclass(frozen=True)
class Claim:
    """That a label is past an alarm's limit; or its lead over the label `against` is."""

    topic: Topic
    alarm: Alarm
    label: str
    against: str | None = None

    def measured(self, tally: Tally, family: int) -> Interval | None:
        """None if the games say nothing of it."""
        labels, is_share = tally.labels_of(self.topic), self.topic.is_share
        if self.label not in labels or (self.against is not None and self.against not in labels):
            return None
        interval = labels[self.label].interval(family, is_share=is_share)
        if self.against is None:
            return interval
        return interval.minus(labels[self.against].interval(family, is_share=is_share))

    def excess(self, value: float) -> float:
        """How far past the limit a value lies. It is negative inside."""
        if self.alarm.above is not None:
            return value - self.alarm.above
        assert self.alarm.below is not None
        return self.alarm.below - value

    def least_excess(self, interval: Interval) -> float:
        return min(self.excess(interval.low), self.excess(interval.high))

    def most_excess(self, interval: Interval) -> float:
        return max(self.excess(interval.low), self.excess(interval.high))

    def played_in(self, run: Games) -> str:
        games = run.tally.labels_of(self.topic)[self.label].games
        bots = f" of {' against '.join(run.job.bots)}" if isinstance(run, Run) else ""
        return f"in {games:,} games{bots}"

    def in_words(self, interval: Interval) -> str:
        """The value, and its interval."""
        is_lead = self.against is not None
        value = worded(self.topic, interval.value, is_lead)
        return f"{value} ({bounds(self.topic, interval, is_lead)})"


@dataclass(eq=False)
class Sign:
    """`first` is what the survey measured, and `second` what the stronger player's `check` did."""

    claim: Claim
    section: Section
    run: Games
    first: Interval
    fact: str
    check: Run | None = None
    second: Interval | None = None
    tried_again: str = ""
    """The games behind `second`, in words."""
    verdict: Verdict = Verdict.UNCONFIRMED

    @property
    def is_clear(self) -> bool:
        """Whether the survey alone is enough to report it."""
        return self.claim.least_excess(self.first) > 0

    @property
    def sentence(self) -> str:
        """One that holds has the stronger player's figures."""
        claim = self.claim
        run = self.check if self.check and self.verdict is Verdict.HOLDS else self.run
        labels = run.tally.labels_of(claim.topic)
        words = {"label": claim.label, "value": worded(claim.topic, labels[claim.label].mean())}
        if claim.against is not None:
            words["other"] = claim.against
            words["other_value"] = worded(claim.topic, labels[claim.against].mean())
        return claim.alarm.sentence.format_map(words)

    @property
    def example(self) -> int:
        """The number of a game in `run` that shows it."""
        sums = self.run.tally.labels_of(self.claim.topic)[self.claim.label]
        return (sums.least if self.claim.alarm.above is None else sums.most)[1]

    @property
    def evidence(self) -> str:
        claim = self.claim
        what = "It was" if claim.against is None else "The difference was"
        limit = claim.alarm.below if claim.alarm.above is None else claim.alarm.above
        assert limit is not None
        said = (
            f"{what} {claim.in_words(self.first)} {claim.played_in(self.run)}, "
            f"and our limit is {worded(claim.topic, limit, claim.against is not None)}."
        )
        if self.second is None or self.second.ends is None:
            return said + " There were too few games to try it again." * isinstance(self.run, Run)
        return f"{said} On fresh seeds it was {claim.in_words(self.second)} {self.tried_again}."


def claims_of(topic: Topic, labels: list[str]) -> Iterator[Claim]:
    """All that its alarms watch. The labels are in the order of its plot."""
    for alarm in topic.alarms:
        if alarm.compares_labels:
            yield from (Claim(topic, alarm, late, early) for early, late in combinations(labels, 2))
        elif alarm.above is not None or alarm.below is not None:
            yield from (Claim(topic, alarm, it) for it in labels if alarm.label in (None, it))


def signs_in(sections: list[Section], study: Study) -> list[Sign]:
    """Those that are clear; and where it matters, those that look likely and need more games."""
    signs = []
    for section in sections:
        readings = {reading.label: reading for reading in section.readings}
        for claim in claims_of(section.topic, list(readings)):
            run = readings[claim.label].run
            interval = claim.measured(run.tally, len(readings))
            if interval is not None and _is_suspect(claim, interval):
                fact = study.fact_behind(claim.topic, claim.alarm, claim.label)
                signs.append(Sign(claim, section, run, interval, fact))
    return signs


def _is_suspect(claim: Claim, interval: Interval) -> bool:
    if claim.least_excess(interval) > 0:
        return True
    is_likely = claim.excess(interval.value) > _SHARE_OF_MARGIN_FOR_A_SECOND_LOOK * interval.margin
    return is_likely and claim.alarm.weight >= _WEIGHT_WORTH_A_SECOND_LOOK
