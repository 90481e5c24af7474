"""Makes a report: a survey, a verdict on each sign, and then causes and cures for what holds."""

import time
from collections.abc import Callable, Sequence

from backroom.core.data import JsonObject
from backroom.core.hooks.study import Kind, Study
from backroom.core.options import Option
from backroom.lab.budget import Budget
from backroom.lab.causes import cause_of
from backroom.lab.comparison import ComparedFigure, compare
from backroom.lab.cures import CureSearch
from backroom.lab.findings import Finding, findings_of, joined_by_cure
from backroom.lab.job import Job
from backroom.lab.readings import sections_of, values_in
from backroom.lab.runners import Runner
from backroom.lab.runs import Games
from backroom.lab.signs import Verdict, signs_in
from backroom.lab.survey import Survey
from backroom.lab.verdicts import try_again

# Each stage's share of the time that is left when it begins.
_TIME_FOR_THE_SURVEY = 0.46
_TIME_FOR_A_LONGER_SURVEY = 0.65
"""If the first look has found no sign, and so nothing to check."""
_TIME_FOR_VARIANTS = 0.08
_TIME_FOR_VERDICTS = 0.45
_TIME_FOR_A_CAUSE = 0.06
_TIME_FOR_A_CURE = 0.7
_SHARE_FOR_A_VARIANT = 0.4
_FEWEST_FOR_A_VARIANT = 6
_FEWEST_TO_SHOW_MUCH = 30
_MOST_CURES = 3
_GAMES_IN_ALL_PER_GAME_SURVEYED = 3
"""A guess, for showing progress when the report is sized by games."""


class Part:
    """A part of the report: the results of the bots' games, or of people's games."""

    def __init__(self, name: str, runs: Sequence[Games], study: Study) -> None:
        self.name = name
        self.runs = [run for run in runs if run.games]
        self.sections = sections_of(self.runs)
        self.signs = signs_in(self.sections, study)
        self.findings: list[Finding] = []

    def to_json(self) -> JsonObject:
        return {
            "games": sum(run.games for run in self.runs),
            "findings": [finding.to_json() for finding in self.findings],
            "readings": values_in(self.sections),
            "intervals": {
                section.topic.title: {it.label: it.interval.ends for it in section.readings}
                for section in self.sections
                if section.topic.kind is not Kind.PLACES
            },
        }


