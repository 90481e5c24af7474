"""The strengths at which the table offers bots."""

from typing import Final

from backroom.bots.search import SearchBot
from backroom.core.bot import SeatHandle
from backroom.core.hooks.policy import OUT_OF_PLACE

_SHARE_OF_SLIPS: Final = 0.5
_WORST_SLIP: Final = 3


class Level:
    """It searches for `effort` times the game's default iterations, or `seconds` at a table."""

    def __init__(self, effort: float, seconds: float, *, slips: bool = False) -> None:
        self.effort = effort
        self.seconds = seconds
        self.slips = slips


HARD: Final = "hard"
"""It is `best`, keeping to the manners of a table. The other levels are `search`."""
LEVELS: Final[dict[str, Level]] = {
    "easy": Level(0.1, 0.5, slips=True),
    "normal": Level(1.0, 1.0),
    HARD: Level(4.0, 3.0),
}


class SlippingBot(SearchBot):
    """Now and then it takes one of the next best moves, as a beginner might."""

    def choose(self, seat: SeatHandle) -> int:
        ranked = self.rank(seat)
        scores = self._policy.score_moves(seat, ranked)
        ranked = [it for at, it in enumerate(ranked) if at == 0 or scores[at] > OUT_OF_PLACE]
        # Never the worst move, which may be one that no person would make.
        slips = min(_WORST_SLIP, len(ranked) - 2)
        if slips > 0 and self.generator.fraction() < _SHARE_OF_SLIPS:
            return ranked[1 + self.generator.below(slips)]
        return ranked[0]
