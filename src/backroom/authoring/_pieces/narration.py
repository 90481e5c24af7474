"""The log's lines about cards. All hear what happened, and those who saw the cards hear which.

A record is checked against these events' kinds, data and audiences, so only their words may change.
"""

from typing import TYPE_CHECKING

from backroom.authoring._secrets.bits import members
from backroom.core.data import JsonObject
from backroom.core.events import Words
from backroom.core.wording import counted, listed

if TYPE_CHECKING:
    from backroom.authoring._pieces.pile import Pile

DRAWN_BY = "drawn_by"
"""In the event that names cards which chance gave to a seat: that seat."""
_MOST_NAMED_IN_PUBLIC = 4


class Transfer:
    """Cards that went from one pile to another."""

    def __init__(
        self, source: "Pile", to: "Pile", faces: list[int], seers: int = 0, is_under: bool = False
    ) -> None:
        self.source, self.to, self.faces, self.is_under = source, to, faces, is_under
        self.seers = seers | source._viewers | to._viewers

    @property
    def is_public(self) -> bool:
        return self.seers == self.to._tabletop.layout.everyone

    def names(self) -> list[str]:
        return _names(self.to, self.faces)

    def in_words(self) -> str:
        is_named = self.is_public and len(self.faces) <= _MOST_NAMED_IN_PUBLIC
        return listed(self.names()) if is_named else _so_many(self.to, len(self.faces))

    def to_json(self) -> JsonObject:
        cards = self.names() if self.is_public else [None] * len(self.faces)
        return {"from": self.source._key, "to": self.to._key, "cards": cards}


def drawn(transfer: Transfer) -> None:
    if not _is_news([transfer]):
        return
    source, taker, cards = transfer.source, transfer.to.owner, transfer.in_words()
    is_from_a_deck = source._is_ordered and not source._is_public
    if taker is None or source is transfer.to:
        words = _goes(transfer)
    else:
        verb = "draws" if is_from_a_deck else "takes"
        words = [taker, f" {verb} {cards} from ", *source._in_words(), "."]
    _tell(words, [transfer], is_luck=is_from_a_deck, beats=0 if is_from_a_deck else 1)


def dealt(transfers: list[Transfer]) -> None:
    if _is_news(transfers):
        source, count = transfers[0].source, sum(len(each.faces) for each in transfers)
        verb = "is" if count == 1 else "are"
        words = [f"{_so_many(source, count)} {verb} dealt from ", *source._in_words(), "."]
        _tell(words, transfers, is_luck=not source._is_public)


def moved(transfer: Transfer, verb: str) -> None:
    if not _is_news([transfer]):
        return
    source, to, card = transfer.source, transfer.to, transfer.in_words()
    words: Words
    if source.owner is None and to.owner is None:
        words = _goes(transfer)
    elif source.owner is None:
        assert to.owner is not None
        words = [to.owner, f" {verb or 'takes'} {card} from ", *source._in_words(), "."]
    elif to.owner not in (None, source.owner):
        assert to.owner is not None
        words = [source.owner, f" {verb or 'gives'} {card} to ", to.owner, "."]
    elif verb or to._is_public:
        words = [source.owner, f" {verb or 'plays'} {card}."]
    else:
        where = "in" if not to._is_ordered else "under" if transfer.is_under else "on"
        words = [source.owner, f" puts {card} {where} ", *to._in_words(), "."]
    _tell(words, [transfer], beats=1)


def gathered(transfers: list[Transfer]) -> None:
    if not _is_news(transfers):
        return
    to, full = transfers[0].to, [each for each in transfers if each.faces]
    cards = _so_many(to, sum(len(each.faces) for each in full))
    words: Words = [f"{cards} go to ", *to._in_words(), "."]
    if to.owner is not None:
        origin = [" from ", *full[0].source._in_words()] if len(full) == 1 else []
        words = [to.owner, f" takes {cards}", *origin, "."]
    elif len(full) == 1:
        words = _goes(full[0])
    _tell(words, full, beats=1)


