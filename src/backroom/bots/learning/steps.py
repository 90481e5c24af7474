"""Adagrad's step sizes: a weight moves less, the more it has been pushed before."""

from math import sqrt


class Steps:
    """A weight's first step is up to `rate`. Pushes much smaller than `noise` move it less."""

    def __init__(self, rate: float, noise: float) -> None:
        self.rate = rate
        self._noise = noise * noise
        self._by_name: dict[str, float] = {}
        self._by_row: dict[str, list[float]] = {}

    def push(self, weights: dict[str, float], name: str, slope: float, key: str) -> None:
        """`key` tells this weight from all others."""
        squares = self._by_name.get(key, self._noise) + slope * slope
        self._by_name[key] = squares
        weights[name] = weights.get(name, 0.0) + self.rate * slope / sqrt(squares)

    def push_row(self, row: list[float], places: list[int], slopes: list[float], key: str) -> None:
        """The row grows as far as it must."""
        squares = self._by_row.setdefault(key, [])
        for at, place in enumerate(places):
            while len(row) <= place:
                row.append(0.0)
            while len(squares) <= place:
                squares.append(self._noise)
            slope = slopes[at]
            squares[place] += slope * slope
            row[place] += self.rate * slope / sqrt(squares[place])
