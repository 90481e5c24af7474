"""Games that somebody's own bot spoiled. Each counts as unfinished, and the first is recorded."""

import json

from backroom.core.bot import Bot, SeatHandle
from backroom.core.generator import seeded
from backroom.core.state import State, ask_bot

FAULT = "Abandoned: "
"""How the reason of such a game's outcome begins."""


class Noting(Bot):
    """Adds each of another bot's moves to a list."""

    def __init__(self, bot: Bot, moves: list[int]) -> None:
        super().__init__(bot.generator)
        self._bot = bot
        self._moves = moves

    def choose(self, seat: SeatHandle) -> int:
        self._moves.append(self._bot.choose(seat))
        return self._moves[-1]


class _Repeating(Bot):
    def __init__(self, move: int) -> None:
        super().__init__(seeded(0, "unused"))
        self._move = move

    def choose(self, seat: SeatHandle) -> int:
        return self._move


def record_of_moves(state: State, moves: list[int]) -> str:
    """As JSON text. The bot is not asked again, since it might not fail the same way twice."""
    for move in moves:
        seat = state.to_act()[0]
        state.apply(seat, ask_bot(state, _Repeating(move), seat))
    return json.dumps(state.record())
