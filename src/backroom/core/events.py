"""What happened, for a log and for animation."""

from collections.abc import Sequence
from typing import Any, Final

from backroom.core.data import JsonObject

MOST_BEATS: Final = 20
"""Bots and pages wait for an event's beats, and a record may claim any number."""
Words = list[str | int]
"""A sentence in pieces. A number stands for that seat's name, which the rules do not know."""


class Event:
    """One thing that happened.

    `audience` lists the seats that may know; None is everyone, spectators too. `beats` is how
    long a person needs to take it in, where one beat is about a bot's ordinary move.
    """

    def __init__(
        self,
        kind: str,
        words: Words,
        data: JsonObject | None = None,
        *,
        audience: list[int] | None = None,
        beats: int = 0,
    ) -> None:
        self.kind = kind
        self.words = words
        self.data: JsonObject = {} if data is None else data
        self.audience = audience
        self.beats = min(max(beats, 0), MOST_BEATS)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild_event, (self.kind, self.words, self.data, self.audience, self.beats)

    def is_for(self, seat: int | None) -> bool:
        """Whether this seat, or for None a spectator, may be told."""
        return self.audience is None or (seat is not None and seat in self.audience)

    def sentence(self, names: Sequence[str]) -> str:
        return "".join([word if isinstance(word, str) else names[word] for word in self.words])

    def to_json(self) -> JsonObject:
        return {
            "kind": self.kind,
            "words": self.words,
            "data": self.data,
            "audience": self.audience,
            "beats": self.beats,
        }


def _rebuild_event(
    kind: str, words: Words, data: JsonObject, audience: list[int] | None, beats: int
) -> Event:
    return Event(kind, words, data, audience=audience, beats=beats)
