"""Reads the five decks."""

from typing import Final

from backroom.core.content import Content, Row, fault_at
from backroom.core.errors import unknown
from backroom.core.threads import let_other_threads_run

from ..state import vocabulary as words
from ..state.cards import WORDS_ONLY, Card, words_in
from ..state.names import DECK_IDS, INTELLIGENCE_DECK, PROCUREMENT_DECK, RULEBOOK_LOCATIONS
from ..state.sentences import Holder
from ..state.setting import Areas
from ..state.shorthands import CUSTOM, INFLUENCE_SHORTHANDS, REWARD, SHORTHANDS
from .sentences import Problems, add_sentence

ROLE_BY_DECK: Final = (words.ITEM, words.MISSION, words.TACTIC, words.ENEMY, words.CRACKDOWN)
_ON_EVERY_CARD: Final = ("name", "copies", "effect", "flavour", "wording", "image")


def fault_of(holder: Holder, column: str, problem: str) -> str:
    return fault_at(holder.sheet, holder.place, column, problem)


def read_cards(content: Content, areas: Areas, faults: list[str]) -> list[Card]:
    """Each has the sentence that its own row stands for. Adds every fault to `faults`."""
    cards: list[Card] = []
    names: set[str] = set()
    for deck, sheet in enumerate(DECK_IDS):
        for place, row in enumerate(content[sheet]):
            let_other_threads_run()
            card, problems = read_card(len(cards), deck, place, row, areas)
            if card.name in names:
                problems.append(("name", "Another card has this name."))
            faults += [fault_of(card, column, problem) for column, problem in problems]
            names.add(card.name)
            cards.append(card)
    if not any(card.role == words.ENEMY and card.copies > 0 for card in cards):
        faults.append("enemy: The deck needs at least one card.")
    return cards


def read_card(index: int, deck: int, place: int, row: Row, areas: Areas) -> tuple[Card, Problems]:
    card = Card(index, deck, place, _role_of(deck, row), row)
    if card.role == words.ENEMY:
        return card, []
    problems = _column_problems(card, row) + _find_area(card, "area" in row, areas)
    shorthand = SHORTHANDS[card.effect]
    if not problems and shorthand.sentence and not card.is_off_the_board:
        columns = {part: it for it, part in (shorthand.requires | shorthand.allows).items()}
        found = add_sentence(card, shorthand.for_card(row), areas, None)
        problems = [(columns.get(part, "effect"), problem) for part, problem in found]
    return card, problems


def add_reward(card: Card, areas: Areas) -> None:
    """An influence card pays last."""
    if card.role == words.INFLUENCE and not card.is_only_words:
        for effect, amount in (("gain_influence", card.influence), ("lower_track", card.steps)):
            if amount:
                add_sentence(card, {"does": effect, "amount": amount}, areas, None)


def _role_of(deck: int, row: Row) -> str:
    effect = row.get("effect")
    if effect in INFLUENCE_SHORTHANDS:
        return words.INFLUENCE
    if effect in (CUSTOM, WORDS_ONLY):
        is_mission = effect == WORDS_ONLY and row.get("strength") and row.get("location")
        if (deck == INTELLIGENCE_DECK and not is_mission) or (
            deck == PROCUREMENT_DECK and not row.get("kind")
        ):
            return words.INFLUENCE
    return ROLE_BY_DECK[deck]


def _column_problems(card: Card, row: Row) -> Problems:
    """A column that the effect needs must be filled, and one that it would ignore must not be."""
    shorthand = SHORTHANDS[card.effect]
    required = list(shorthand.requires) + (["kind"] if card.role == words.ITEM else [])
    reward = list(REWARD) if card.role in (words.INFLUENCE, words.MISSION) else []
    used = [*required, *shorthand.allows, *reward, *_ON_EVERY_CARD]
    problems: Problems = [
        (
            column,
            "Write what it says."
            if column == "wording"
            else f"The effect {card.effect} needs a value here.",
        )
        for column in required
        if not row.get(column)
    ]
    for column, value in row.items():
        if value and column not in used and not card.is_only_words:
            problems.append((column, f"The effect {card.effect} has no use for this."))
    if len(words_in(card.kind)) > 1:
        problems.append(("kind", "An item has one kind, in one word."))
    return problems


def _find_area(card: Card, may_be_any: bool, areas: Areas) -> Problems:
    """A card for one of the rulebook's locations is left out if the designer has removed that."""
    known = areas.ids if may_be_any else [location.id for location in areas.locations]
    if card.area_id in known:
        card.area = areas.ids.index(card.area_id)
    elif card.area_id in RULEBOOK_LOCATIONS:
        card.is_off_the_board = True
        card.copies = card.printed_copies = 0
    elif card.area_id:
        column = "area" if may_be_any else "location"
        return [(column, unknown(column, card.area_id, known))]
    return []
