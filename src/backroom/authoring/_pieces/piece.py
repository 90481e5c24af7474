"""What all pieces share. A class declares each once, and every game in progress gets its own."""

import copy
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from backroom.core.data import JsonObject
from backroom.core.events import Words

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout
    from backroom.authoring._pieces.tabletop import Tabletop

_Piece = TypeVar("_Piece", bound="Piece")
Amount = int | str
"""A number, or the name of the option that gives it."""


class Piece:
    """`owner` is its seat, or None if it belongs to the whole table."""

    owner: int | None = None
    _is_per_seat = False
    _name: str
    _key: str
    """It is unique in the game, as in `hands.2`."""
    _tabletop: "Tabletop"

    def __init__(self, title: str) -> None:
        self._title = title

    def __repr__(self) -> str:
        return getattr(self, "_key", f"{type(self).__name__}()")

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        """A copy that knows its place, for all the games of one version to share."""
        piece = copy.copy(self)
        piece._name, piece.owner = name, owner
        piece._key = name if owner is None else f"{name}.{owner}"
        piece._title = self._title or name.replace("_", " ")
        return piece

    def _on(self, tabletop: "Tabletop") -> Self:
        piece = object.__new__(type(self))
        vars(piece).update(vars(self), _tabletop=tabletop)
        return piece

    def _in_words(self) -> Words:
        if self.owner is None:
            return [f"the {self._title}"]
        return [self.owner, f"'s {self._title}"]

    def _described(self) -> JsonObject:
        """What a board needs to know of it, that never changes."""
        return {"name": self._name, "title": self._title, "is_per_seat": self._is_per_seat}

    def _seen(self, observer: int) -> Any:
        """Its part of a view."""
        raise NotImplementedError


class Shown(Piece):
    """It stands for a plain attribute of the game, which everyone can see."""

    def __init__(self, start: Any, title: str) -> None:
        super().__init__(title)
        self._start = start

    if TYPE_CHECKING:

        def __get__(self, game: object, kind: object) -> Any: ...
        def __set__(self, game: object, value: Any) -> None: ...


@overload
def per_seat(piece: Shown) -> list[Any]: ...  # type: ignore[overload-overlap]
@overload
def per_seat(piece: _Piece) -> tuple[_Piece, ...]: ...
def per_seat(piece: Piece) -> Any:
    """One for each seat, as in `self.hands[seat]`."""
    if not isinstance(piece, Piece):
        raise TypeError("per_seat takes a piece, as in per_seat(Hand())")
    each = copy.copy(piece)
    each._is_per_seat = True
    return each
