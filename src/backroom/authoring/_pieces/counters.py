"""Tracks, markers and tokens. Everyone sees them."""

from typing import TYPE_CHECKING, NoReturn, Self

from backroom.authoring._pieces.piece import Amount, Piece, Shown
from backroom.authoring._pieces.tabletop import whole
from backroom.core.data import JsonObject
from backroom.core.errors import ContentError, SetupError

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout


class Track(Shown):
    """A whole number, which you read and set like any attribute. With a `high`, it has a bar."""

    def __init__(self, start: Amount = 0, *, high: Amount | None = None, title: str = "") -> None:
        super().__init__(start, title)
        self._high = high

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        track = super()._laid_out(layout, name, owner)
        track._start = layout.amount(self._start)
        track._high = None if self._high is None else layout.amount(self._high)
        return track

    def _described(self) -> JsonObject:
        return super()._described() | {"kind": "track", "high": self._high}


class Marker(Shown):
    """A word, such as the trump suit, or True or False. It is hidden while it is empty or False."""

    def __init__(self, start: str | bool = "", *, title: str = "") -> None:
        super().__init__(start, title)

    def _described(self) -> JsonObject:
        return super()._described() | {"kind": "marker"}


class Tokens(Piece):
    """`count` tokens that are all alike, of which each seat begins with `each`.

    `self.coins[seat]` is how many a seat has.
    """

    _count: int

    def __init__(self, count: Amount, *, each: Amount = 0, title: str = "") -> None:
        super().__init__(title)
        self._amounts = count, each

    def __getitem__(self, seat: int) -> int:
        return self._held()[self._tabletop.seat(seat)]

    def __setitem__(self, seat: int, count: NoReturn) -> NoReturn:
        raise ValueError(f"{self._key} change hands only by take and pay")

    @property
    def supply(self) -> int:
        """How many belong to nobody."""
        return self._count - sum(self._held())

    def take(self, seat: int, count: int = 1) -> int:
        """From the supply: as many as it has. Gives how many that was."""
        count = min(whole(count), self.supply)
        self._add(self._tabletop.seat(seat), count)
        if count:
            self._tabletop.tell("tokens", [seat, f" takes {self._so_many(count)}."])
        return count

    def pay(self, seat: int, count: int = 1, *, to: int | None = None) -> int:
        """To another seat or to the supply: as many as the seat has. Gives how many that was."""
        count = min(whole(count), self[seat])
        self._add(seat, -count)
        if to is not None:
            self._add(self._tabletop.seat(to), count)
        if count:
            payee: list[str | int] = [] if to is None else [" to ", to]
            self._tabletop.tell("tokens", [seat, f" pays {self._so_many(count)}", *payee, "."])
        return count

    def _held(self) -> list[int]:
        held: list[int] = self._tabletop.values[self._key]
        return held

    def _add(self, seat: int, count: int) -> None:
        self._tabletop.before_changing(is_secret=False)
        held = list(self._held())
        held[seat] += count
        self._tabletop.values[self._key] = held

    def _so_many(self, count: int) -> str:
        return f"{count} {self._title.removesuffix('s') if count == 1 else self._title}"

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        tokens = super()._laid_out(layout, name, owner)
        tokens._count, each = map(layout.amount, self._amounts)
        if owner is not None:
            raise SetupError(f"Every seat can already hold {name}, so leave out per_seat.")
        if each * layout.players > tokens._count:
            raise ContentError(f"There are too few {name} for {layout.players} players.")
        layout.first_values[tokens._key] = [each] * layout.players
        return tokens

    def _described(self) -> JsonObject:
        return super()._described() | {"kind": "tokens", "count": self._count}

    def _seen(self, observer: int) -> JsonObject:
        return {"supply": self.supply, "held": list(self._held())}