class Report:
    def __init__(self, job: Job, budget: Budget, people: Games | None) -> None:
        self.survey = Survey(job)
        self.budget = budget
        self._people = people
        self.parts: list[Part] = []
        self.variants: dict[str, list[ComparedFigure]] = {}
        self.games_per_variant = 0
        self.searches: list[tuple[Finding, CureSearch]] = []

    def progress_meter(self) -> Callable[[int], float]:
        """Told of each batch of games, it gives the share of the work that is done."""
        budget, survey, started, played = self.budget, self.survey, time.time(), 0

        def share_done(games: int) -> float:
            nonlocal played
            played += games
            if budget.games is None:
                return (time.time() - started) / (budget.deadline - started)
            surveyed = sum(survey.games_for(run, budget) for run in survey.runs)
            return played / (_GAMES_IN_ALL_PER_GAME_SURVEYED * surveyed)

        return share_done

    def carry_out(self, runner: Runner) -> None:
        survey, budget, job = self.survey, self.budget, self.survey.job
        survey.carry_out(budget.part(_TIME_FOR_THE_SURVEY), runner)
        if budget.games is None and not Part("bots", survey.runs, job.study).signs:
            survey.carry_out(budget.part(_TIME_FOR_A_LONGER_SURVEY), runner)
        self._compare_variants(budget.part(_TIME_FOR_VARIANTS), runner)
        bots = Part("bots", survey.runs, job.study)
        has_cures = any(self._knobs_for(sign.fact) for sign in bots.signs)
        for_verdicts = budget.part(_TIME_FOR_VERDICTS) if has_cures else budget
        bots.runs += try_again(bots.signs, survey, for_verdicts, runner)
        self.parts = [bots] + ([Part("people", [self._people], job.study)] if self._people else [])
        for part in self.parts:
            part.findings = findings_of(part.signs, job.game.players)
        holding = [finding for finding in bots.findings if finding.verdict is Verdict.HOLDS]
        readings = values_in(bots.sections)
        for finding in holding:
            part_of_it = budget.part(_TIME_FOR_A_CAUSE)
            finding.cause = cause_of(finding.headline, readings, part_of_it, runner)
        self._look_for_cures(holding, runner)
        bots.findings = joined_by_cure(bots.findings)

    def remarks(self) -> list[str]:
        """What a reader should know of how it fell short."""
        survey, said = self.survey, []
        if any(lessons.mixes for lessons in survey.lessons.values()):
            said.append("This game is small, so the stronger player has solved it.")
        if any(lessons.is_cut_short for lessons in survey.lessons.values()):
            said.append(
                "The time ran out before the stronger player had learned all that it could."
            )
        if survey.runs[0].games < _FEWEST_TO_SHOW_MUCH:
            said.append("These games are too few to show any but the worst flaws.")
        if unplayed := sum(not run.games for run in survey.runs):
            said.append(f"There was no time for {unplayed} of the {len(survey.runs)} runs.")
        return said

    def to_json(self) -> JsonObject:
        survey = self.survey
        parts = {part.name: part.to_json() for part in self.parts}
        parts["bots"] |= {"played_by": survey.job.bots, "checked_by": survey.checker}
        return parts

    def _compare_variants(self, budget: Budget, runner: Runner) -> None:
        close_look = self.survey.runs[0]
        job, variants = close_look.job, close_look.job.study.variants
        if not variants:
            return
        if budget.games is None:
            games = budget.seconds_left() * close_look.games_a_second() / (1 + len(variants))
        else:
            games = budget.games * _SHARE_FOR_A_VARIANT
        self.games_per_variant = max(_FEWEST_FOR_A_VARIANT, 2 * round(games / 2))
        jobs = [job.with_the_same_players(changes) for changes in variants.values()]
        changes = compare(job, jobs, self.games_per_variant, runner)
        self.variants = dict(zip(variants, changes, strict=True))

    def _knobs_for(self, fact: str) -> list[Option]:
        definition = self.survey.job.game.definition
        if definition.study is None or definition.study.any_option_may_cure:
            return list(definition.options)
        return [it for it in definition.options if it.name in definition.study.cures.get(fact, ())]

    def _look_for_cures(self, findings: list[Finding], runner: Runner) -> None:
        curable = [it for it in findings if self._knobs_for(it.headline.fact)]
        for finding in findings:
            finding.why_no_cure = "No option bears on it."
        for place, finding in enumerate(curable):
            finding.why_no_cure = "There was no time to look for one."
            if place >= _MOST_CURES:
                finding.why_no_cure = f"The lab looks for only {_MOST_CURES} cures in one report."
            elif not self.budget.is_spent():
                is_last = place + 1 == min(len(curable), _MOST_CURES)
                self._cure(finding, self.budget.part(1 if is_last else _TIME_FOR_A_CURE), runner)

    def _cure(self, finding: Finding, budget: Budget, runner: Runner) -> None:
        knobs = self._knobs_for(finding.headline.fact)
        search = CureSearch(finding.headline, knobs, self.survey, runner)
        known = [earlier.remedy for earlier, _ in self.searches if earlier.remedy]
        finding.cure = search.find(budget, known)
        if search.games:
            self.searches.append((finding, search))
            finding.why_no_cure = (
                f"None of the {search.changes_tried} changes tried was seen to mend it."
            )
        if finding.cure is not None and finding.cure.mends and not finding.cause:
            turns_on = [it for it in knobs if it.name in finding.cure.changes]
            finding.cause = " ".join(f"It depends on {it.name}: “{it.help}”" for it in turns_on)
