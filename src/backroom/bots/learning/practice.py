"""Learns from games against itself.

Now and then a game is forked at a decision. A few of the moves are each played on with the same
dice, and the learned scores move towards the differences that are found. One of those moves is
picked at random, so a card that the rules of thumb despise is tried too.
"""

from math import sqrt
from typing import Final

from backroom.bots.learning.learned_policy import FIRST_FACT, SCORE, SHORTFALL, LearnedPolicy
from backroom.bots.learning.lessons import Lessons
from backroom.bots.learning.steps import Steps
from backroom.bots.learning.win_fitting import Stage, WinFitter
from backroom.bots.playouts import Opening, Playouts, shares_of
from backroom.core.bot import SeatHandle
from backroom.core.chance import Chance, seeded_chance
from backroom.core.data import NOBODY
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.hooks.appraisal import Appraisal
from backroom.core.hooks.policy import OUT_OF_PLACE, Policy
from backroom.core.hooks.win_model import chances_from
from backroom.core.position import Position

_FAVOURITES_TRIED: Final = 3
_LEAST_WEIGHT: Final = 0.05
"""How much a move counts in the fit, however unlikely it is to be chosen."""
_FORKED_PER_MOVE_PLAYED: Final = 2.0
_SHARE_FORKED_WHEN_DUE: Final = 0.25
_SHARE_OF_WILD_MOVES: Final = 0.1
"""Of the forked decisions. So it meets positions, and holds cards, that it would avoid."""
_SHARE_READ_FOR_TELLS: Final = 0.25
_RATE_FOR_TELLS: Final = 0.1
_NOISE: Final = 0.05
_LONGEST_GAME: Final = 5000
"""A game with no turn limit may never end."""


