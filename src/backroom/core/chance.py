"""Where dice and draws come from. Rules never own a generator: they are handed a `Chance`.

A stream is one die or deck, named by its place in the game's list of streams.
"""

import secrets
from typing import Any
from zlib import crc32

from mypy_extensions import mypyc_attr

from backroom.core.data import EVERYONE
from backroom.core.errors import RecordError
from backroom.core.generator import Generator, seeded


@mypyc_attr(allow_interpreted_subclasses=True)
class Chance:
    """A source of die rolls and card draws."""

    def roll(self, stream: int, sides: int) -> int:
        """Roll a die in full view: 1 to `sides`."""
        raise NotImplementedError

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        """The piece of `pile` to draw next."""
        raise NotImplementedError

    def draw(self, stream: int, pile: list[int], seen_by: int) -> int:
        """Remove a piece from an unordered pile, for one seat's eyes or for `EVERYONE`."""
        piece = self.pick(stream, pile, seen_by)
        place = 0
        while pile[place] != piece:  # always its first copy, so that a replay leaves the same pile
            place += 1
        pile.pop(place)
        return piece

    def clone(self) -> "Chance":
        """A source with the same future, which using this one does not disturb."""
        raise NotImplementedError

    def save(self) -> list[list[int]] | None:
        """What `restore_chance` needs. None goes on with the operating system's randomness."""
        return None


class SeededChance(Chance):
    """A generator for each stream, so that a change to one deck leaves the other draws alone."""

    def __init__(self, generators: list[Generator]) -> None:
        self._generators = generators

    def roll(self, stream: int, sides: int) -> int:
        return self._generators[stream].below(sides) + 1

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        return pile[self._generators[stream].below(len(pile))]

    def clone(self) -> Chance:
        return SeededChance([generator.clone() for generator in self._generators])

    def save(self) -> list[list[int]] | None:
        return [generator.save() for generator in self._generators]


class SystemChance(Chance):
    """The operating system's randomness. There is no seed to leak and no future to read."""

    def roll(self, stream: int, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        return secrets.choice(pile)

    def clone(self) -> Chance:
        return self


class ChanceResult:
    """One roll, or one piece drawn."""

    def __init__(self, stream: str, value: int, seen_by: int) -> None:
        self.stream = stream
        self.value = value
        self.seen_by = seen_by

    def __reduce__(self) -> tuple[Any, ...]:
        return ChanceResult, (self.stream, self.value, self.seen_by)


class RecordingChance(Chance):
    """Passes on another source's results and notes each one."""

    def __init__(self, source: Chance, streams: tuple[str, ...]) -> None:
        self._source = source
        self._streams = streams
        self.results: list[ChanceResult] = []

    def roll(self, stream: int, sides: int) -> int:
        value = self._source.roll(stream, sides)
        self.results.append(ChanceResult(self._streams[stream], value, EVERYONE))
        return value

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        piece = self._source.pick(stream, pile, seen_by)
        self.results.append(ChanceResult(self._streams[stream], piece, seen_by))
        return piece

    def clone(self) -> Chance:
        return self._source.clone()


class ReplayedChance(Chance):
    """Gives back recorded results in order, and objects to any that the rules do not ask for."""

    def __init__(self, results: list[ChanceResult], streams: tuple[str, ...]) -> None:
        self._results = results
        self._streams = streams
        self._used = 0

    def _next(self, stream: int) -> int:
        name = self._streams[stream]
        if self._used == len(self._results) or self._results[self._used].stream != name:
            raise RecordError(f"the rules ask for a result from {name!r} that was not recorded")
        self._used += 1
        return self._results[self._used - 1].value

    def roll(self, stream: int, sides: int) -> int:
        value = self._next(stream)
        if not 1 <= value <= sides:
            raise RecordError(f"a die with {sides} sides cannot show {value}")
        return value

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        value = self._next(stream)
        if value not in pile:
            raise RecordError(f"piece {value} is not there to draw from {self._streams[stream]!r}")
        return value

    def clone(self) -> Chance:
        twin = ReplayedChance(self._results, self._streams)
        twin._used = self._used
        return twin


def code_of(name: str | int) -> int:
    """Chance knows a piece by a number. A name has the same one everywhere."""
    return name if isinstance(name, int) else crc32(name.encode())


def seeded_chance(seed: int, streams: tuple[str, ...]) -> Chance:
    return SeededChance([seeded(seed, name) for name in streams])


def restore_chance(saved: list[list[int]] | None) -> Chance:
    if saved is None:
        return SystemChance()
    return SeededChance([Generator(words[0], words[1], words[2], words[3]) for words in saved])
