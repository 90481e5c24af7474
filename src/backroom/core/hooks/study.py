"""What a game may tell the lab to look at. Without it, a report has what every game has."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar, Generic, NamedTuple

from backroom.core.bot import Bot
from backroom.core.events import Event
from backroom.core.generator import Generator
from backroom.core.hooks.policy import NO_HORIZON
from backroom.core.options import Options
from backroom.core.outcome import Outcome
from backroom.core.position import World

# The questions that a report's plots are grouped under. A game may ask others.
ABOUT_SEATS = "Are the seats fair?"
ABOUT_LENGTH = "How long is a game, and how does it end?"
ABOUT_SKILL = "Does skill pay?"
ABOUT_PLAY = "What happens in a game?"
ABOUT_CHOICES = "Which choices are real ones?"

# Facts that may be true of any game.
UNEQUAL_SEATS = "unequal seats"
TOO_SHORT = "too short"
TOO_LONG = "too long"
RUNAWAY_LEADERS = "runaway leaders"

Readings = dict[str, dict[str, float]]
"""What a report measured, by the title of a topic and then by label."""
_EARLY_SHARE = 1 / 3


class Kind(Enum):
    """How the samples under one label are summed up."""

    SHARE = "the mean of values from 0 to 1"
    MEAN = "the mean"
    PER_GAME = "the total in a game"
    GAIN = "the mean of changes in a chance"
    SPREAD = "how many games have each label, which is a number"
    PLACES = "how often each square occurs"


@dataclass(frozen=True)
class Alarm:
    """A finding, if a label's whole interval lies `below` or `above` a limit.

    `sentence` may hold {label} and {value}. `weight` says how much it matters, from 0 to 10. With
    no `label`, it watches them all. Alarms with the same `fact` make one finding.

    One that `compares_labels` watches how far each label lies above each that is plotted before
    it. Its sentence may call that one {other}, and its reading {other_value}.
    """

    sentence: str
    weight: float
    below: float | None = None
    above: float | None = None
    label: str | None = None
    fact: str = ""
    compares_labels: bool = False


@dataclass(frozen=True)
class Topic:
    """One plot. `even` is the value that would show no effect. Plots go in order of `place`.

    If it has a `precision`, games are played until no interval reaches further from its value.
    """

    title: str
    about: str
    kind: Kind
    unit: str
    alarms: tuple[Alarm, ...] = ()
    even: float | None = None
    is_ranked: bool = True
    place: float = 10
    question: str = ABOUT_PLAY
    precision: float = 0.0
    most_shown: int | None = None

    @property
    def is_share(self) -> bool:
        return self.kind in (Kind.SHARE, Kind.SPREAD)


class Sample(NamedTuple):
    topic: Topic
    label: str
    value: float


class Choice(NamedTuple):
    """A decision with more than one kind of answer, by the names that `name_move` gives."""

    seat: int
    taken: str
    offered: frozenset[str]


@dataclass
class Trace(Generic[World]):
    """One finished game, secrets and all.

    `first` is the position when the first move that the study names was open. `standings` are
    those at the start of each stage.
    """

    players: int
    outcome: Outcome
    decisions: int
    first: World
    last: World
    events: list[Event]
    choices: list[Choice]
    standings: list[list[float]]

    def share_won_by(self, seat: int) -> float:
        winners = self.outcome.winners
        return 1 / len(winners) if seat in winners else 0.0


@dataclass(frozen=True)
class Trial:
    """Measures what a kind of move is worth, by forcing it and withholding it with the same dice.

    It tries each move whose name is `prefix` and then a label, in positions for which it `is_open`.
    The chances are estimated after `horizon` stages, unless that is `NO_HORIZON`. `noun` is what
    one such move is called, and `weight` is its claim on a report's time. The main run's is 1.
    """

    topic: Topic
    prefix: str
    noun: str
    is_open: Callable[[Any], bool]
    share_of_games: float
    weight: float = 1.0
    horizon: int = NO_HORIZON


@dataclass(frozen=True)
class Strategy:
    """A bot with a fixed idea. It is named on the command line as `name`."""

    name: str
    title: str
    make: Callable[[Generator], Bot]
    alarms: tuple[Alarm, ...] = ()


@dataclass(frozen=True)
class Plan:
    """`games` are the most that `compare` plays by default. The shares are of `report --games`."""

    games: int = 2000
    players: int | None = None
    share_at_other_counts: float = 0.5
    share_for_each_match: float = 0.25


@dataclass(frozen=True)
class Backdrop:
    """What to draw under a topic of places: its size, and outlines."""

    width: float
    height: float
    outlines: list[list[tuple[float, float]]]


def square(x: float, y: float) -> str:
    """The label of a place."""
    return f"{int(x)} {int(y)}"


@dataclass(frozen=True)
class Study(Generic[World]):
    """`length` names the measure of a game's length, and `shortest` is the least that will do.

    Each of `variants` is a change of options whose effect the report shows. `knobs` are the options
    that `tune` tries unless it is told others. `cures` gives the options that might mend each fact.
    `meanings` has a sentence for each of the game's own measures and figures.
    """

    plan: Plan = Plan()
    trials: tuple[Trial, ...] = ()
    strategies: tuple[Strategy, ...] = ()
    variants: Mapping[str, Options] = field(default_factory=dict)
    length: str = "decisions"
    shortest: int = 0
    knobs: tuple[str, ...] = ()
    cures: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    meanings: Mapping[str, str] = field(default_factory=dict)
    any_option_may_cure: bool = False
    lopsided_choices: tuple[str, ...] = ()
    """Those in which it is no flaw that an answer is always or never taken."""
    reads_events_at_any_count: ClassVar[bool] = False
    """Whether `samples_at_any_count` needs a trace's events, which slow a game down."""

    def name_move(self, world: World, seat: int, move: int) -> str:
        """The same for moves that a designer would call one option; '' to leave a move out."""
        return world.describe(seat, move).id

    def standing(self, world: World) -> list[float]:
        """Whoever has the highest is in the lead."""
        return [float(score) for score in world.scores()]

    def samples(self, trace: Trace[World]) -> Iterator[Sample]:
        return iter(())

    def samples_at_any_count(self, trace: Trace[World]) -> Iterator[Sample]:
        """Taken at every number of players, which their labels should give."""
        return iter(())

    def figures(self, trace: Trace[World]) -> dict[str, float]:
        """What `compare` and `tune` should heed, beside the position's own measures."""
        return {}

    def backdrop(self, world: World) -> Backdrop | None:
        return None

    def fact_behind(self, topic: Topic, alarm: Alarm, label: str) -> str:
        """Signs of the same fact make one finding."""
        return alarm.fact or f"{topic.title}: {alarm.sentence}"

    def cause(self, fact: str, label: str, against: str | None, readings: Readings) -> str:
        """A sentence or two on why the fact is so, from what was measured; or ''."""
        return ""

    def deeds(self, trace: Trace[World]) -> Iterator[tuple[int, str, float]]:
        """What might explain a seat's advantage: the seat, words with an {amount}, and how much."""
        for seat, standing in enumerate(trace.standings[0] if trace.standings else []):
            yield seat, "starts with a score of {amount}", standing
        for choice in trace.choices[: math.ceil(_EARLY_SHARE * len(trace.choices))]:
            if choice.taken:
                yield choice.seat, f"chooses “{choice.taken}” {{amount}} times early in a game", 1.0
