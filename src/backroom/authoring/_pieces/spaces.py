"""A row or a grid of spaces, for cards and for pawns."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Self, cast

from backroom.authoring._pieces.piece import Amount, Piece
from backroom.authoring._pieces.pile import Pile
from backroom.core.data import JsonObject
from backroom.core.errors import SetupError, quote
from backroom.core.events import Words

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout
    from backroom.authoring._pieces.tabletop import Tabletop

_MOST_SPACES = 100
_MOST_IN_A_USUAL_ROW = 6


class Space(Pile):
    """A pile that is one of some `Spaces`. `index` is its place among them, from 0."""

    index: int
    name: str
    _group: Words

    def _in_words(self) -> Words:
        is_numbered = self.name.isdecimal()
        return [f"space {self.name} of ", *self._group] if is_numbered else [self.name]


class Spaces(Piece):
    """So many spaces, or one for each of these names. `self.market[0]` is the first.

    They are drawn in rows of `columns`. With `pawns`, each seat has one, on the first space.
    """

    _spaces: list[Space]

    def __init__(
        self,
        spaces: Amount | Sequence[str],
        *,
        columns: int | None = None,
        face_up: bool = True,
        pawns: bool = False,
        title: str = "",
    ) -> None:
        super().__init__(title)
        self._wanted, self._columns = spaces, columns
        self._is_face_up, self._has_pawns = face_up, pawns

    def __len__(self) -> int:
        return len(self._spaces)

    def __iter__(self) -> Iterator[Space]:
        return iter(self._spaces)

    def __getitem__(self, index: int) -> Space:
        return self._spaces[index]

    def pawn(self, seat: int) -> Space:
        """Where a seat's pawn stands."""
        return self._spaces[self._pawns()[self._tabletop.seat(seat)]]

    def move_pawn(self, seat: int, to: Space) -> None:
        if to not in self._spaces:
            raise ValueError(f"{quote(to)} is not a space of {self._key}")
        self._tabletop.before_changing(is_secret=False)
        pawns = list(self._pawns())
        pawns[self._tabletop.seat(seat)] = to.index
        self._tabletop.values[self._key] = pawns
        self._tabletop.tell("pawn", [seat, " moves to ", *to._in_words(), "."], beats=1)

    def _pawns(self) -> list[int]:
        if not self._has_pawns:
            raise ValueError(f"{self._key} has no pawns. Declare it with pawns=True")
        pawns: list[int] = self._tabletop.values[self._key]
        return pawns

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        spaces, wanted = super()._laid_out(layout, name, owner), self._wanted
        names = [] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else list(wanted)
        count = len(names) or layout.amount(cast(Amount, wanted))
        if not 1 <= count <= _MOST_SPACES:
            raise SetupError(f"{name} must have from 1 to {_MOST_SPACES} spaces, not {count}.")
        rows = math.ceil(count / _MOST_IN_A_USUAL_ROW)
        spaces._columns = min(
            max(1, layout.amount(self._columns or math.ceil(count / rows))), count
        )
        spaces._spaces = []
        for index in range(count):
            space = Space(face_up=self._is_face_up)._laid_out(layout, name, owner)
            space._key, space.index = f"{spaces._key}.{index}", index
            space.name = str(names[index] if names else index + 1)
            space._group = spaces._in_words()
            spaces._spaces.append(space)
        if self._has_pawns:
            layout.first_values[spaces._key] = [0] * layout.players
        return spaces

    def _on(self, tabletop: "Tabletop") -> Self:
        spaces = super()._on(tabletop)
        spaces._spaces = [space._on(tabletop) for space in self._spaces]
        return spaces

    def _described(self) -> JsonObject:
        return super()._described() | {
            "kind": "spaces",
            "spaces": [space.name for space in self._spaces],
            "columns": self._columns,
            "is_face_up": self._is_face_up,
            "has_pawns": self._has_pawns,
        }

    def _seen(self, observer: int) -> JsonObject:
        pawns = list(self._pawns()) if self._has_pawns else []
        return {"piles": [space._seen(observer) for space in self._spaces], "pawns": pawns}
