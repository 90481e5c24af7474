"""A simulation's job. Each game follows from the job and its number alone, whoever plays it."""

from dataclasses import dataclass

from backroom.bots import find_bot
from backroom.core.bot import Bot
from backroom.core.chance import seeded_chance
from backroom.core.errors import SetupError
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.outcome import Outcome
from backroom.core.state import State
from backroom.lab.playout import play_out

_SEEDS_PER_JOB = 10**12


@dataclass(frozen=True)
class GameResult:
    bots: list[str]
    outcome: Outcome
    decisions: int
    moves_hash: int
    measures: dict[str, int]


@dataclass(frozen=True)
class Job:
    """`bots` has one name for all seats, or one for each. They move round a seat every game."""

    game: Game
    bots: list[str]
    seed: int

    def __post_init__(self) -> None:
        for name in self.bots:
            find_bot(self.game.definition, name)
        if len(self.bots) not in (1, self.game.players):
            raise SetupError(
                f"Name one bot, or one for each of the {self.game.players} players, "
                f"not {len(self.bots)}."
            )

    def play(self, number: int) -> GameResult:
        chance = seeded_chance(self._game_seed(number), self.game.definition.streams)
        position = self.game.ruleset.position(chance)
        position.begin()
        decisions, moves_hash = play_out(position, self._make_bots(number))
        outcome = position.outcome()
        assert outcome is not None
        return GameResult(
            self._seating(number), outcome, decisions, moves_hash, position.measures()
        )

    def play_recorded(self, number: int) -> State:
        """The same game as `play`, slowly and with its history and the bots' remarks."""
        state = self.game.new(
            chance=seeded_chance(self._game_seed(number), self.game.definition.streams)
        )
        bots = self._make_bots(number)
        while not state.is_over:
            seat = state.to_act()[0]
            _say(state, seat, state.remark(seat))
            entry = state.apply(seat, state.ask(bots[seat], seat))
            _say(state, seat, state.remark(seat, entry))
        return state

    def _game_seed(self, number: int) -> int:
        return self.seed * _SEEDS_PER_JOB + number

    def _seating(self, number: int) -> list[str]:
        return [self.bots[(seat - number) % len(self.bots)] for seat in range(self.game.players)]

    def _make_bots(self, number: int) -> list[Bot]:
        seed = self._game_seed(number)
        return [
            find_bot(self.game.definition, name)(seeded(seed, f"bot {seat}"))
            for seat, name in enumerate(self._seating(number))
        ]


def _say(state: State, seat: int, remark: tuple[str, str] | None) -> None:
    if remark is not None:
        state.apply(seat, *remark)
