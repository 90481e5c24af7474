"""The first look at a version: the runs whose readings a report plots, and finds signs in."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, pairwise

from backroom.bots import BEST, instant_bots, is_learner, iterations_of, policy_for
from backroom.bots.learning.cache import lessons_for
from backroom.bots.learning.course import points_in_a_win_of
from backroom.bots.learning.lessons import Lessons
from backroom.core.data import JsonObject
from backroom.core.errors import BackroomError
from backroom.core.game import Game
from backroom.core.hooks.study import Sample, Topic
from backroom.lab import topics
from backroom.lab.budget import Budget
from backroom.lab.job import Job, study_for
from backroom.lab.runners import Runner
from backroom.lab.runs import Games, Run, next_in_line
from backroom.lab.tally import tally_games
from backroom.lab.tracing import trace_game, trace_record
from backroom.lab.trials import TrialRun

_FEWEST_GAMES = 6
_DUEL = 2
_LEARNING_AT_OTHER_COUNTS = 0.25
_TIME_FOR_LEARNING = 0.6
_TIME_FOR_ANOTHER_COUNT = 0.6
_TIME_FOR_A_MATCH = 0.3
_SHORTEST_LOOK = 16
_FURTHER_THAN_ITSELF = 4
"""How many times as far `best` looks, to check a finding of `best`."""


def _samples_in_detail(job: Job, number: int) -> Iterable[Sample]:
    trace = trace_game(job, number, detailed=True)
    return topics.detailed_samples(trace, job.study, job.points_in_a_win)


def _seat_and_length_samples(job: Job, number: int) -> Iterable[Sample]:
    trace = trace_game(job, number, detailed=False, has_events=job.study.reads_events_at_any_count)
    return topics.samples_at_any_count(trace, job.study, job.points_in_a_win)


def _match(job: Job, number: int, topic: Topic, label: str) -> Iterable[Sample]:
    """The first bot's share of the games that somebody won; or for score, its lead."""
    result = job.play(number)
    own, winners = result.bots.index(job.bots[0]), result.outcome.winners
    if job.points_in_a_win:
        return [Sample(topic, label, topics.leads_in(result.outcome)[own])]
    return [Sample(topic, label, (own in winners) / len(winners))] if winners else []


