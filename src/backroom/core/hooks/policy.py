"""What a game may tell the bots about playing it well. They play any game without it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Generic

from mypy_extensions import mypyc_attr

from backroom.core.bot import Bot, Knows, SeatHandle
from backroom.core.data import NOBODY
from backroom.core.generator import Generator
from backroom.core.hooks.appraisal import Appraisal, facts_in_view, tells_in_views
from backroom.core.hooks.win_model import WinModel, strength
from backroom.core.position import World

NO_HORIZON: Final = 0
TWO_PLAYERS: Final = 2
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


@dataclass(frozen=True)
class LearningSettings:
    """How `best` is set for one game.

    It learns a version in `moves` moves against itself, beginning from the lessons in `schooling`
    if the game comes with any. Its scores are then chances of winning. Where it mixes its moves,
    one that is worse by `temperature` is made about a third as often.

    It makes at most `iterations` playouts for a move, unless two players have a budget of their
    own, and each lasts `horizon` stages. It trusts a score as much as `trust` playouts, and does
    not try a move that scores `margin` below the best. To check a finding for the lab, it has
    `iterations_to_check`.

    With three players or more, bots that meet only each other may settle on a convention that no
    stranger shares. So `share_of_strangers` of its rivals, in practice and in playouts, go by the
    rules of thumb.
    """

    moves: int = 150_000
    schooling: Path | None = None
    temperature: float = 0.03
    iterations: int = 400
    iterations_with_two_players: int | None = None
    iterations_to_check: int = 40
    horizon: int = NO_HORIZON
    trust: float = 20.0
    margin: float = 0.5
    share_of_strangers: float = 0.0

    def iterations_for(self, players: int) -> int:
        with_two = self.iterations_with_two_players
        return with_two if with_two is not None and players == TWO_PLAYERS else self.iterations


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy(Generic[World, Knows]):
    """This one knows nothing: all moves look alike, and playouts are random and go to the end."""

    def __init__(
        self,
        settings: SearchSettings | None = None,
        win_model: WinModel | None = None,
        learning: LearningSettings | None = None,
    ) -> None:
        self.settings = SearchSettings() if settings is None else settings
        self.win_model = win_model
        self.learning = LearningSettings() if learning is None else learning
        self.points_in_a_win = 0.0
        """If the game is played for score: how large a difference counts as much as a win."""

    # Rules of thumb, which see only what a seat knows

    def score_moves(self, seat: SeatHandle[Knows], moves: list[int]) -> list[float]:
        return [0.0] * len(moves)

    def quick_scores(self, seat: SeatHandle[Knows], moves: list[int]) -> list[float]:
        """A game whose scores are slow may give `OUT_OF_PLACE` to moves that cannot be best."""
        return self.score_moves(seat, moves)

    def whim(self, seat: SeatHandle[Knows]) -> float:
        """The most noise that is added to a score, to break ties and to be hard to read."""
        return 1.0

    def favourite(self, seat: SeatHandle[Knows], moves: list[int], generator: Generator) -> int:
        """The move with the best score, give or take a whim."""
        if len(moves) == 1:
            return moves[0]
        return moves[best_of(self.quick_scores(seat, moves), self.whim(seat), generator)]

    def obvious_move(self, seat: SeatHandle[Knows]) -> int | None:
        """A move that a playout may make without weighing the others."""
        return None

    def quick_move(self, seat: SeatHandle[Knows], generator: Generator) -> int:
        """The move in a playout."""
        obvious = self.obvious_move(seat)
        return self.favourite(seat, seat.moves(), generator) if obvious is None else obvious

    def cast(self, seat: int, players: int, generator: Generator) -> list["Policy[Any]"]:
        """The policy that each seat goes by, in a playout that this seat imagines."""
        return [self] * players

    # What `best` learns from

    def appraise(self, seat: SeatHandle[Knows], moves: list[int], is_quick: bool) -> Appraisal:
        """For winning alone, with no regard to manners. See `quick_scores` for `is_quick`."""
        kinds = [seat.describe(move).id for move in moves]
        facts = facts_in_view(seat.information(), seat.seat)
        return Appraisal("", facts, self.score_moves(seat, moves), kinds)

    def is_guessing_game(self, seat: SeatHandle[Knows]) -> bool:
        """Whether a rival would gain by knowing how the seat makes this choice."""
        return any(seat.describe(move).secret for move in seat.moves())

    def tactful(self, seat: SeatHandle[Knows], moves: list[int]) -> list[int]:
        """Those that would not annoy people at a table: at least one."""
        return moves

    def tells(self, world: World, seat: int, rival: int) -> list[str]:
        """Statements that join a rival's secrets in a sampled world to what the seat has seen.

        `best` learns which of them are likelier in a true world than in a reshuffled one.
        """
        own, rivals, public = [world.information(each) for each in (seat, rival, NOBODY)]
        return tells_in_views(own, rivals, public)

    def cards_held(self, world: World, seat: int) -> list[str]:
        """By name. `best` learns what holding each adds to the seat's `features`."""
        return []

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

    def strengths(self, world: World, seats: list[int]) -> list[float]:
        """Their softmax is the seats' chances of winning."""
        if self.win_model is None:
            return [0.0] * len(seats)
        weights = self.win_model.weights_when(self.share_remaining(world))
        return [strength(weights, self.features(world, seat)) for seat in seats]


def best_of(scores: list[float], whim: float, generator: Generator) -> int:
    """The place of the highest, when each has up to `whim` added at random."""
    best = 0
    most = 0.0
    for place, score in enumerate(scores):
        liking = score + whim * generator.fraction()
        if place == 0 or liking > most:
            best = place
            most = liking
    return best


class HeuristicBot(Bot):
    """Takes the move that a policy likes best, and never looks ahead."""

    def __init__(self, generator: Generator, policy: Policy[Any]) -> None:
        super().__init__(generator)
        self._policy = policy

    def choose(self, seat: SeatHandle) -> int:
        return self._policy.favourite(seat, seat.moves(), self.generator)
