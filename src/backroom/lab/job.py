"""A simulation's job. A game depends only on the job and its number, on any worker."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from backroom.bots import BotMaker, is_learner, policy_for
from backroom.bots.learning.cache import lessons_for, practised_lessons
from backroom.bots.learning.course import points_in_a_win_of
from backroom.bots.learning.learned_policy import LearnedPolicy
from backroom.bots.learning.lessons import Lessons
from backroom.bots.own_bots import BotFault, any_bot, is_own_bot
from backroom.bots.self_play import hash_with, play_out
from backroom.core.bot import Bot
from backroom.core.chance import Chance, seeded_chance
from backroom.core.data import JsonObject
from backroom.core.decisions import Action
from backroom.core.definition import GameDefinition
from backroom.core.errors import RulesFault, SetupError
from backroom.core.game import Game, game_from_setup
from backroom.core.generator import seeded
from backroom.core.hooks.policy import Policy
from backroom.core.hooks.study import Study
from backroom.core.options import Options
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.state import State, ask_bot, bare_position, bots_remark
from backroom.lab.faults import with_record

FAULT = "Abandoned: "
"""How the outcome's reason begins if a custom bot failed. The game counts as unfinished."""
_SEEDS_PER_JOB = 10**12
_JOBS_CACHED = 64


class GameResult(NamedTuple):
    number: int
    bots: list[str]
    outcome: Outcome
    decisions: int
    moves_hash: int
    measures: dict[str, int]
    moves: list[int] | None = None
    """Where they were asked for. Results from the first release have none."""
    record_so_far: Callable[[], str] | None = None
    """Set only if a custom bot failed: it gives the record up to the failure."""