class Survey:
    """`job` has the version, its usual number of players, and the bots that first play it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.checker = _checker_for(job)
        """The stronger player, which tries each finding again."""
        self.lessons: dict[int, Lessons] = {}
        """By number of players."""
        self._usual_bot = job.bots[0]
        self.runs = [
            Run("A close look", job, _samples_in_detail),
            *self._seats_and_length(),
            *[TrialRun.of(trial, job) for trial in job.study.trials],
            *self._matches(),
        ]

    def taught(self, job: Job, budget: Budget) -> Job:
        """For a job of this version, with any number of players. Each number is learned once."""
        players = job.game.players
        if job.needs_lessons and players not in self.lessons:
            share = budget.share_of_learning()
            share *= 1.0 if players == self.job.game.players else _LEARNING_AT_OTHER_COUNTS
            deadline = budget.part(_TIME_FOR_LEARNING).deadline
            self.lessons[players] = lessons_for(job.game, share, deadline)
        return replace(job, lessons=self.lessons[players]) if job.needs_lessons else job

    def games_for(self, run: Run, budget: Budget) -> int:
        """The most that it may play. A share is made even, so that two bots swap seats fairly."""
        if budget.games is None or run.share == 1:
            return budget.games or sys.maxsize
        return max(_FEWEST_GAMES, 2 * round(budget.games * run.share / 2))

    def carry_out(self, budget: Budget, runner: Runner) -> None:
        """Against the clock, each run stops when it is precise. The first is always begun."""
        waiting = [run for run in self.runs if not (run.games and run.is_precise(budget))]
        while waiting and not (budget.is_spent() and self.runs[0].games):
            run = next_in_line(waiting)
            run.job = self.taught(run.job, budget)
            run.advance(self.games_for(run, budget), budget, runner)
            if budget.games or run.is_precise(budget):
                waiting.remove(run)

    def _game_for(self, players: int) -> Game | None:
        """None if these cards or options do not allow so many players."""
        game = self.job.game
        try:
            return Game(game.definition, players, game.options, game.content)
        except BackroomError:
            return None

    def _seats_and_length(self) -> Iterator[Run]:
        main, purpose = self.job, "Seats and length"
        yield Run(purpose, main, _seat_and_length_samples)
        definition, share = main.game.definition, main.study.plan.share_at_other_counts
        for players in range(definition.min_players, definition.max_players + 1):
            game = None if players == main.game.players else self._game_for(players)
            if game is not None:
                job = Job(game, [self._usual_bot], main.seed)
                yield Run(purpose, job, _seat_and_length_samples, share, _TIME_FOR_ANOTHER_COUNT)

    def _matches(self) -> Iterator[Run]:
        game, study, usual = self._game_for(_DUEL), self.job.study, self._usual_bot
        if game is None:
            return

        def match(bots: list[str], topic: Topic, label: str, share: float, checked: int) -> Run:
            job, observe = Job(game, bots, self.job.seed), partial(_match, topic=topic, label=label)
            return Run("A match", job, observe, share, _TIME_FOR_A_MATCH, checked)

        share = study.plan.share_for_each_match
        ladder = [self.checker, *instant_bots(game.definition)]
        topic = topics.ladder_topic(f"{ladder[-2]} against random", self.job.points_in_a_win)
        for better, worse in reversed(list(pairwise(ladder))):
            yield match([better, worse], topic, f"{better} against {worse}", share / 4, 0)
        topic = topics.strategies_topic(study, usual)
        for each in [each for each in study.strategies if each.name != usual]:
            yield match([each.name, usual], topic, each.title, share, 1)
        for one, other in combinations(study.strategies, 2):
            label = f"{one.title} against {other.title.lower()}"
            yield match([one.name, other.name], topics.AMONG_STRATEGIES, label, share / 2, 0)


def _checker_for(job: Job) -> str:
    """It looks at least as far ahead as any of the job's own bots, and further than itself."""
    definition = job.game.definition
    budgets = [policy_for(definition).learning.iterations_to_check]
    for name in job.bots:
        own = iterations_of(definition, name, job.game.players)
        budgets.append(max(_FURTHER_THAN_ITSELF * own, _SHORTEST_LOOK) if is_learner(name) else own)
    return f"{BEST}:{max(budgets)}"


@dataclass(eq=False)
class PeoplesGames(Games):
    """Each record lists the seats of its `people`. Only their choices count, and seats and leads
    are judged only where no bot played."""

    records: list[JsonObject]
    game: Game

    def __post_init__(self) -> None:
        observe: Callable[[int], Iterable[Sample]] = partial(
            self._samples, points_in_a_win_of(self.game)
        )
        # In this process, or the records would be sent with every batch.
        self.tally = tally_games(observe, range(len(self.records)), Runner())

    @property
    def what(self) -> str:
        return "Games with at least one person, from the database"

    def record(self, number: int) -> JsonObject:
        return self.records[number]

    def _samples(self, points_in_a_win: float, number: int) -> Iterable[Sample]:
        trace, people = trace_record(self.records[number]), self.records[number]["people"]
        trace.choices = [choice for choice in trace.choices if choice.seat in people]
        study = study_for(self.game.definition)
        samples = [
            *topics.samples_at_any_count(trace, study, points_in_a_win),
            *topics.detailed_samples(trace, study, points_in_a_win),
        ]
        if len(people) == trace.players:
            return samples
        seats = topics.seats_topic(trace.players, points_in_a_win)
        about_seats = (seats, topics.RUNAWAY, topics.LEAD_CHANGES)
        return [sample for sample in samples if sample.topic not in about_seats]
