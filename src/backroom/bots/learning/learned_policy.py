"""A game's rules of thumb and win model, as they stand after its lessons."""

from typing import Final

from backroom.bots.learning.game_graph import knowledge_of
from backroom.bots.learning.lessons import Lessons
from backroom.core.bot import SeatHandle
from backroom.core.generator import Generator
from backroom.core.hooks.appraisal import Appraisal
from backroom.core.hooks.policy import OUT_OF_PLACE, TWO_PLAYERS, Policy, SearchSettings, best_of
from backroom.core.hooks.win_model import WinModel, chances_from, exponential, strength
from backroom.core.position import Position

# What the weights of a kind of move multiply.
SHORTFALL: Final = 0
"""How far the rules of thumb put it below their favourite, from -1 to 0."""
SCORE: Final = 1
FIRST_FACT: Final = 2

_LARGEST_SCORE: Final = 3.0
"""As a multiple of the margin. Rules of thumb use vast scores to mean always and never."""
_WHIM: Final = 1e-4


class LearnedPolicy(Policy):
    """Its scores are differences in the chance of winning. If `is_tactful`, it keeps to manners."""

    def __init__(self, base: Policy, lessons: Lessons, is_tactful: bool) -> None:
        usual, learning = base.settings, base.learning
        settings = SearchSettings(
            iterations=usual.iterations,
            horizon=learning.horizon,
            point=1.0,
            trust=learning.trust,
            margin=learning.margin,
            exploration=usual.exploration,
        )
        super().__init__(settings, _taught(base.win_model, lessons), learning)
        self.points_in_a_win = lessons.points_in_a_win
        self.lessons = lessons
        self.base = base
        self._is_tactful = is_tactful
        self._margin = base.settings.margin
        self._trust = base.settings.point * base.settings.margin
        self._temperature = learning.temperature

    def score_moves(self, seat: SeatHandle, moves: list[int]) -> list[float]:
        return self._scores(seat, moves, False)

    def quick_scores(self, seat: SeatHandle, moves: list[int]) -> list[float]:
        return self._scores(seat, moves, True)

    def whim(self, seat: SeatHandle) -> float:
        return _WHIM

    def favourite(self, seat: SeatHandle, moves: list[int], generator: Generator) -> int:
        if len(moves) == 1:
            return moves[0]
        mix = self.known_mix(seat, moves)
        if mix is not None:
            return moves[drawn(mix, generator)]
        scores = self.quick_scores(seat, moves)
        if self.is_guessing_game(seat):
            return moves[drawn(self.mix_of(scores), generator)]
        return moves[best_of(scores, _WHIM, generator)]

    def obvious_move(self, seat: SeatHandle) -> int | None:
        return self.base.obvious_move(seat)

    def cast(self, seat: int, players: int, generator: Generator) -> list[Policy]:
        share = self.learning.share_of_strangers if players > TWO_PLAYERS else 0.0
        return [
            self.base if share and other != seat and generator.fraction() < share else self
            for other in range(players)
        ]

    def is_guessing_game(self, seat: SeatHandle) -> bool:
        """In a game of secrets that has no rules of thumb, any move may be a bluff."""
        may_bluff = self.win_model is None and bool(self.lessons.tells)
        return may_bluff or self.base.is_guessing_game(seat)

    def known_mix(self, seat: SeatHandle, moves: list[int]) -> list[float] | None:
        """The chance of each move, if the game was small enough to solve."""
        return self.lessons.mixes.get(knowledge_of(seat, moves)) if self.lessons.mixes else None

    def mix_of(self, scores: list[float]) -> list[float]:
        return chances_from([score / self._temperature for score in scores])

    def _scores(self, seat: SeatHandle, moves: list[int], is_quick: bool) -> list[float]:
        mix = self.known_mix(seat, moves)
        if mix is not None:
            return [self.settings.margin * chance for chance in mix]
        if not self._is_tactful:
            return self.worth_of(self.base.appraise(seat, moves, is_quick))
        allowed = self.base.tactful(seat, moves)
        scores = self.worth_of(self.base.appraise(seat, allowed, is_quick))
        return [scores[allowed.index(it)] if it in allowed else OUT_OF_PLACE for it in moves]

    def worth_of(self, appraisal: Appraisal) -> list[float]:
        rows = self.lessons.kinds.get(appraisal.question)
        cards = self.lessons.cards.get(appraisal.question)
        best = max(appraisal.scores)
        worths: list[float] = []
        for place, score in enumerate(appraisal.scores):
            if score <= OUT_OF_PLACE and score < best:
                worths.append(OUT_OF_PLACE)
                continue
            shortfall = self.shortfall(score, best)
            worth = self._trust * shortfall
            row = None if rows is None else rows.get(appraisal.kinds[place])
            if row is not None:
                worth += row[SHORTFALL] * shortfall + row[SCORE] * self.scaled(score)
                for fact in appraisal.facts:
                    if FIRST_FACT + fact < len(row):
                        worth += row[FIRST_FACT + fact]
            if cards is not None and appraisal.cards is not None:
                worth += cards.get(appraisal.cards[place], 0.0)
            worths.append(worth)
        return worths

    def shortfall(self, score: float, best: float) -> float:
        return max(-1.0, (score - best) / self._margin)

    def scaled(self, score: float) -> float:
        return min(max(score / self._margin, -_LARGEST_SCORE), _LARGEST_SCORE)

    # Worlds

    def tells_in(self, world: Position, seat: int, players: int) -> list[str]:
        found: list[str] = []
        for rival in range(players):
            if rival != seat:
                found += self.base.tells(world, seat, rival)
        return found

    def plausibility(self, tells: list[str]) -> float:
        """As a logarithm."""
        total = 0.0
        for tell in tells:
            total += self.lessons.tells.get(tell, 0.0)
        return total

    def stage(self, world: Position) -> int:
        return self.base.stage(world)

    def share_remaining(self, world: Position) -> float:
        return self.base.share_remaining(world)

    def features(self, world: Position, seat: int) -> list[float]:
        return self.base.features(world, seat)

    def strengths(self, world: Position, seats: list[int]) -> list[float]:
        if self.win_model is None:
            return [0.0] * len(seats)
        weights = self.win_model.weights_when(self.share_remaining(world))
        return [
            self.strength_of(weights, self.features(world, seat), self.base.cards_held(world, seat))
            for seat in seats
        ]

    def strength_of(self, weights: list[float], features: list[float], held: list[str]) -> float:
        total = strength(weights, features)
        for card in held:
            total += self.lessons.held.get(card, 0.0)
        return total


def _taught(usual: WinModel | None, lessons: Lessons) -> WinModel | None:
    if usual is None:
        return None
    model = WinModel(usual.advantages, usual.file)
    model.use(lessons.win_weights)
    return model


def drawn(chances: list[float], generator: Generator) -> int:
    """A place in the list, each with its chance."""
    left = generator.fraction()
    for place, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return place
    return chances.index(max(chances))


def is_accepted(gain: float, generator: Generator) -> bool:
    """`gain` is the logarithm of a ratio, and that ratio is the chance of True."""
    return gain >= 0 or generator.fraction() < exponential(gain)
