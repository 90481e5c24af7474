"""The `best` bot: it looks ahead with all that it has learned of this version.

The moves that its lessons favour race in the same worlds with the same dice. One drops out as soon
as it is unlikely to beat the leader by enough to matter, so the time goes to the close decisions.
"""

from math import sqrt
from time import perf_counter
from typing import Final

from backroom.bots.learning.learned_policy import LearnedPolicy, drawn, is_accepted
from backroom.bots.playouts import Opening, Playouts
from backroom.bots.search import NO_DEADLINE
from backroom.bots.tree import Tree
from backroom.core.bot import Bot, SeatHandle
from backroom.core.chance import Chance
from backroom.core.generator import Generator
from backroom.core.position import Position

_WORLDS_IN_A_ROUND: Final = 4
_TOO_SMALL_TO_MATTER: Final = 0.002
_ERRORS_OF_DOUBT: Final = 1.5
_UNSEEN_SPREAD: Final = 0.02
"""A few results that agree may yet hide a rare difference, so one of this size is assumed."""


class _Runner:
    def __init__(self, seat: int, move: int, score: float, trust: float) -> None:
        self.opening = Opening(seat, move)
        self.move = move
        self.score = score
        self.results: list[float] = []
        self._total = trust * score
        self._weight = trust

    def add(self, result: float) -> None:
        self.results.append(result)
        self._total += result
        self._weight += 1.0

    def worth(self) -> float:
        """Comparable only among those with as many results."""
        return self._total / self._weight

    def could_overtake(self, leader: "_Runner") -> bool:
        count = len(self.results)
        total, squares = 0.0, _UNSEEN_SPREAD * _UNSEEN_SPREAD
        for place, result in enumerate(self.results):
            gap = result - leader.results[place]
            total += gap
            squares += gap * gap
        doubt = sqrt(max(0.0, squares - total * total / count) / count / self._weight)
        return self.worth() + _ERRORS_OF_DOUBT * doubt > leader.worth() + _TOO_SMALL_TO_MATTER


def _behind(runner: _Runner) -> float:
    return -runner.worth()


class _Worlds:
    """Those that explain what the rivals have done come up more often, by Metropolis's rule."""

    def __init__(self, seat: SeatHandle, policy: LearnedPolicy, generator: Generator) -> None:
        self._seat = seat
        self._policy = policy
        self._generator = generator
        self._world: Position | None = None
        self._plausibility = 0.0

    def next(self) -> Position:
        seat, policy = self._seat, self._policy
        world = seat.sample_world(self._generator, Chance())
        plausibility = policy.plausibility(policy.tells_in(world, seat.seat, seat.players))
        if self._world is None or is_accepted(plausibility - self._plausibility, self._generator):
            self._world, self._plausibility = world, plausibility
        return self._world


class BestBot(Bot):
    """It makes at most `iterations` playouts for a move. With none, it goes by its lessons."""

    def __init__(
        self,
        generator: Generator,
        policy: LearnedPolicy,
        iterations: int,
        seconds: float = NO_DEADLINE,
    ) -> None:
        super().__init__(generator)
        self._policy = policy
        self._iterations = iterations
        self._seconds = seconds

    def choose(self, seat: SeatHandle) -> int:
        moves, policy = seat.moves(), self._policy
        if len(moves) == 1 or self._iterations == 0 or policy.known_mix(seat, moves) is not None:
            return policy.favourite(seat, moves, self.generator)
        is_guessing = policy.is_guessing_game(seat)
        field = self._race(seat, self._field(seat, moves), not is_guessing)
        if not is_guessing:
            return field[0].move
        # Always to answer the rivals' usual play would be easy to read, so its lessons count half.
        worths = [(runner.score + runner.worth()) / 2 for runner in field]
        return field[drawn(policy.mix_of(worths), self.generator)].move

    def _field(self, seat: SeatHandle, moves: list[int]) -> list[_Runner]:
        """The best first. Moves that score exactly alike are in a random order."""
        settings = self._policy.settings
        scores = self._policy.score_moves(seat, moves)
        least = max(scores) - settings.margin
        order = sorted(
            [(-it, self.generator.next_word(), at) for at, it in enumerate(scores) if it >= least]
        )
        return [_Runner(seat.seat, moves[at], scores[at], settings.trust) for _, _, at in order]

    def _race(self, seat: SeatHandle, field: list[_Runner], may_drop: bool) -> list[_Runner]:
        """Those that are left at the end, the best first."""
        policy, left = self._policy, self._iterations
        deadline = perf_counter() + self._seconds
        tree = Tree() if policy.win_model is None else None  # only long playouts gain by one
        playouts = Playouts(policy, seat.players, tree, resigned=seat.resigned)
        worlds = _Worlds(seat, policy, self.generator)
        if may_drop:
            field = field[: max(2, left // (2 * _WORLDS_IN_A_ROUND))]
        starters = len(field)
        while 1 < len(field) <= left and perf_counter() < deadline:
            world, seed = worlds.next(), self.generator.next_word()
            for runner in field:
                runner.add(playouts.run(world, runner.opening, seed).chances[seat.seat])
            left -= len(field)
            if may_drop and len(field[0].results) % _WORLDS_IN_A_ROUND == 0:
                field = _still_in(field, 2 + starters * left // self._iterations)
        return sorted(field, key=_behind)


def _still_in(field: list[_Runner], room: int) -> list[_Runner]:
    ranked = sorted(field, key=_behind)[:room]
    return ranked[:1] + [runner for runner in ranked[1:] if runner.could_overtake(ranked[0])]
