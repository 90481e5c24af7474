"""Chance that a test dictates."""

from collections.abc import Iterable

from backroom.core.chance import Chance, code_of
from backroom.core.game import Game


class ScriptedChance(Chance):
    """Gives the results that were queued for each stream, and fails on any other.

    A state's clones share their script, so a test may queue more as it goes.
    """

    def __init__(self, game: Game, **results: Iterable[int | str]) -> None:
        self._streams = game.definition.streams
        self._queues: dict[str, list[int]] = {name: [] for name in self._streams}
        self.queue(**results)

    def queue(self, **results: Iterable[int | str]) -> None:
        """Add die faces, or pieces to be drawn or their names, by the name of their stream."""
        for name, values in results.items():
            self._queues[name].extend(map(code_of, values))

    def unused(self) -> dict[str, list[int]]:
        return {name: list(values) for name, values in self._queues.items() if values}

    def forget(self) -> None:
        """Drop whatever is still queued."""
        for queue in self._queues.values():
            queue.clear()

    def _next(self, stream: int) -> int:
        name = self._streams[stream]
        if not self._queues[name]:
            raise AssertionError(f"The script has no result left for {name!r}.")
        return self._queues[name].pop(0)

    def roll(self, stream: int, sides: int) -> int:
        value = self._next(stream)
        if not 1 <= value <= sides:
            raise AssertionError(f"The script rolls {value} on a die with {sides} sides.")
        return value

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        value = self._next(stream)
        if value not in pile:
            raise AssertionError(
                f"The script draws {value}, which {self._streams[stream]!r} lacks."
            )
        return value

    def clone(self) -> Chance:
        return self
