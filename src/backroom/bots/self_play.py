"""Plays one game among bots on the small-integer moves, with no labels, events or checks."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from backroom.core.bot import Bot, SeatHandle
from backroom.core.data import NOBODY
from backroom.core.position import Position

_HASH_BASE: Final = 1_000_003
_HASH_MASK: Final = (1 << 40) - 1  # small enough that a product fits in an i64


def hash_with(moves_hash: i64, seat: i64, move: i64) -> i64:
    """The hash of a game's moves, with one more."""
    return (((moves_hash * _HASH_BASE + seat) & _HASH_MASK) * _HASH_BASE + move) & _HASH_MASK


def play_out(
    position: Position, bots: list[Bot], before_move: Callable[[int, int], None] | None = None
) -> tuple[int, int]:
    """Play a position that has begun to its end. Returns the decisions made and their hash.

    The bots are asked just as `ask_bot` asks them. `before_move` is told each seat and its move.
    """
    handles = [SeatHandle(position, seat, len(bots)) for seat in range(len(bots))]
    decisions = 0
    moves_hash: i64 = 0
    seat = position.next_seat()
    while seat != NOBODY:
        courtesy = position.courteous_move(seat)
        move = bots[seat].choose(handles[seat]) if courtesy is None else courtesy
        if before_move is not None:
            before_move(seat, move)
        position.play(seat, move)
        moves_hash = hash_with(moves_hash, seat, move)
        decisions += 1
        seat = position.next_seat()
    return decisions, moves_hash
