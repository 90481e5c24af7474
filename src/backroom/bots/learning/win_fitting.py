"""Moves the win model towards how games turned out, one game at a time: TD(λ) on a softmax."""

from typing import Final

from backroom.bots.learning.learned_policy import LearnedPolicy
from backroom.bots.learning.steps import Steps
from backroom.core.hooks.win_model import WEIGHTS_PER_FEATURE, WinModel, chances_from, time_factors
from backroom.core.position import Position

_TRUST_IN_WHAT_FOLLOWED: Final = 0.7
"""The λ of TD(λ). The rest of a stage's target is the next stage's own estimate."""
_WARM_UP: Final = 200
"""Stages that only measure how much each feature varies."""
_MEMORY: Final = 20_000
_LEAST_SPREAD: Final = 1e-4
_LONGEST_STEP: Final = 0.3
_RATE_FOR_CARDS: Final = 0.02
_NOISE_FOR_CARDS: Final = 1.0
_FORGETTING_OF_CARDS: Final = 0.02


class Stage:
    """The start of a turn or a scene, as the win model saw it."""

    def __init__(self, policy: LearnedPolicy, model: WinModel, world: Position, seats: int) -> None:
        remaining = policy.share_remaining(world)
        self.factors = list(time_factors(remaining))
        self.features = [policy.features(world, seat) for seat in range(seats)]
        self.held = [policy.base.cards_held(world, seat) for seat in range(seats)]
        weights = model.weights_when(remaining)
        self.chances = chances_from(
            [policy.strength_of(weights, self.features[it], self.held[it]) for it in range(seats)]
        )


class WinFitter:
    """Each weight's step is scaled by how much its feature varies, so units do not matter."""

    def __init__(self, policy: LearnedPolicy, model: WinModel) -> None:
        self._held = policy.lessons.held
        self._rows = [model.weights[name] for name in model.features]
        self._spreads = [0.0] * (len(self._rows) * WEIGHTS_PER_FEATURE)
        self._stages_seen = 0
        self._card_steps = Steps(_RATE_FOR_CARDS, _NOISE_FOR_CARDS)

    def learn(self, stages: list[Stage], shares: list[float], rate: float) -> None:
        """`shares` are those of the win, at the end."""
        target = shares
        for stage in reversed(stages):
            self._step(stage, target, rate)
            target = [
                chance + _TRUST_IN_WHAT_FOLLOWED * (target[seat] - chance)
                for seat, chance in enumerate(stage.chances)
            ]

    def _step(self, stage: Stage, target: list[float], rate: float) -> None:
        total = 0.0  # under 1 if nobody won
        for share in target:
            total += share
        surprises = [target[seat] - total * chance for seat, chance in enumerate(stage.chances)]
        self._stages_seen += 1
        newness = 1.0 / min(self._stages_seen, _MEMORY)
        steps: list[float] = []
        length = 0.0
        for feature in range(len(self._rows)):
            slope, variance = _slope_and_variance(stage, surprises, feature)
            for factor in stage.factors:
                curvature = variance * factor * factor
                spread = self._spreads[len(steps)]
                spread += newness * (curvature - spread)
                self._spreads[len(steps)] = spread
                length += rate * curvature / (spread + _LEAST_SPREAD)
                steps.append(rate * slope * factor / (spread + _LEAST_SPREAD))
        if self._stages_seen < _WARM_UP:
            return
        share = _LONGEST_STEP / max(length, _LONGEST_STEP)
        for place, step in enumerate(steps):
            self._rows[place // WEIGHTS_PER_FEATURE][place % WEIGHTS_PER_FEATURE] += share * step
        for seat, cards in enumerate(stage.held):
            for card in cards:
                slope = surprises[seat] - _FORGETTING_OF_CARDS * self._held.get(card, 0.0)
                self._card_steps.push(self._held, card, slope, card)


def _slope_and_variance(stage: Stage, surprises: list[float], feature: int) -> tuple[float, float]:
    slope = mean = square = 0.0
    for seat, chance in enumerate(stage.chances):
        value = stage.features[seat][feature]
        slope += surprises[seat] * value
        mean += chance * value
        square += chance * value * value
    return slope, max(0.0, square - mean * mean)
