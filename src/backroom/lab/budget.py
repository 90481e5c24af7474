"""How much a piece of the lab's work may do: by the clock, or by a number of games."""

import math
import time
from dataclasses import dataclass, replace

USUAL_SECONDS = 50
"""With starting up and drawing the plots, a report then takes under a minute."""
_GAMES_FOR_A_WHOLE_COURSE = 400
_EFFORT_FOR_A_WHOLE_COURSE = 2


@dataclass(frozen=True)
class Budget:
    """With `games`, the clock plays no part, and the same seed gives the same results."""

    games: int | None = None
    deadline: float = math.inf
    effort: float = 1.0
    """Its whole time, as a multiple of the usual. More time is spent on more precision."""

    @classmethod
    def of_seconds(cls, seconds: float) -> "Budget":
        return cls(None, time.time() + seconds, seconds / USUAL_SECONDS)

    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.time())

    def is_spent(self) -> bool:
        return self.seconds_left() == 0

    def part(self, share: float) -> "Budget":
        """That share of the time that is left. What it does not use stays in this budget."""
        return replace(self, deadline=time.time() + share * self.seconds_left())

    def share_of_learning(self) -> float:
        """A short run should not wait for `best` to learn all that it could."""
        if self.games is None:
            return min(1.0, self.effort / _EFFORT_FOR_A_WHOLE_COURSE)
        return min(1.0, self.games / _GAMES_FOR_A_WHOLE_COURSE)
