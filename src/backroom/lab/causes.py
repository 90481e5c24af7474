"""The likely cause of a finding: what the game's study says, or what sets a seat apart."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from backroom.core.hooks.study import UNEQUAL_SEATS, Kind, Readings, Sample, Topic
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.readings import worded
from backroom.lab.runners import Runner
from backroom.lab.runs import Run, play_equally
from backroom.lab.signs import Sign
from backroom.lab.topics import seat_in_words
from backroom.lab.tracing import trace_game

_GAMES = 300
_OWN = Topic("own", "", Kind.PER_GAME, "")
_MORE = Topic("more than each other seat", "", Kind.PER_GAME, "")


def cause_of(sign: Sign, readings: Readings, budget: Budget, runner: Runner) -> str:
    """'' if none is known."""
    run, claim = sign.run, sign.claim
    assert isinstance(run, Run)
    if sign.fact != UNEQUAL_SEATS:
        return run.job.study.cause(sign.fact, claim.label, claim.against, readings)
    seat = next(it for it in range(run.job.game.players) if seat_in_words(it) == claim.label)
    deeds = Run("", run.job, partial(_deeds, seat=seat))
    play_equally([deeds], min(_GAMES, budget.games or _GAMES), budget, runner)
    return _what_sets_it_apart(deeds, claim.label)


def _deeds(job: Job, number: int, seat: int) -> Iterator[Sample]:
    trace = trace_game(job, number, detailed=True)
    amounts: dict[tuple[int, str], float] = defaultdict(float)
    for doer, words, amount in job.study.deeds(trace):
        amounts[doer, words] += amount
    for (doer, words), amount in amounts.items():
        yield Sample(_OWN, words, amount * (doer == seat))
        yield Sample(_MORE, words, amount if doer == seat else -amount / (trace.players - 1))


def _what_sets_it_apart(deeds: Run, seat: str) -> str:
    """The deed in which it differs most surely from the other seats, if it clearly does."""
    labels = deeds.tally.labels_of(_MORE)
    gaps = {words: sums.interval(len(labels)) for words, sums in labels.items()}
    clear = [words for words, gap in gaps.items() if gap.low > 0 or gap.high < 0]
    if not clear:
        return ""
    words = min(clear, key=lambda it: gaps[it].margin / abs(gaps[it].value))
    own = deeds.tally.labels_of(_OWN)[words].mean()
    amounts = [worded(_OWN, amount) for amount in (own, own - gaps[words].value)]
    deed = words.replace("{amount}", amounts[0])
    return f"On average {seat} {deed}, against {amounts[1]} for each other seat."