class Practice:
    """It changes `lessons` as it goes. The same game and seed give the same lessons."""

    def __init__(self, game: Game, base: Policy, lessons: Lessons, seed: int) -> None:
        self.moves_made = 0
        self._moves_in_forks = 0
        self._game = game
        self._lessons = lessons
        self._policy = policy = LearnedPolicy(base, lessons, False)
        self._playouts = Playouts(policy, game.players, None)
        self._generator = seeded(seed, "practice")
        self._fitter = None if policy.win_model is None else WinFitter(policy, policy.win_model)
        self._kind_steps = Steps(0.0, _NOISE)
        self._card_steps = Steps(0.0, _NOISE)
        self._tell_steps = Steps(_RATE_FOR_TELLS, 1.0)

    def play_a_game(self, rate: float, card_rate: float, win_rate: float) -> None:
        """The rates are the largest first steps for a kind of move and for a card, and the share of
        the win model's error that each stage corrects."""
        self._kind_steps.rate, self._card_steps.rate = rate, card_rate
        game, policy, model = self._game, self._policy, self._policy.win_model
        seed = -1 - self._generator.next_word()  # below those of any simulation's usual seed
        world = game.ruleset.position(seeded_chance(seed, game.definition.streams))
        world.begin()
        seats = [SeatHandle(world, seat, game.players) for seat in range(game.players)]
        cast = policy.cast(self._generator.below(game.players), game.players, self._generator)
        stages: list[Stage] = []
        stage = policy.stage(world)
        self.moves_made += 1
        for _ in range(_LONGEST_GAME):
            seat = world.next_seat()
            if seat == NOBODY:
                break
            if model is not None and policy.stage(world) != stage:
                stage = policy.stage(world)
                stages.append(Stage(policy, model, world, game.players))
            move = world.courteous_move(seat)
            if move is None and cast[seat] is not policy:
                move = cast[seat].quick_move(seats[seat], self._generator)
            world.play(seat, self._choose(world, seats[seat]) if move is None else move)
            self.moves_made += 1
        self._lessons.games += 1
        outcome = world.outcome()
        if self._fitter is not None and outcome is not None:
            self._fitter.learn(stages, shares_of(outcome, game.players), win_rate)

    def _choose(self, world: Position, seat: SeatHandle) -> int:
        policy, generator = self._policy, self._generator
        played = self.moves_made - self._moves_in_forks
        is_due = self._moves_in_forks <= _FORKED_PER_MOVE_PLAYED * played
        moves = seat.moves()
        if len(moves) == 1 or not is_due or generator.fraction() > _SHARE_FORKED_WHEN_DUE:
            return policy.favourite(seat, moves, generator)
        if policy.is_guessing_game(seat) or generator.fraction() < _SHARE_READ_FOR_TELLS:
            self._learn_tells(world, seat)
        appraisal = policy.base.appraise(seat, moves, False)
        worths = policy.worth_of(appraisal)
        tried = self._to_try(appraisal, worths)
        if len(tried) > 1:
            self._learn_moves(appraisal, worths, tried, self._results(world, seat, moves, tried))
        if generator.fraction() < _SHARE_OF_WILD_MOVES:
            return moves[tried[-1]]
        return policy.favourite(seat, moves, generator)

    def _to_try(self, appraisal: Appraisal, worths: list[float]) -> list[int]:
        """Places among the moves. Of those that it cannot tell apart, it tries only one."""
        order = sorted(
            [(-worth, self._generator.next_word(), at) for at, worth in enumerate(worths)]
        )
        distinct: list[int] = []
        for _, _, place in order:
            is_alike = any(_is_alike(appraisal, place, other) for other in distinct)
            if worths[place] > OUT_OF_PLACE and not is_alike:
                distinct.append(place)
        others = distinct[_FAVOURITES_TRIED:]
        return distinct[:_FAVOURITES_TRIED] + ([self._generator.take(others)] if others else [])

    def _results(
        self, world: Position, seat: SeatHandle, moves: list[int], tried: list[int]
    ) -> list[float]:
        seed = self._generator.next_word()
        results: list[float] = []
        for place in tried:
            ending = self._playouts.run(world, Opening(seat.seat, moves[place]), seed)
            results.append(ending.chances[seat.seat])
            self.moves_made += ending.moves_made
            self._moves_in_forks += ending.moves_made
        return results

    def _learn_moves(
        self, appraisal: Appraisal, worths: list[float], tried: list[int], results: list[float]
    ) -> None:
        """One step of least squares, in which the likelier moves count for more."""
        weights = [it + _LEAST_WEIGHT for it in self._policy.mix_of([worths[at] for at in tried])]
        errors = [results[at] - worths[place] for at, place in enumerate(tried)]
        total = shared = 0.0
        for at, weight in enumerate(weights):
            total += weight
            shared += weight * errors[at]
        for at, place in enumerate(tried):
            self._push(appraisal, place, weights[at] * (errors[at] - shared / total))

    def _push(self, appraisal: Appraisal, place: int, slope: float) -> None:
        policy, lessons, question = self._policy, self._lessons, appraisal.question
        kind, score = appraisal.kinds[place], appraisal.scores[place]
        row = lessons.kinds.setdefault(question, {}).setdefault(kind, [])
        places = [SHORTFALL, SCORE] + [FIRST_FACT + fact for fact in appraisal.facts]
        slopes = [
            slope * policy.shortfall(score, max(appraisal.scores)),
            slope * policy.scaled(score),
        ]
        slopes += [slope] * len(appraisal.facts)
        self._kind_steps.push_row(row, places, slopes, f"{question}/{kind}")
        card = "" if appraisal.cards is None else appraisal.cards[place]
        if card:
            cards = lessons.cards.setdefault(question, {})
            self._card_steps.push(cards, card, slope, f"{question}/{card}")

    def _learn_tells(self, world: Position, seat: SeatHandle) -> None:
        """One step of a logistic fit, which tells the true world from a reshuffled one."""
        policy = self._policy
        true = policy.tells_in(world, seat.seat, seat.players)
        false = policy.tells_in(
            seat.sample_world(self._generator, Chance()), seat.seat, seat.players
        )
        _, doubt = chances_from([policy.plausibility(true), policy.plausibility(false)])
        excess: dict[str, int] = {}
        for tell in true:
            excess[tell] = excess.get(tell, 0) + 1
        for tell in false:
            excess[tell] = excess.get(tell, 0) - 1
        for tell, count in excess.items():
            if count:
                slope = doubt * count / sqrt(float(len(excess)))
                self._tell_steps.push(self._lessons.tells, tell, slope, tell)


def _is_alike(appraisal: Appraisal, one: int, other: int) -> bool:
    cards = appraisal.cards
    return (
        appraisal.kinds[one] == appraisal.kinds[other]
        and appraisal.scores[one] == appraisal.scores[other]
        and (cards is None or cards[one] == cards[other])
    )
