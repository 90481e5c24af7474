"""A choice that is made in secret, such as a bid."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from backroom.authoring._pieces.piece import Piece
from backroom.authoring._pieces.pile import Pile
from backroom.authoring._secrets.bits import has, only
from backroom.core.data import JsonObject
from backroom.core.errors import quote
from backroom.core.generator import Generator

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout


class Sealed(Piece):
    """A number or a word that only its owner knows. It is true while it holds one."""

    def __init__(self, *, title: str = "") -> None:
        super().__init__(title)

    def __bool__(self) -> bool:
        return self._tabletop.values[self._key] is not None

    @property
    def value(self) -> Any:
        """None if it is empty. Reading it shows it to nobody."""
        if not self:
            return None
        held = self._held()
        if held["seen_by"] != self._tabletop.layout.everyone:
            self._tabletop.before_reading(self._key, lambda eyes: has(held["seen_by"], eyes))
        return held["value"]

    def seal(self, value: int | str, among: Iterable[int | str]) -> None:
        """`among` is all that it could have been, as far as the other seats can tell."""
        if isinstance(among, Pile) and not among._is_public:
            raise ValueError(
                f"{among._key} is hidden, so it cannot be `among`. To choose a card in secret, "
                "move it to a second Hand"
            )
        possible = [str(each) if isinstance(each, str) else each for each in among]
        if not all(isinstance(each, int | str) for each in possible):
            raise ValueError("only whole numbers and text can be sealed")
        if value not in possible:
            raise ValueError(f"{quote(value)} is not among {quote(possible)}")
        seers = 0 if self.owner is None else only(self.owner)
        self._hold({"value": possible[possible.index(value)], "among": possible, "seen_by": seers})
        words = ["A secret choice is made: ", *self._in_words(), "."]
        if self.owner is not None:
            words = [self.owner, " chooses in secret."]
        self._tabletop.tell("sealed", words, {"piece": self._key})

    def peek(self, seat: int) -> Any:
        """Let a seat see it."""
        value = self._show(only(self._tabletop.seat(seat)))
        words = [seat, " looks at ", *self._in_words(), "."]
        self._tabletop.tell("peeked", words, {"piece": self._key}, beats=1)
        data = {"piece": self._key, "value": value}
        self._tabletop.tell("seen", [f"It is {_in_words(value)}."], data, to=[seat], beats=2)
        return value

    def reveal(self) -> Any:
        """Let everyone see it. It stays until it is cleared, or sealed again."""
        value = self._show(self._tabletop.layout.everyone)
        words = [*self._in_words(), f": {_in_words(value)}."]
        self._tabletop.tell("seen", words, {"piece": self._key, "value": value}, beats=1)
        return value

    def clear(self) -> None:
        self._hold(None)

    def _held(self) -> JsonObject:
        held: JsonObject | None = self._tabletop.values[self._key]
        if held is None:
            raise ValueError(f"nothing is sealed in {self._key}")
        return held

    def _hold(self, held: JsonObject | None) -> None:
        self._tabletop.before_changing(is_secret=True)
        self._tabletop.values[self._key] = held

    def _show(self, seers: int) -> Any:
        held = self._held()
        self._hold(held | {"seen_by": held["seen_by"] | seers})
        return held["value"]

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        sealed = super()._laid_out(layout, name, owner)
        layout.first_values[sealed._key] = None
        layout.sealed.append(sealed._key)
        return sealed

    def _described(self) -> JsonObject:
        return super()._described() | {"kind": "sealed"}

    def _seen(self, observer: int) -> JsonObject | None:
        return as_known_to(self._tabletop.values[self._key], observer)


def as_known_to(held: JsonObject | None, observer: int) -> JsonObject | None:
    if held is None:
        return None
    return {"value": held["value"] if has(held["seen_by"], observer) else None}


def redealt(held: JsonObject | None, observer: int, generator: Generator) -> JsonObject | None:
    if held is None or has(held["seen_by"], observer):
        return held
    return held | {"value": held["among"][generator.below(len(held["among"]))]}


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
