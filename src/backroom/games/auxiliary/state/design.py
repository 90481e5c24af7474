"""All that the sheets say, once they are read and checked."""

from typing import Final

from backroom.core.presentation import PictureIndex
from backroom.core.wording import listed

from .cards import Card
from .sentences import Holder, Sentence
from .setting import Areas, FactionSheet, Track
from .vocabulary import ENEMY, FACTION, LOCATION

_PART_LEFT_OUT: Final = {FACTION: "the power of ", LOCATION: "the rule of ", ENEMY: "the rule of "}


class Design:
    def __init__(
        self,
        cards: list[Card],
        factions: list[FactionSheet],
        areas: Areas,
        track: Track,
        pictures: PictureIndex,
    ) -> None:
        self.pictures = pictures
        self.cards = cards
        self.factions = factions
        self.areas = areas
        self.track = track
        self.holders: list[Holder] = [*cards, *factions, *areas.locations]
        self.strays: list[tuple[int, str]] = []
        """Each row of `effects` that belongs to nothing in play: its place, and the name in it."""

    def sentences(self) -> list[Sentence]:
        return [sentence for holder in self.holders for sentence in holder.sentences]

    def only_words(self) -> list[Holder]:
        """The cards, powers and locations' rules that can be printed, but not played."""
        cards = [card for card in self.cards if card.is_only_words and card.printed_copies]
        return [*cards, *[holder for holder in self.holders if holder.has_a_rule_in_words_only()]]

    def left_out_in_words(self) -> str:
        names = [_PART_LEFT_OUT.get(it.role, "") + it.name for it in self.only_words()]
        return f"Left out, as only words: {listed(names)}." if names else ""
