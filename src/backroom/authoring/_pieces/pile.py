"""Decks, hands and piles. Each operation shows a seat just what it would see at a real table."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self

from backroom.authoring._pieces import narration
from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.narration import Transfer
from backroom.authoring._pieces.piece import Piece
from backroom.authoring._pieces.tabletop import whole
from backroom.authoring._secrets.bits import has, only
from backroom.authoring._secrets.catalog import PileKind
from backroom.authoring._secrets.knowledge import UNSEEN
from backroom.core.data import JsonObject
from backroom.core.errors import SetupError, quote

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout


class Pile(Piece):
    """Cards in an order, from the bottom up. A `spread` pile shows them all, and not just its top.

    The piles of each seat that are `in_the_middle` are drawn together there, as for a trick.
    """

    _is_ordered = True
    _index: int
    _viewers: int
    _is_public: bool

    def __init__(
        self,
        *,
        face_up: bool = True,
        spread: bool = False,
        in_the_middle: bool = False,
        title: str = "",
    ) -> None:
        super().__init__(title)
        self._is_public, self._is_spread, self._is_in_the_middle = face_up, spread, in_the_middle

    # Reading

    def __len__(self) -> int:
        return len(self._faces())

    def __iter__(self) -> Iterator[Card]:
        self._before_reading()
        return iter(self._cards(self._faces()))

    def __contains__(self, card: str) -> bool:
        self._before_reading()
        return self._face_of(card) in self._faces()

    @property
    def top(self) -> Card | None:
        """None if the pile is empty. Reading it shows it to nobody."""
        tabletop, top = self._tabletop, len(self) - 1
        if not self._is_ordered and top > 0:
            raise ValueError("a hand of several cards has no order, and so no top")
        if top < 0:
            return None
        if not self._is_public:
            piles = tabletop.piles
            tabletop.before_reading(
                self._key, lambda eyes: piles.knowledge[eyes].piles[self._index][top].face != UNSEEN
            )
            if tabletop.is_in_a_move():
                piles.settle(self._index, top, 0, tabletop.position.chance)
            elif tabletop.is_refereeing() and piles.is_loose(self._index, top):
                raise ValueError(f"{self._key} is shuffled, so its top can be read only in a move")
        return tabletop.layout.cards.by_face[self._faces()[top]]

    def seen_by(self, seat: int) -> list[Card]:
        """The cards that this seat knows to be here."""
        tabletop = self._tabletop
        tabletop.before_reading(f"what seat {seat} has seen", lambda eyes: eyes == seat)
        slots = tabletop.piles.knowledge[tabletop.seat(seat)].in_order(self._index)
        return self._cards([slot.face for slot in slots if slot.face != UNSEEN])

    # Moving

    def draw(self, source: "Pile", count: int = 1, *, under: bool = False) -> list[Card]:
        """Take cards from the top of a pile, or at random from a hand: as many as it has.

        A pile may draw from itself, to put its top cards `under` it.
        """
        self._before_changing(*([] if source is self and under and self._is_ordered else [source]))
        faces = [source._give_top(self, under) for _ in range(min(whole(count), len(source)))]
        narration.drawn(Transfer(source, self, faces, is_under=under))
        return self._cards(faces)

    def deal(self, piles: Iterable["Pile"], count: int = 1) -> None:
        """Give `count` cards to each of these piles, one at a time, while there are any."""
        if not isinstance(piles, Iterable) or isinstance(piles, Pile):
            raise ValueError("deal takes a list of piles, and then a count")
        transfers = [Transfer(self, self._other(pile), []) for pile in piles]
        self._before_changing(*(each.to for each in transfers))
        for transfer in (transfers * whole(count))[: len(self)]:
            transfer.faces.append(self._give_top(transfer.to))
        narration.dealt(transfers)

    def move(
        self, card: str, to: "Pile", *, under: bool = False, shown: bool = False, verb: str = ""
    ) -> None:
        """Move one card onto a pile or `under` it, `shown` to all on its way if you say so.

        Searching a face-down pile for a card shuffles that pile. `verb` is for the log.
        """
        self._before_changing(to)
        tabletop, face = self._tabletop, self._held(card)
        seers = tabletop.layout.everyone if shown else self._viewers | to._viewers
        is_search = self._is_ordered and not self._is_public and len(self) > 1
        if self._is_public:
            index = len(self) - 1 - self._faces()[::-1].index(face)
            chance = tabletop.position.chance
            tabletop.piles.move_from(self._index, index, to._index, under, seers, chance)
        else:
            if self._is_ordered:
                tabletop.piles.shuffle(self._index)
            tabletop.piles.move_from_among(self._index, face, to._index, under, seers)
        narration.moved(Transfer(self, to, [face], seers, under), verb)
        if is_search:
            narration.shuffled(self)

    def take_all(self, *sources: "Pile") -> None:
        """Each pile keeps its order. A hand is put face down in a random one."""
        self._before_changing(*sources)
        transfers = [Transfer(source, self, source._give_all(self)) for source in sources]
        narration.gathered(transfers)

    def swap(self, other: "Pile") -> None:
        """Each gets all that the other had."""
        self._before_changing(other)
        transfers = [Transfer(self, other, []), Transfer(other, self, [])]
        if self._is_ordered == other._is_ordered:
            for each in transfers:
                each.source._show_all(each.to._viewers)
                each.faces += each.source._faces()
            self._tabletop.piles.exchange(self._index, other._index)
        else:
            down, up = transfers[::-1] if self._is_ordered else transfers
            count = len(up.source)
            down.faces += [down.source._give_top(down.to, True) for _ in range(len(down.source))]
            up.faces += [up.source._give_top(up.to) for _ in range(count)]
        narration.swapped(transfers)

    def shuffle(self) -> None:
        if self._viewers:
            raise ValueError("only a face-down pile can be shuffled")
        self._before_changing()
        self._tabletop.piles.shuffle(self._index)
        narration.shuffled(self)

    # Showing

    def peek(self, seat: int, count: int | None = None) -> list[Card]:
        """Let a seat see the top `count` cards, or so many of a hand at random; or else all."""
        faces = self._show_some(count, only(self._tabletop.seat(seat)))
        narration.peeked(self, seat, faces)
        return self._cards(faces)

    def reveal(self, count: int | None = None) -> list[Card]:
        """The same as `peek`, for everyone. The cards stay where they are."""
        faces = self._show_some(count, self._tabletop.layout.everyone)
        narration.shown(self, faces, None)
        return self._cards(faces)

    def show_none_of(self, cards: Iterable[str]) -> None:
        """Let everyone know that it has none of these, as when a player cannot follow suit."""
        self._before_changing()
        faces = [self._face_of(card) for card in ([cards] if isinstance(cards, str) else cards)]
        if held := set(faces).intersection(self._faces()):
            raise ValueError(f"{self._key} does have {quote(self._cards(held)[0])}")
        self._tabletop.piles.rule_out(self._index, faces)

    # Its place in a game

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        pile = super()._laid_out(layout, name, owner)
        pile._viewers = pile._viewers_in(layout)
        kind = PileKind(self._is_ordered, pile._viewers, pile._first_faces(layout))
        pile._index = layout.add_pile(pile, kind)
        return pile

    def _viewers_in(self, layout: "Layout") -> int:
        return layout.everyone if self._is_public else 0

    def _first_faces(self, layout: "Layout") -> list[int]:
        return []

    def _described(self) -> JsonObject:
        return super()._described() | {
            "kind": "pile" if self._is_ordered else "hand",
            "is_face_up": self._is_public,
            "is_spread": self._is_spread,
            "is_in_the_middle": self._is_in_the_middle,
        }

    def _seen(self, observer: int) -> list[JsonObject]:
        layout, known = self._tabletop.layout, self._tabletop.piles.knowledge[observer]
        seen = []
        for slot in known.in_order(self._index):
            card: JsonObject = {"name": None}
            if slot.face == UNSEEN:
                card["back"] = layout.back_of(known.possible(slot))
            else:
                card["name"] = layout.cards.by_face[slot.face].name
            watchers = slot.watchers & ~self._viewers & ~only(observer)
            if seats := [seat for seat in range(layout.players) if has(watchers, seat)]:
                card["seen_by"] = seats
            seen.append(card)
        return seen

    # The steps of the operations above

    def _faces(self) -> list[int]:
        return self._tabletop.piles.faces[self._index]

    def _cards(self, faces: Iterable[int]) -> list[Card]:
        cards = self._tabletop.layout.cards.by_face
        return [cards[face] for face in faces]

    def _face_of(self, card: str) -> int:
        return self._tabletop.layout.cards.named(card)._face

    def _held(self, card: str) -> int:
        face = self._face_of(card)
        if face not in self._faces():
            raise ValueError(f"{self._key} has no {quote(card)}")
        return face

    def _other(self, pile: object) -> "Pile":
        if not isinstance(pile, Pile) or pile is self:
            raise ValueError(f"{self._key} needs another pile here, not {quote(pile)}")
        return pile

    def _before_reading(self) -> None:
        if not self._is_public:
            piles = self._tabletop.piles
            self._tabletop.before_reading(self._key, lambda eyes: piles.is_known(self._index, eyes))

    def _before_changing(self, *others: "Pile") -> None:
        is_public = self._is_public
        for other in others:
            is_public &= self._other(other)._is_public
        self._tabletop.before_changing(is_secret=not is_public)

    def _give_top(self, to: "Pile", under: bool = False) -> int:
        piles, chance = self._tabletop.piles, self._tabletop.position.chance
        seers, faces = self._viewers | to._viewers, self._faces()
        if self._is_ordered:
            return piles.move_from(self._index, len(faces) - 1, to._index, under, seers, chance)
        face = piles.pick(faces, seers, chance)
        piles.move_from_among(self._index, face, to._index, under, seers)
        return face

    def _give_all(self, to: "Pile") -> list[int]:
        piles, chance = self._tabletop.piles, self._tabletop.position.chance
        seers, faces = self._viewers | to._viewers, list(self._faces())
        if self._is_ordered:
            return [piles.move_from(self._index, 0, to._index, False, seers, chance) for _ in faces]
        if not to._is_ordered:
            self._show_all(to._viewers)
            piles.join_hands(self._index, to._index)
        elif to._is_public:
            for face in faces:
                piles.move_from_among(self._index, face, to._index, False, seers)
        else:
            return [self._give_top(to) for _ in faces]
        return faces

    def _show_all(self, seers: int) -> None:
        if seers & ~self._viewers:
            self._show_some(None, seers)

    def _show_some(self, count: int | None, seers: int) -> list[int]:
        self._before_changing()
        piles, chance = self._tabletop.piles, self._tabletop.position.chance
        count = len(self) if count is None else min(whole(count), len(self))
        seers |= self._viewers
        if self._is_ordered:
            return piles.show_top(self._index, count, seers, chance)
        faces = list(self._faces())
        if count < len(faces):
            faces = [faces.pop(faces.index(piles.pick(faces, seers, chance))) for _ in range(count)]
        piles.show_among(self._index, faces, seers)
        return faces


class Deck(Pile):
    """A face-down pile that begins with the cards of these sheets, shuffled.

    With `only`, it takes just the cards for which that function is true.
    """

    def __init__(
        self, *sheets: str, only: Callable[[Card], bool] | None = None, title: str = ""
    ) -> None:
        super().__init__(face_up=False, title=title)
        self._sheets, self._only = sheets, only

    def _first_faces(self, layout: "Layout") -> list[int]:
        return layout.faces_of(self._sheets, self._only)


class Hand(Pile):
    """Only its owner sees it. It has no order, so nobody else can tell which card leaves it."""

    _is_ordered = False

    def __init__(self, *, title: str = "") -> None:
        super().__init__(face_up=False, spread=True, title=title)

    def show(self, card: str, to: int | None = None) -> None:
        """Show one of its cards to a seat, or to everyone. It stays in the hand."""
        self._before_changing()
        tabletop, face = self._tabletop, self._held(card)
        seers = tabletop.layout.everyone if to is None else only(tabletop.seat(to))
        tabletop.piles.show_among(self._index, [face], seers | self._viewers)
        narration.shown(self, [face], to)

    def _laid_out(self, layout: "Layout", name: str, owner: int | None) -> Self:
        hand = super()._laid_out(layout, name, owner)
        if hand._title == "hands":
            hand._title = "hand"
        return hand

    def _viewers_in(self, layout: "Layout") -> int:
        if self.owner is None:
            raise SetupError(f"A hand needs an owner. Write: {self._name} = per_seat(Hand())")
        return only(self.owner)
