"""Looks for the smallest change of options that mends a finding.

The changes race against each other on the same seeds, played by the stronger player if it is quick
and otherwise by the survey's bots. If no single change is enough, the best is kept and another is
added. A change counts as a cure only once the stronger player has seen it work on fresh seeds.
"""

import math
from dataclasses import dataclass, replace

from backroom.bots import BEST_AT_ONCE
from backroom.core.data import JsonObject
from backroom.core.errors import BackroomError
from backroom.core.hooks.policy import TWO_PLAYERS
from backroom.core.hooks.study import UNEQUAL_SEATS
from backroom.core.options import Option, Options, OptionValue
from backroom.core.wording import listed
from backroom.lab import verdicts
from backroom.lab.budget import Budget
from backroom.lab.comparison import ComparedFigure, compare
from backroom.lab.figures import WINS_OF_SEAT, is_share
from backroom.lab.runners import Runner
from backroom.lab.runs import Run, play_equally
from backroom.lab.signs import Claim, Sign, claims_of
from backroom.lab.survey import Survey
from backroom.lab.tally import Interval

_RACING_SERIES = verdicts.SERIES + 1
_FIRST_PROVING_SERIES = _RACING_SERIES + 1
_MOST_STEPS = 3
_ROUNDS = 3
_KEPT_EACH_ROUND = 1 / 3
_GAMES_IN_THE_FIRST_ROUND = 300
_FEWEST_GAMES = 10
_GAMES_TO_PROVE = 2000
_GAMES_FOR_SIDE_EFFECTS = 1000
_TIME_FOR_A_RACE = 0.3
_TIME_TO_PROVE = 0.55
_TIME_FOR_A_KNOWN_CURE = 0.15
_COST_OF_A_COMPARISON = 6
"""A pair of games with all their figures, against one game of a run."""
_ROOM_TO_SPARE = 0.2
"""How far inside the limit a change should land, as a share of how far outside it began."""
_MOST_SIDE_EFFECTS = 3
_NEAR_VALUES = (-2, -1, 1, 2)
_SHORT_RANGE = 12


@dataclass
class Cure:
    """`after` is the stronger player's measure of the finding's claim, with the `changes` made."""

    claim: Claim
    changes: Options
    usual: Options
    after: Interval
    played: str
    mends: bool
    side_effects: list[ComparedFigure] | None = None
    """None if there was no time to look for any."""

    @property
    def change_in_words(self) -> str:
        return listed([f"{it} from {self.usual[it]} to {to}" for it, to in self.changes.items()])

    @property
    def result_in_words(self) -> str:
        what = "it" if self.claim.against is None else "the difference"
        said = f"That took {what} to {self.claim.in_words(self.after)}, {self.played}."
        is_close = self.mends and self.claim.most_excess(self.after) > 0
        return f"{said} A little of the flaw may remain." if is_close else said

    @property
    def side_effects_in_words(self) -> str:
        if self.side_effects is None:
            return "There was no time to look for side effects."
        effects = [f"{it.title} {it.in_brief()}" for it in self.side_effects]
        return f"Side effects: {'; '.join(effects)}." if effects else "No side effect was clear."

    def to_json(self) -> JsonObject:
        return {
            "options": self.changes,
            "mends": self.mends,
            "change": self.change_in_words,
            "result": self.result_in_words,
            "side_effects": self.side_effects_in_words,
        }


