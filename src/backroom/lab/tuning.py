"""Searches options for a designer's targets, with Optuna, and confirms the best on fresh seeds."""

import math
from dataclasses import dataclass
from functools import partial

import optuna

from backroom.core.data import JsonObject
from backroom.core.errors import BackroomError, SetupError, unknown
from backroom.core.hooks.study import Kind, Sample, Topic
from backroom.core.options import Options, OptionValue
from backroom.lab.budget import Budget
from backroom.lab.figures import SCORE_OF_SEAT, WINS_OF_SEAT, figures_of, is_share
from backroom.lab.job import Job
from backroom.lab.runners import Runner
from backroom.lab.tally import Interval, tally_games

SEAT_GAP = "share_seat_gap"
"""How far the seat that is furthest from a fair share of the wins lies from it."""
FINALISTS = 3
GAMES_TO_CONFIRM = 3
"""The confirming run plays this many times as many games as a trial."""
_FIGURES = Topic("figures", "", Kind.MEAN, "")
_NOTICEABLE_SHARE = 0.03
_NOTICEABLE_PART = 0.1
_PER_OPTION_CHANGED = 0.05
"""Of two settings that meet the targets, it prefers the one that changes less."""
_RANDOM_TRIALS = 10
_SEED_MODULUS = 2**32

Measured = dict[str, Interval]
_Setting = tuple[tuple[str, OptionValue], ...]


@dataclass(frozen=True)
class Target:
    figure: str
    low: float
    high: float

    def miss(self, value: float) -> float:
        """How far the value is from the target, in units of a difference that players notice."""
        size = max(abs(self.low), abs(self.high), 1.0) * _NOTICEABLE_PART
        return max(self.low - value, value - self.high, 0.0) / (
            _NOTICEABLE_SHARE if is_share(self.figure) else size
        )

    def verdict(self, measured: Interval) -> str:
        if measured.high < self.low or measured.low > self.high:
            return "missed"
        is_within = self.low <= measured.low and measured.high <= self.high
        return "met" if is_within else "not ruled out"


@dataclass(frozen=True)
class Tuned:
    """`before` and `after` were measured on seeds that played no part in the search."""

    changes: Options
    before: Measured
    after: Measured
    settings_tried: int

    def to_json(self, targets: list[Target]) -> JsonObject:
        def as_json(interval: Interval) -> JsonObject:
            return {"value": interval.value, "interval": interval.ends}

        rows = [
            {
                "figure": target.figure,
                "target": [target.low, target.high],
                "before": as_json(self.before[target.figure]),
                "after": as_json(self.after[target.figure]),
                "verdict": target.verdict(self.after[target.figure]),
            }
            for target in targets
        ]
        return {"options": self.changes, "settings_tried": self.settings_tried, "targets": rows}


def _samples(job: Job, number: int) -> list[Sample]:
    return [Sample(_FIGURES, *each) for each in figures_of(job, number).items()]


def _seat_gap(measured: Measured, points_in_a_win: float) -> Interval:
    """In a game for score, it is the gap in scores, as a share of `points_in_a_win`."""
    prefix, scale = (SCORE_OF_SEAT, points_in_a_win) if points_in_a_win else (WINS_OF_SEAT, 1.0)
    seats = [each for name, each in measured.items() if name.startswith(prefix)]
    fair = sum(each.value for each in seats) / len(seats)
    if fair == 0 and not points_in_a_win:  # nobody ever won
        return Interval(1.0, 0.0, 1.0)
    return Interval(
        max(abs(each.value - fair) for each in seats) / scale,
        max(max(each.low - fair, fair - each.high, 0.0) for each in seats) / scale,
        max(max(each.high - fair, fair - each.low) for each in seats) / scale,
    )


class Tuner:
    """`space` gives the values that each option may take."""

    def __init__(
        self, job: Job, space: dict[str, list[OptionValue]], targets: list[Target], runner: Runner
    ) -> None:
        self._job = job
        self._space = space
        self._targets = targets
        self._runner = runner
        self._share_of_learning = 1.0

    def tune(self, trials: int, games: int) -> Tuned:
        self._share_of_learning = Budget(games).share_of_learning()
        losses = self._search(trials, range(games))
        finalists = [dict(each) for each in sorted(losses, key=losses.__getitem__)[:FINALISTS]]
        best = min(finalists, key=lambda changes: self._loss(changes, range(games, 2 * games)))
        fresh = range(2 * games, (2 + GAMES_TO_CONFIRM) * games)
        before = self._measure({}, fresh)
        return Tuned(best, before, self._measure(best, fresh) if best else before, len(losses))

    def _search(self, trials: int, seeds: range) -> dict[_Setting, float]:
        """The loss of each setting that it tried, the unchanged rules among them."""
        known = self._measure({}, seeds)
        for target in self._targets:
            if target.figure not in known:
                raise SetupError(unknown("figure", target.figure, known))
        losses: dict[_Setting, float] = {(): self._loss_of({}, known)}

        def objective(trial: optuna.Trial) -> float:
            chosen = {name: _suggest(trial, name, values) for name, values in self._space.items()}
            usual = self._job.game.options
            changes = tuple((name, value) for name, value in chosen.items() if value != usual[name])
            if changes not in losses:
                try:
                    losses[changes] = self._loss(dict(changes), seeds)
                except SetupError:  # options that do not go together
                    raise optuna.TrialPruned from None
            return losses[changes]

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        optuna.create_study(sampler=self._sampler(trials)).optimize(objective, n_trials=trials)
        return losses

    def _sampler(self, trials: int) -> optuna.samplers.BaseSampler:
        """It tries every setting if there are trials enough."""
        seed = self._job.seed % _SEED_MODULUS
        places = {name: range(len(values)) for name, values in self._space.items()}
        if math.prod(map(len, places.values())) <= trials:
            return optuna.samplers.GridSampler(places, seed=seed)
        return optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS)

    def _measure(self, changes: Options, seeds: range) -> Measured:
        try:
            job = self._job.with_options(changes)
        except BackroomError as fault:
            raise SetupError(str(fault)) from None
        job = job.taught(self._share_of_learning)
        tally = tally_games(partial(_samples, job), seeds, self._runner)
        family = len(self._targets) + job.game.players
        measured = {
            name: sums.interval(family, is_share=is_share(name))
            for name, sums in tally.labels_of(_FIGURES).items()
        }
        return measured | {SEAT_GAP: _seat_gap(measured, job.points_in_a_win)}

    def _loss(self, changes: Options, seeds: range) -> float:
        return self._loss_of(changes, self._measure(changes, seeds))

    def _loss_of(self, changes: Options, measured: Measured) -> float:
        if any(target.figure not in measured for target in self._targets):
            return math.inf
        misses = [target.miss(measured[target.figure].value) ** 2 for target in self._targets]
        return sum(misses) + _PER_OPTION_CHANGED * len(changes)


def _suggest(trial: optuna.Trial, name: str, values: list[OptionValue]) -> OptionValue:
    """Numbers are offered in their order, so that near ones count as alike."""
    if all(isinstance(value, int) for value in values):
        return values[trial.suggest_int(name, 0, len(values) - 1)]
    return values[trial.suggest_categorical(name, list(range(len(values))))]