@dataclass(frozen=True)
class Job:
    """`bots` has one name for all seats, or one for each. They rotate one seat each game.

    If a bot learns, call `taught` before sending the job to workers, or each would learn anew.
    """

    game: Game
    bots: list[str]
    seed: int
    lessons: Lessons | None = None

    def __post_init__(self) -> None:
        for name in self.bots:
            any_bot(self.game, name)
        if len(self.bots) not in (1, self.game.players):
            raise SetupError(
                f"Name one bot, or one for each of the {self.game.players} players, "
                f"not {len(self.bots)}."
            )

    @cached_property
    def has_own_bots(self) -> bool:
        return any(map(is_own_bot, self.bots))

    @property
    def needs_lessons(self) -> bool:
        return self.lessons is None and any(map(is_learner, self.bots))

    def taught(self, share: float = 1.0, deadline: float = math.inf) -> "Job":
        """With the lessons that its bots need. See `lessons_for`."""
        if not self.needs_lessons:
            return self
        return replace(self, lessons=lessons_for(self.game, share, deadline))

    def practised(self, share: float) -> "Job":
        """Taught, with as much practice as any other version gets: for comparing versions."""
        return replace(self, lessons=practised_lessons(self.game, share))

    def play(self, number: int, *, keeps_moves: bool = False) -> GameResult:
        position = self.new_position(number)
        position.begin()
        bots, seating = self.make_bots(number), self.seating(number)
        moves: list[int] = []
        is_noted = keeps_moves or self.has_own_bots
        note_move = (lambda _seat, move: moves.append(move)) if is_noted else None
        kept = moves if keeps_moves else None
        try:
            decisions, moves_hash = play_out(position, bots, note_move)
        except RulesFault as fault:
            raise self.with_record(fault, number) from None
        except BotFault as fault:
            abandoned = Outcome([], [0] * self.game.players, f"{FAULT}{fault}", finished=False)
            so_far = partial(self.record_of, number, moves)
            measures = position.measures()
            return GameResult(number, seating, abandoned, len(moves), 0, measures, kept, so_far)
        outcome = position.outcome()
        assert outcome is not None
        measures = position.measures()
        return GameResult(number, seating, outcome, decisions, moves_hash, measures, kept)

    def with_record(self, fault: RulesFault, number: int) -> RulesFault:
        """As it is, if it came only of a trial beside that game."""
        state = self.play_recorded(number)
        return fault if state.is_over else with_record(fault, state)

    @property
    def study(self) -> Study:
        return study_for(self.game.definition)

    @cached_property
    def policy(self) -> Policy:
        """The one that its bots go by: the game's own, or what they have learned."""
        usual, lessons = policy_for(self.game.definition), self.taught().lessons
        return usual if lessons is None else LearnedPolicy(usual, lessons, is_tactful=False)

    @cached_property
    def points_in_a_win(self) -> float:
        return points_in_a_win_of(self.game)

    def with_options(self, changes: Options) -> "Job":
        """The new job has yet to be `taught`."""
        game, options = self.game, self.game.options | changes
        changed = Game(game.definition, game.players, options, game.content, game.rules_version)
        return Job(changed, self.bots, self.seed)

    def with_the_same_players(self, changes: Options) -> "Job":
        """`with_options`, for bots that keep their lessons. A small game is solved again."""
        changed = self.with_options(changes)
        is_solved = self.lessons is not None and bool(self.lessons.mixes)
        return changed.taught() if is_solved else replace(changed, lessons=self.lessons)

    def repeats(self, kept: GameResult) -> bool:
        """Whether the bots still play a game as they did when it was kept, perhaps long ago.

        A result lacks the words that the bots wrote, and under older rules they wrote others.
        """
        definition = self.game.definition
        if definition.written_words and self.game.rules_version < definition.rules_version:
            return False
        again = self.play(kept.number)
        measures = {name: again.measures.get(name, 0) for name in kept.measures}
        return again._replace(measures=measures, moves=kept.moves, record_so_far=None) == kept

    def replayed(self, kept: GameResult) -> State | None:
        """A kept game, from its moves alone. None if they no longer lead to what its row says."""
        assert kept.moves is not None
        state, moves_hash = self.game.new(chance=self._chance(kept.number)), 0
        for move in kept.moves:
            position = bare_position(state)
            seat = position.next_seat()
            if state.is_over or move not in position.moves(seat):
                return None
            _move_and_speak(state, seat, position.describe(seat, move))
            moves_hash = hash_with(moves_hash, seat, move)
        is_same = all(state.measures().get(name, 0) == it for name, it in kept.measures.items())
        if not kept.outcome.reason.startswith(FAULT):
            is_same &= (state.outcome(), moves_hash) == (kept.outcome, kept.moves_hash)
        return state if is_same else None

    def record_of(self, number: int, moves: list[int]) -> str:
        """The record as JSON. It repeats the moves, since a bot may not fail twice in one way."""
        state = self.game.new(chance=self._chance(number))
        for move in moves:
            seat = state.to_act()[0]
            state.apply(seat, bare_position(state).describe(seat, move))
        return json.dumps(state.record())

    def play_recorded(self, number: int) -> State:
        """The same game as `play`, slowly and with its history and the bots' remarks.

        It stops early if a custom bot or a custom game fails.
        """
        state = self.game.new(chance=self._chance(number))
        bots = self.make_bots(number)
        with suppress(BotFault, RulesFault):
            while not state.is_over:
                seat = state.to_act()[0]
                _move_and_speak(state, seat, ask_bot(state, bots[seat], seat))
        return state

    def new_position(self, number: int) -> Position:
        """The game's position before `begin` is called."""
        return self.game.ruleset.position(self._chance(number))

    def game_seed(self, number: int) -> int:
        return self.seed * _SEEDS_PER_JOB + number

    def seating(self, number: int) -> list[str]:
        return [self.bots[(seat - number) % len(self.bots)] for seat in range(self.game.players)]

    def make_bots(self, number: int) -> list[Bot]:
        seed = self.game_seed(number)
        return [
            self._makers[name](seeded(seed, f"bot {seat}"))
            for seat, name in enumerate(self.seating(number))
        ]

    def to_json(self) -> JsonObject:
        return {"setup": self.game.setup(), "bots": self.bots, "seed": self.seed}

    def _chance(self, number: int) -> Chance:
        return seeded_chance(self.game_seed(number), self.game.definition.streams)

    @cached_property
    def _makers(self) -> dict[str, BotMaker]:
        lessons = self.taught().lessons
        return {name: any_bot(self.game, name, lessons) for name in self.bots}

    @cached_property
    def _as_text(self) -> str:
        return json.dumps([self.to_json(), self.lessons and self.lessons.to_json()])

    def __reduce__(self) -> tuple[object, ...]:
        return _job_from_text, (self._as_text,)


def study_for(definition: GameDefinition) -> Study:
    return definition.study or Study()


def job_from_json(stored: JsonObject) -> Job:
    return Job(game_from_setup(stored["setup"]), stored["bots"], stored["seed"])


@lru_cache(_JOBS_CACHED)
def _job_from_text(text: str) -> Job:
    """A worker is sent the job with every batch, and prepares it once."""
    stored, lessons = json.loads(text)
    return replace(job_from_json(stored), lessons=lessons and Lessons(lessons))


def _move_and_speak(state: State, seat: int, action: Action) -> None:
    _say(state, seat, bots_remark(state, seat))
    _say(state, seat, bots_remark(state, seat, state.apply(seat, action)))


def _say(state: State, seat: int, remark: tuple[str, str] | None) -> None:
    if remark is not None:
        state.apply(seat, *remark)
