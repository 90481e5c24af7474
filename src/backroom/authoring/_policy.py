"""An author's rules of thumb, as the bots take them."""

from collections.abc import Callable

from backroom.core.bot import SeatHandle
from backroom.core.errors import RulesFault, quote
from backroom.core.hooks.policy import Policy, SearchSettings

_SETTINGS = SearchSettings(point=0.1, trust=4.0)
"""The worst move is taken to cost a tenth of a win, until a few playouts say otherwise."""
_ENOUGH_TO_BREAK_TIES = 1e-6


class RulesOfThumb(Policy):
    """An author's numbers may be of any size, so each decision's are scaled from -1 to 0."""

    def __init__(self, rate: Callable[..., float]) -> None:
        super().__init__(_SETTINGS)
        self._rate = rate

    def score_moves(self, seat: SeatHandle, moves: list[int]) -> list[float]:
        try_out = seat.knowledge()
        scores = [try_out(self._rate, move) for move in moves]
        for score in scores:
            if not isinstance(score, int | float) or not abs(score) < float("inf"):
                raise RulesFault(f"rules_of_thumb must give a number, not {quote(score)}.")
        best = max(scores)
        spread = best - min(scores) or 1
        return [(score - best) / spread for score in scores]

    def whim(self, seat: SeatHandle) -> float:
        return _ENOUGH_TO_BREAK_TIES