class CureSearch:
    """For one sign that holds, with the number of players that it was seen with."""

    def __init__(self, sign: Sign, knobs: list[Option], survey: Survey, runner: Runner) -> None:
        assert isinstance(sign.run, Run)
        assert sign.check is not None
        assert sign.second is not None
        is_quick = survey.checker == BEST_AT_ONCE
        self._sign = sign
        self._check = sign.check
        self._run, racers_found = (sign.check, sign.second) if is_quick else (sign.run, sign.first)
        """The run that the changes race in."""
        self._spare = _ROOM_TO_SPARE * sign.claim.excess(racers_found.value)
        self._knobs = knobs
        self._runner = runner
        self._usual = sign.run.job.game.options
        claim = sign.claim
        labels = [reading.label for reading in sign.section.readings]
        watched = labels if sign.fact == UNEQUAL_SEATS else [claim.label]
        self._claims = [claim] if claim.against else list(claims_of(claim.topic, watched))
        """A cure must not merely swap one seat's lead for another's, or overshoot."""
        self.games = 0
        self.changes_tried = 0

    def find(self, budget: Budget, known: list[Options]) -> Cure | None:
        """A cure; or else the last change that seemed to be one; or None.

        The `known` cures of other findings are tried first, since the two may be one fact.
        """
        for place, other in enumerate(known):
            shared = self._proved(other, _MOST_STEPS + place, budget.part(_TIME_FOR_A_KNOWN_CURE))
            if shared is not None and shared.mends:
                return shared
        changes: Options = {}
        cure = None
        spare = self._spare
        for step in range(_MOST_STEPS):
            found = self._race(self._candidates(changes), spare, budget.part(_TIME_FOR_A_RACE))
            if found is None:
                break
            changes, excess = found
            if excess <= 0 or step == _MOST_STEPS - 1:
                cure = self._proved(changes, step, budget.part(_TIME_TO_PROVE)) or cure
                if cure is not None and cure.mends:
                    cure.side_effects = self._side_effects(changes, budget)
                    break
                spare += spare
        return cure

    def _candidates(self, kept: Options) -> list[Options]:
        """One more change; and once one is not enough, the game's own presets too."""
        candidates = [
            kept | {knob.name: value}
            for knob in self._knobs
            for value in _values_near(knob, (self._usual | kept)[knob.name])
        ]
        definition = self._run.job.game.definition
        names = {knob.name for knob in self._knobs}
        for preset in definition.presets if kept else ():
            if preset.options.keys() & names and not (preset.content_folder or preset.content):
                candidates.append(dict(preset.options))
        changed = [
            {it: to for it, to in each.items() if to != self._usual[it]} for each in candidates
        ]
        return [
            each for at, each in enumerate(changed) if each and each not in [kept, *changed[:at]]
        ]

    def _race(
        self, candidates: list[Options], spare: float, budget: Budget
    ) -> tuple[Options, float] | None:
        """The smallest change that leaves room to `spare`, or else the best; and its excess."""
        field: dict[Run, Options] = {}
        for_solving = budget.part(1 / 2)
        for changes in candidates:
            try:
                if not for_solving.is_spent():
                    job = self._run.job.with_the_same_players(changes)
                    field[self._run.afresh("", job, _RACING_SERIES)] = changes
            except BackroomError:  # options that do not go together
                continue
        runs, games = list(field), 0
        for left in range(_ROUNDS, 0, -1):
            part = budget.part(1 / left)
            usual = _GAMES_IN_THE_FIRST_ROUND * budget.effort / _KEPT_EACH_ROUND ** (_ROUNDS - left)
            affordable = part.seconds_left() * self._run.games_a_second() / max(1, len(runs))
            games += max(
                _FEWEST_GAMES, budget.games // left if budget.games else int(min(usual, affordable))
            )
            play_equally(runs, games, part, self._runner)
            runs = [run for run in runs if run.games]
            runs.sort(key=lambda it: (max(0.0, self._excess(it) + spare), self._size(field[it])))
            runs = runs[: math.ceil(len(runs) * _KEPT_EACH_ROUND)]
        self.games += sum(run.games for run in field)
        self.changes_tried += sum(run.games > 0 for run in field)
        return (field[runs[0]], self._excess(runs[0])) if runs else None

    def _excess(self, run: Run) -> float:
        measured = [(claim, claim.measured(run.tally, 1)) for claim in self._claims]
        return max(math.inf if it is None else claim.excess(it.value) for claim, it in measured)

    def _size(self, changes: Options) -> tuple[int, int]:
        """How many options change, and by how much in all."""
        steps = [
            abs(value - usual) if isinstance(value, int) and isinstance(usual, int) else 1
            for value, usual in ((value, self._usual[name]) for name, value in changes.items())
        ]
        return len(steps), sum(steps)

    def _proved(self, changes: Options, attempt: int, budget: Budget) -> Cure | None:
        """It mends if the stronger player is inside the limit, clearly better off than before, and
        clearly past no other limit."""
        try:
            job = self._check.job.with_the_same_players(changes)
        except BackroomError:  # another finding's cure, which does not suit so many players
            return None
        run = self._run.afresh("", job, _FIRST_PROVING_SERIES + attempt)
        games = budget.games or round(_GAMES_TO_PROVE * max(1.0, budget.effort))
        play_equally([run], games, budget, self._runner)
        self.games += run.games
        claim = self._sign.claim
        before, after = claim.measured(self._check.tally, 1), claim.measured(run.tally, 1)
        if before is None or after is None or after.ends is None:
            return None
        change = after.minus(before)
        others = [(each, each.measured(run.tally, len(self._claims))) for each in self._claims]
        mends = (
            claim.excess(after.value) <= 0
            and (change.low > 0 or change.high < 0)
            and all(it is not None and each.least_excess(it) <= 0 for each, it in others)
        )
        played = f"{claim.played_in(run)} with {job.game.players} players"
        return Cure(claim, changes, self._usual, after, played, mends)

    def _side_effects(self, changes: Options, budget: Budget) -> list[ComparedFigure] | None:
        """The clear changes that are largest for their size, among the bots that raced."""
        job = self._run.job
        if self._run.checked_bot is not None:  # a match
            job = replace(job, bots=[job.bots[self._run.checked_bot]])
        affordable = budget.seconds_left() * self._run.games_a_second() / _COST_OF_A_COMPARISON
        games = budget.games or int(min(_GAMES_FOR_SIDE_EFFECTS, affordable))
        if games < _FEWEST_GAMES:
            return None
        [figures] = compare(job, [job.with_the_same_players(changes)], games, self._runner)
        self.games += 2 * games
        is_the_aim = self._sign.fact == UNEQUAL_SEATS
        clear = [
            it
            for it in figures
            if it.is_clear and not (is_the_aim and it.figure.startswith(WINS_OF_SEAT))
        ]
        if job.game.players == TWO_PLAYERS:  # one seat's share gives the other's
            clear = [it for it in clear if it.figure != f"{WINS_OF_SEAT}1"]
        return sorted(clear, key=_relative_change, reverse=True)[:_MOST_SIDE_EFFECTS]


def _relative_change(figure: ComparedFigure) -> float:
    size = 1.0 if is_share(figure.figure) else max(abs(figure.before), abs(figure.after), 1.0)
    return abs(figure.change.value) / size


def _values_near(knob: Option, value: OptionValue) -> list[OptionValue]:
    """Its other words, and numbers that are near, far, and at the ends of a short range."""
    numbers: set[int] = set()
    if knob.high and isinstance(value, int):
        numbers = {value + step for step in _NEAR_VALUES} | {value // 2, value * 2}
    elif knob.high:
        numbers = set(range(knob.low, knob.low + _SHORT_RANGE // 2))
    if knob.high and knob.high - knob.low <= _SHORT_RANGE:
        numbers |= {knob.low, knob.high}
    allowed = sorted(number for number in numbers if knob.low <= number <= knob.high)
    values: list[OptionValue] = [*knob.choices, *allowed]
    return [each for each in values if each != value]
