"""The pieces that a game's class declares, laid out for one version and number of players."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from backroom.authoring._calling import call
from backroom.authoring._pieces.card import Card, Cards
from backroom.authoring._pieces.piece import Amount, Piece, Shown
from backroom.authoring._pieces.pile import Pile
from backroom.authoring._pieces.tabletop import Tabletop
from backroom.authoring._secrets.bits import only
from backroom.authoring._secrets.catalog import Catalog, PileKind
from backroom.authoring._sheets import Sheet
from backroom.core.chance import code_of
from backroom.core.content import Content, keyword
from backroom.core.errors import ContentError, SetupError, unknown
from backroom.core.options import Options, OptionValue

MOST_CARDS = 1000


def declared_in(kind: type) -> dict[str, Piece]:
    """In the order in which they are written, a parent class's first."""
    attributes = {name: it for each in reversed(kind.__mro__) for name, it in vars(each).items()}
    return {name: it for name, it in attributes.items() if isinstance(it, Piece)}


class _OneForEachSeat(tuple[Piece, ...]):
    def __getattr__(self, name: str) -> NoReturn:
        own = self[0]._name
        raise AttributeError(f"each seat has its own {own}. Say whose: self.{own}[seat].{name}")


class _NamedOptions(dict[str, OptionValue]):
    def __missing__(self, name: str) -> NoReturn:
        raise ValueError(unknown("option", name, self))


class Layout:
    """It never changes once it is made. `pieces` has one for each seat, or else just one."""

    def __init__(
        self, kind: type, sheets: Sequence[Sheet], players: int, options: Options, content: Content
    ) -> None:
        self.players, self.options = players, _NamedOptions(options)
        self.everyone = only(players + 1) - 1
        self.sheets = {sheet._sheet.name: sheet for sheet in sheets}
        self.cards = Cards(sheets, content)
        self.noun = "token" if sheets and all(it._is_tokens for it in sheets) else "card"
        self.first_values: dict[str, Any] = {}
        self.sealed: list[str] = []
        self.piles: list[Pile] = []
        self._kinds: list[PileKind] = []
        self.pieces = {
            name: [
                piece._laid_out(self, name, owner)
                for owner in (range(players) if piece._is_per_seat else [None])
            ]
            for name, piece in declared_in(kind).items()
        }
        if (count := sum(len(each.first_faces) for each in self._kinds)) > MOST_CARDS:
            raise ContentError(
                f"{next(iter(self.sheets))}: A game may have at most {MOST_CARDS:,} cards. "
                f"With {players} players, this one has {count:,}."
            )
        codes = [code_of(card) for card in self.cards.by_face]
        self.catalog = Catalog(players, codes, self.cards.backs, self._kinds)

    def handles_on(self, tabletop: Tabletop) -> dict[str, Any]:
        """The attributes through which a game's rules reach these pieces."""
        return {
            name: _OneForEachSeat([it._on(tabletop) for it in each])
            if each[0]._is_per_seat
            else (each[0]._on(tabletop))
            for name, each in self.pieces.items()
            if not isinstance(each[0], Shown)
        }

    def first_attributes(self) -> dict[str, Any]:
        return {
            name: [first._start] * self.players if first._is_per_seat else first._start
            for name, (first, *_) in self.pieces.items()
            if isinstance(first, Shown)
        }

    def back_of(self, copies: int) -> str | None:
        """The sheet of a card that is one of these copies, if they are all of one."""
        backs = [back for back, it in self.catalog.copies_by_back.items() if it & copies]
        return list(self.sheets)[backs[0]] if len(backs) == 1 else None

    # For the pieces, as they are laid out

    def add_pile(self, pile: Pile, kind: PileKind) -> int:
        self.piles.append(pile)
        self._kinds.append(kind)
        return len(self.piles) - 1

    def amount(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        if not isinstance(amount, str):
            raise SetupError(f"A piece needs a whole number or an option's name, not {amount!r}.")
        numbers = {name: it for name, it in self.options.items() if isinstance(it, int)}
        if amount not in numbers:
            raise SetupError(unknown("option", amount, numbers))
        return numbers[amount]

    def faces_of(self, sheets: Sequence[str], only: Callable[[Card], bool] | None) -> list[int]:
        """One for each copy. With no sheets named, they are those of every sheet."""
        names = [keyword(str(name)) for name in sheets] or list(self.sheets)
        for name in names:
            if name not in self.sheets:
                raise SetupError(f"{unknown('sheet', name, self.sheets)} Give it to `define`.")
        return [
            card._face
            for card, count in zip(self.cards.by_face, self.cards.counts, strict=True)
            if card.sheet in names and (only is None or call(only, card))
            for _ in range(count)
        ]