def swapped(transfers: list[Transfer]) -> None:
    if _is_news(transfers):
        one, other = (each.source._in_words() for each in transfers)
        _tell([*one, " and ", *other, " are swapped."], transfers, beats=1)


def shuffled(pile: "Pile") -> None:
    pile._tabletop.tell("shuffled", [*pile._in_words(), " is shuffled."], {"pile": pile._key})


def peeked(pile: "Pile", seat: int, faces: list[int]) -> None:
    if faces and pile._tabletop.is_heard:
        words = [seat, " looks at ", *_part_of(pile, len(faces)), "."]
        pile._tabletop.tell("peeked", words, {"pile": pile._key}, beats=1)
        _tell_seers(pile, faces, sorted({seat, *_seats_in(pile, pile._viewers)}), {}, beats=2)


def shown(pile: "Pile", faces: list[int], to: int | None) -> None:
    if not faces or not pile._tabletop.is_heard:
        return
    names, owner = _names(pile, faces), pile.owner
    if to is not None:
        assert owner is not None
        words: Words = [owner, " shows a card to ", to, "."]
        pile._tabletop.tell("peeked", words, {"pile": pile._key}, beats=1)
        _tell_seers(pile, faces, sorted({owner, to}), {}, beats=2)
        return
    words = [*_part_of(pile, len(faces)), f": {listed(names)}."]
    if owner is not None:
        words = [owner, f" shows {listed(names)}."]
    pile._tabletop.tell("seen", words, {"pile": pile._key, "cards": names}, beats=2)


def _is_news(transfers: list[Transfer]) -> bool:
    return any(each.faces and each.to._tabletop.is_heard for each in transfers)


def _tell(words: Words, transfers: list[Transfer], is_luck: bool = False, beats: int = 0) -> None:
    moves = [each.to_json() for each in transfers if each.faces]
    drawers = [each.to.owner if is_luck else None for each in transfers if each.faces]
    for move, drawer in zip(moves, drawers, strict=True):
        if drawer is not None and None not in move["cards"]:
            move[DRAWN_BY] = drawer
    transfers[0].to._tabletop.tell("moved", words, {"moves": moves}, beats=beats)
    for each in transfers:
        if each.faces and each.seers and not each.is_public:
            luck = {DRAWN_BY: each.to.owner} if is_luck and each.to.owner is not None else {}
            facts = {"from": each.source._key} | luck
            _tell_seers(each.to, each.faces, _seats_in(each.to, each.seers), facts)


def _tell_seers(
    pile: "Pile", faces: list[int], seats: list[int], facts: JsonObject, beats: int = 0
) -> None:
    names = _names(pile, faces if pile._is_ordered else sorted(faces))
    noun = pile._tabletop.layout.noun
    words: Words = [f"The {noun}{' is' if len(names) == 1 else 's are'} {listed(names)}."]
    data = {"pile": pile._key, "cards": names} | facts
    pile._tabletop.tell("seen", words, data, to=seats, beats=beats)


def _goes(transfer: Transfer) -> Words:
    verb = "goes" if len(transfer.faces) == 1 else "go"
    source, to = transfer.source._in_words(), transfer.to._in_words()
    way = " to the bottom of " if transfer.is_under else " to "
    return [f"{transfer.in_words()} {verb} from ", *source, way, *to, "."]


def _part_of(pile: "Pile", count: int) -> Words:
    if count == len(pile):
        return pile._in_words()
    part = _so_many(pile, count)
    if pile._is_ordered:
        part = f"the top {part.removeprefix('a ')}"
    return [f"{part} of ", *pile._in_words()]


def _so_many(pile: "Pile", count: int) -> str:
    noun = pile._tabletop.layout.noun
    return f"a {noun}" if count == 1 else counted(count, noun)


def _names(pile: "Pile", faces: list[int]) -> list[str]:
    return [card.name for card in pile._cards(faces)]


def _seats_in(pile: "Pile", observers: int) -> list[int]:
    return [each for each in members(observers) if each < pile._tabletop.layout.players]
