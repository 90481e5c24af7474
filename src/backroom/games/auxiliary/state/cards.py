"""A card's design, and all the designs of one game."""

from typing import Final

from backroom.core.content import Row
from backroom.core.data import JsonObject

from .names import DECK_IDS, NO_AREA
from .sentences import Holder

WORDS_ONLY: Final = "words_only"
"""The `effect` of a card that can be printed, but not played."""


def words_in(cell: int | str) -> list[str]:
    """The entries of a cell that lists several: 'weapon + papers' or '12, 6'."""
    text = str(cell).lower()
    for separator in ",;+":
        text = text.replace(separator, " ")
    return text.split()


class Card(Holder):
    """One row of a deck's sheet. All copies of a card are this same object."""

    def __init__(self, index: int, deck: int, place: int, role: str, row: Row) -> None:
        super().__init__(DECK_IDS[deck], place, role, row)
        self.index = index
        self.deck = deck
        self.flavour = str(row["flavour"])
        self.effect = str(row.get("effect", ""))
        self.is_only_words = self.effect == WORDS_ONLY
        self.printed_copies = int(row["copies"])
        self.copies = 0 if self.is_only_words else self.printed_copies
        """Those that are in play."""
        self.amount = int(row.get("amount", 0))
        self.area_id = str(row.get("location", "") or row.get("area", ""))
        self.area: int = NO_AREA
        self.is_off_the_board = False
        """Whether it is left out, as the designer has removed its location."""
        self.enemy_type = str(row.get("enemy_type", "")).lower()
        self.kind = str(row.get("kind", "")).lower()
        self.strength = int(row.get("strength", 0))
        self.needs = words_in(row.get("needs", ""))
        self.influence = int(row.get("influence", 0))
        self.steps = int(row.get("steps", 0))
        self.number = int(row.get("number", 0))
        self.more_text = ""
        """For a mission or an enemy: what its figures do not say."""

    def to_json(self) -> JsonObject:
        """The card's face. Fields that it does not use are left out."""
        face: JsonObject = {
            "name": self.name,
            "deck": DECK_IDS[self.deck],
            "role": self.role,
            "text": self.text,
            "more_text": self.more_text,
            "is_only_words": self.is_only_words or self.has_a_rule_in_words_only(),
            "flavour": self.flavour,
            "effect": self.effect,
            "amount": self.amount,
            "area": self.area_id,
            "enemy_type": self.enemy_type,
            "kind": self.kind,
            "strength": self.strength,
            "needs": list(self.needs),
            "influence": self.influence,
            "steps": self.steps,
            "number": self.number,
        }
        return {field: value for field, value in face.items() if value}


def _index_of(card: Card) -> int:
    return card.index


def in_order(cards: list[Card]) -> list[Card]:
    """Sorted, so that the order says nothing of how they were come by."""
    return sorted(cards, key=_index_of)


def distinct_indexes(cards: list[Card]) -> list[int]:
    """A move for each different card."""
    distinct: list[int] = []
    for card in cards:
        if card.index not in distinct:
            distinct.append(card.index)
    return distinct


def names_of(cards: list[Card]) -> list[str]:
    return [card.name for card in cards]


def indexes(cards: list[Card]) -> list[int]:
    return [card.index for card in cards]
