"""What the lab looks at in an author's game: its scores, its measures and its choices."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from numbers import Real

from backroom.core.hooks.study import ABOUT_LENGTH, Kind, Sample, Study, Topic, Trace
from backroom.core.position import World

_SCORES = Topic(
    "Final scores",
    "The mean score of those who won, and of those who did not.",
    Kind.MEAN,
    "points",
    place=3.5,
    question=ABOUT_LENGTH,
)


@cache
def _measure_topic(name: str) -> Topic:
    words = name.replace("_", " ")
    about = "One of the game's own measures, as it stood at the end."
    return Topic(f"Measure: {words}", about, Kind.SPREAD, words)


@dataclass(frozen=True)
class AuthoredStudy(Study[World]):
    def name_move(self, world: World, seat: int, move: int) -> str:
        return world.describe(seat, move).label

    def samples(self, trace: Trace[World]) -> Iterator[Sample]:
        outcome = trace.outcome
        if any(outcome.scores) and outcome.winners:
            for seat, score in enumerate(outcome.scores):
                yield Sample(_SCORES, "winners" if seat in outcome.winners else "the rest", score)
        for name, value in trace.last.measures().items():
            if isinstance(value, Real):
                yield Sample(_measure_topic(name), str(round(value)), 1.0)
