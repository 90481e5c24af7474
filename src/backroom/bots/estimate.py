"""The mean of some samples, and how far off it may be."""

from math import sqrt
from typing import Final

ERRORS_IN_MARGIN: Final = 2.0
"""A margin of so many standard errors holds the truth about 19 times in 20."""
_MOST_VARIANCE: Final = 0.25


class Estimate:
    """For chances, and for differences between them."""

    def __init__(self) -> None:
        self._count = 0
        self._total = 0.0
        self._squares = 0.0

    def add(self, sample: float) -> None:
        self._count += 1
        self._total += sample
        self._squares += sample * sample

    def mean(self) -> float:
        return self._total / max(1, self._count)

    def variance(self) -> float:
        """That of the mean."""
        if self._count < 2:
            return _MOST_VARIANCE
        spread = max(0.0, self._squares - self._total * self.mean())
        return spread / (self._count - 1) / self._count

    def margin(self) -> float:
        return ERRORS_IN_MARGIN * sqrt(self.variance())
