"""The pieces of one game in progress, and whose eyes the author's code is looking through."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

from backroom.authoring._calling import call
from backroom.authoring._secrets.piles import Piles
from backroom.core.data import JsonObject
from backroom.core.events import Event, Words
from backroom.core.position import Position

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout

_Result = TypeVar("_Result")

REFEREE = -1
"""Stands where an observer would, for code that may read everything and change nothing."""
_EYES: ContextVar[int | None] = ContextVar("eyes", default=None)
"""None during a move. Several threads may be asking about one position, so each has its own."""


def looking(eyes: int, method: Callable[..., _Result], *arguments: object) -> _Result:
    """Call an author's method, which may read only what that observer knows."""
    earlier = _EYES.set(eyes)
    try:
        return call(method, *arguments)
    finally:
        _EYES.reset(earlier)


class Tabletop:
    """`values` has the state of each piece that is not a pile, by key. Replace one to change it."""

    def __init__(
        self, layout: "Layout", position: Position, piles: Piles, values: dict[str, Any]
    ) -> None:
        self.layout = layout
        self.position = position
        self.piles = piles
        self.values = values
        self.has_touched_secrets = False
        """In the latest move."""
        self.redealt_for: int | None = None
        """In a made-up deal, the observer whose it is. The others' knowledge is only supposed."""

    def before_changing(self, *, is_secret: bool) -> None:
        if _EYES.get() is not None:
            raise ValueError("pieces can be changed only in begin and in play")
        self.has_touched_secrets |= is_secret

    def before_reading(self, key: str, is_known_to: Callable[[int], bool]) -> None:
        """For something that may be hidden."""
        eyes = _EYES.get()
        if eyes is None:
            self.has_touched_secrets = True
        elif eyes != REFEREE and self.redealt_for in (None, eyes) and not is_known_to(eyes):
            who = "everyone" if eyes == self.layout.catalog.spectator else f"seat {eyes}"
            raise ValueError(
                f"this reads {key}, which would leak: it may use only what {who} has seen"
            )

    def is_in_a_move(self) -> bool:
        return _EYES.get() is None

    def is_refereeing(self) -> bool:
        return _EYES.get() == REFEREE

    def seat(self, seat: object) -> int:
        if type(seat) is not int or not 0 <= seat < self.layout.players:
            raise ValueError(f"a seat is from 0 to {self.layout.players - 1}, not {seat!r}")
        return seat

    @property
    def is_heard(self) -> bool:
        """Nobody listens to a simulation, and then no words should be made."""
        return self.position.events is not None

    def tell(
        self,
        kind: str,
        words: Words,
        data: JsonObject | None = None,
        *,
        to: list[int] | None = None,
        beats: int = 0,
    ) -> None:
        if self.position.events is not None:
            first = words[0]
            opening = first[:1].upper() + first[1:] if isinstance(first, str) else first
            event = Event(kind, [opening, *words[1:]], data, audience=to, beats=beats)
            self.position.events.append(event)


def whole(count: object) -> int:
    if type(count) is not int or count < 0:
        raise ValueError(f"a count is a whole number from 0 up, not {count!r}")
    return count
