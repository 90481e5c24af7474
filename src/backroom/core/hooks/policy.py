"""What a game may tell the bots about playing it well. `search` plays any game without it."""

from dataclasses import dataclass
from typing import Any, Final, Generic

from mypy_extensions import mypyc_attr

from backroom.core.bot import Bot, Knows, SeatHandle
from backroom.core.generator import Generator
from backroom.core.hooks.win_model import WinModel
from backroom.core.position import World

NO_HORIZON: Final = 0
OUT_OF_PLACE: Final = -1000.0
"""The score of a move that the rules allow but people would object to. No bot slips into one."""


@dataclass(frozen=True)
class SearchSettings:
    """How `search` is set for one game.

    `iterations` is its default budget. A playout stops after `horizon` stages. A point of a rule
    of thumb's score is taken to be worth `point` of a win, with as much trust as in `trust`
    playouts. A move that scores `margin` below the best is not tried. `exploration` is about as
    large as the spread of a playout's result.
    """

    iterations: int = 200
    horizon: int = NO_HORIZON
    point: float = 0.0
    trust: float = 0.0
    margin: float = 1.0
    exploration: float = 0.5


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy(Generic[World, Knows]):
    """This one knows nothing: all moves look alike, and playouts are random and go to the end."""

    def __init__(
        self, settings: SearchSettings | None = None, win_model: WinModel | None = None
    ) -> None:
        self.settings = SearchSettings() if settings is None else settings
        self.win_model = win_model

    # Rules of thumb, which see only what a seat knows

    def score_moves(self, seat: SeatHandle[Knows], moves: list[int]) -> list[float]:
        return [0.0] * len(moves)

    def whim(self, seat: SeatHandle[Knows]) -> float:
        """The most noise that is added to a score, to break ties and to be hard to read."""
        return 1.0

    def favourite(self, seat: SeatHandle[Knows], moves: list[int], generator: Generator) -> int:
        """The move with the best score, give or take a whim."""
        if len(moves) == 1:
            return moves[0]
        whim = self.whim(seat)
        scores = self.score_moves(seat, moves)
        best = 0
        for place in range(len(moves)):
            scores[place] += whim * generator.fraction()
            if scores[place] > scores[best]:
                best = place
        return moves[best]

    def quick_move(self, seat: SeatHandle[Knows], generator: Generator) -> int:
        """The move in a playout. A game whose scores are slow may answer more cheaply."""
        return self.favourite(seat, seat.moves(), generator)

    # Judging a sampled world where a playout stops

    def stage(self, world: World) -> int:
        """A count, such as of turns, that rises where `features` describe a position well."""
        return 0

    def share_remaining(self, world: World) -> float:
        """Roughly how much of the game is still to come, from 1 down to 0."""
        return 1.0

    def features(self, world: World, seat: int) -> list[float]:
        """A number for each feature of `win_model`."""
        return []


class HeuristicBot(Bot):
    """Takes the move that a policy likes best, and never looks ahead."""

    def __init__(self, generator: Generator, policy: Policy[Any]) -> None:
        super().__init__(generator)
        self._policy = policy

    def choose(self, seat: SeatHandle) -> int:
        return self._policy.favourite(seat, seat.moves(), self.generator)
