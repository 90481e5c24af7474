"""Each seat's chance of winning, estimated from a few features of a position.

A seat's strength is a weighted sum of its features, and chances are the softmax of the strengths.
The weights change as the game runs out, and are fitted to games among bots.
"""

import json
from math import sqrt
from pathlib import Path
from typing import Final

WEIGHTS_PER_FEATURE: Final = 3
_NEARLY_OVER: Final = 0.05
_SQUARINGS: Final = 10
_HOPELESS: Final = -30.0


class Advantage:
    """One way of being better off, in words that follow "it tends to leave"."""

    def __init__(self, features: list[str], for_you: str, against_rivals: str) -> None:
        self.features = features
        self.for_you = for_you
        self.against_rivals = against_rivals


class WinModel:
    """`typical_error` is how far its chances lie from those found by playing to the end."""

    def __init__(self, advantages: list[Advantage], file: Path) -> None:
        self.advantages = advantages
        self.file = file
        self.features = [name for advantage in advantages for name in advantage.features]
        fitted = json.loads(file.read_text(encoding="utf-8"))
        self.typical_error = float(fitted["typical_error"])
        self.weights: dict[str, list[float]] = fitted["weights"]
        self._rows: list[list[float]] = []
        self.use(self.weights)

    def use(self, weights: dict[str, list[float]]) -> None:
        """Follow these weights from now on, as they change. Any that they lack are added as 0."""
        self.weights = weights
        self._rows = [weights.setdefault(it, [0.0] * WEIGHTS_PER_FEATURE) for it in self.features]

    def weights_when(self, share_remaining: float) -> list[float]:
        late, middle, early = time_factors(share_remaining)
        return [each[0] * late + each[1] * middle + each[2] * early for each in self._rows]


def time_factors(share_remaining: float) -> tuple[float, float, float]:
    """As in a random walk, a lead counts in proportion to one over the root of what is left."""
    sharpness = 1.0 / sqrt(share_remaining + _NEARLY_OVER)
    return sharpness, sharpness * share_remaining, sharpness * share_remaining * share_remaining


def strength(weights: list[float], features: list[float]) -> float:
    total = 0.0
    for place in range(len(weights)):
        total += weights[place] * features[place]
    return total


def chances_from(strengths: list[float]) -> list[float]:
    strongest = max(strengths)
    odds = [exponential(each - strongest) for each in strengths]
    total = 0.0
    for each in odds:
        total += each
    return [each / total for each in odds]


def exponential(power: float) -> float:
    """For powers up to 0. `math.exp` may differ in its last digit from machine to machine."""
    result = 1.0 + max(power, _HOPELESS) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        result *= result
    return result
