"""A simulation's job. A game depends only on the job and its number, on any worker."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from backroom.bots import BotMaker
from backroom.bots.own_bots import BotFault, any_bot, is_own_bot
from backroom.bots.self_play import play_out
from backroom.core.bot import Bot
from backroom.core.chance import Chance, seeded_chance
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition
from backroom.core.errors import RulesFault, SetupError
from backroom.core.game import Game, game_from_setup
from backroom.core.generator import seeded
from backroom.core.hooks.study import Study
from backroom.core.options import Options
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.state import State, ask_bot, bare_position, bots_remark
from backroom.runtime.files import keep_record

FAULT = "Abandoned: "
"""How the outcome's reason begins if a custom bot failed. The game counts as unfinished."""
_SEEDS_PER_JOB = 10**12
_JOBS_CACHED = 16


class GameResult(NamedTuple):
    number: int
    bots: list[str]
    outcome: Outcome
    decisions: int
    moves_hash: int
    measures: dict[str, int]
    record_so_far: Callable[[], str] | None = None
    """Set only if a custom bot failed: it gives the record up to the failure."""


@dataclass(frozen=True)
class Job:
    """`bots` has one name for all seats, or one for each. They rotate one seat each game."""

    game: Game
    bots: list[str]
    seed: int

    def __post_init__(self) -> None:
        if len(self._makers) == 0 or len(self.bots) not in (1, self.game.players):
            raise SetupError(
                f"Name one bot, or one for each of the {self.game.players} players, "
                f"not {len(self.bots)}."
            )

    def play(self, number: int) -> GameResult:
        position = self.new_position(number)
        position.begin()
        bots, seating = self.make_bots(number), self.seating(number)
        moves: list[int] = []
        may_fail = any(map(is_own_bot, self.bots))
        keep_move = (lambda _seat, move: moves.append(move)) if may_fail else None
        try:
            decisions, moves_hash = play_out(position, bots, keep_move)
        except RulesFault as fault:
            record = keep_record(json.dumps(self.play_recorded(number).record()))
            raise RulesFault(f"{fault} The game before that is in {record}") from None
        except BotFault as fault:
            abandoned = Outcome([], [0] * self.game.players, f"{FAULT}{fault}", finished=False)
            so_far = partial(self.record_of, number, moves)
            return GameResult(
                number, seating, abandoned, len(moves), 0, position.measures(), so_far
            )
        outcome = position.outcome()
        assert outcome is not None
        return GameResult(number, seating, outcome, decisions, moves_hash, position.measures())

    @property
    def study(self) -> Study:
        return study_for(self.game.definition)

    def with_options(self, changes: Options) -> "Job":
        game, options = self.game, self.game.options | changes
        changed = Game(game.definition, game.players, options, game.content, game.rules_version)
        return Job(changed, self.bots, self.seed)

    def repeats(self, kept: GameResult) -> bool:
        """Whether a game that was kept, perhaps by an older release, still goes as it did.

        A result lacks the words that the bots wrote, and under older rules they wrote others.
        """
        definition = self.game.definition
        if definition.written_words and self.game.rules_version < definition.rules_version:
            return False
        again = self.play(kept.number)
        measures = {name: again.measures.get(name, 0) for name in kept.measures}
        return again._replace(measures=measures, record_so_far=None) == kept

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
                _say(state, seat, bots_remark(state, seat))
                entry = state.apply(seat, ask_bot(state, bots[seat], seat))
                _say(state, seat, bots_remark(state, seat, entry))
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
        return {name: any_bot(self.game, name) for name in self.bots}

    @cached_property
    def _as_text(self) -> str:
        return json.dumps(self.to_json())

    def __reduce__(self) -> tuple[object, ...]:
        return _job_from_text, (self._as_text,)


def study_for(definition: GameDefinition) -> Study:
    return definition.study or Study()


def job_from_json(stored: JsonObject) -> Job:
    return Job(game_from_setup(stored["setup"]), stored["bots"], stored["seed"])


@lru_cache(_JOBS_CACHED)
def _job_from_text(text: str) -> Job:
    """A worker is sent the job with every batch, and prepares it once."""
    return job_from_json(json.loads(text))


def _say(state: State, seat: int, remark: tuple[str, str] | None) -> None:
    if remark is not None:
        state.apply(seat, *remark)
