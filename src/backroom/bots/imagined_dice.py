"""The dice of a playout, and what each seat has seen in it."""

from typing import Final

from mypy_extensions import i64

from backroom.core.chance import Chance
from backroom.core.data import EVERYONE
from backroom.core.generator import Generator

_WORD_BITS: Final = 32
_WORD_MASK: Final = 0xFFFFFFFF
_SCRAMBLER: Final = 0x45D9F3B
_HALF_WORD: Final = 16
_SIGHT_BASE: Final = 1_000_003
_SIGHT_MASK: Final = (1 << 40) - 1  # small enough that a product fits in an i64
_MOST_STREAMS: Final = 64
_SEALED: Final = 999_983


def _scrambled(word: i64, addition: i64) -> i64:
    word = (word + addition + 1) & _WORD_MASK
    word = ((word ^ (word >> _HALF_WORD)) * _SCRAMBLER) & _WORD_MASK
    word = ((word ^ (word >> _HALF_WORD)) * _SCRAMBLER) & _WORD_MASK
    return word ^ (word >> _HALF_WORD)


class ImaginedDice(Chance):
    """A result depends only on the seed, the stage, who moved, the die and its count.

    So two playouts from one seed keep the same luck, even after one has rolled more often.
    `sights` sums up, for each seat, all that it has seen since the playout began.
    """

    def __init__(self, seed: int, players: int) -> None:
        self._seed: i64 = seed
        self._stage_seed: i64 = 0
        self._mover = 0
        self._counts: dict[int, int] = {}
        self.sights = list(range(players))
        self.is_watched = True

    def begin_stage(self, stage: int) -> Generator:
        """Gives the generator for the players' whims in that stage."""
        word = self._stage_seed = _scrambled(self._seed, stage)
        self._counts = {}
        return Generator(word, _scrambled(word, -2), _scrambled(word, -3), _scrambled(word, -4))

    def note_move(self, seat: int, move: int, is_sealed: bool) -> None:
        self._mover = seat
        if self.is_watched:
            self._show(seat, EVERYONE)
            self._show(_SEALED if is_sealed else move, EVERYONE)
            self._show(move, seat)

    def roll(self, stream: int, sides: int) -> int:
        value = self._below(stream, sides) + 1
        if self.is_watched:
            self._show(value, EVERYONE)
        return value

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        piece = pile[self._below(stream, len(pile))]
        if self.is_watched:
            self._show(piece, seen_by)
        return piece

    def _below(self, stream: int, limit: i64) -> int:
        source = self._mover * _MOST_STREAMS + stream
        count = self._counts.get(source, 0)
        self._counts[source] = count + 1
        return (_scrambled(_scrambled(self._stage_seed, source), count) * limit) >> _WORD_BITS

    def _show(self, fact: int, seen_by: int) -> None:
        for seat in range(len(self.sights)):
            if seen_by in (EVERYONE, seat):
                sight: i64 = self.sights[seat]
                self.sights[seat] = (sight * _SIGHT_BASE + i64(fact & _WORD_MASK)) & _SIGHT_MASK
