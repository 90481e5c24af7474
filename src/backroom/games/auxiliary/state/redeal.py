"""Reshuffles whatever a seat cannot know.

The unknown cards are pooled and sorted first, so nothing of the true deal survives. What a seat
knew of discards is forgotten once they have refilled their deck.
"""

from backroom.core.data import EVERYONE
from backroom.core.generator import Generator
from backroom.core.threads import let_other_threads_run

from .board import Board
from .cards import Card, in_order, indexes
from .names import ENEMY_DECK, HAND_DECKS, PROCUREMENT_DECK
from .pieces import Faction, ScoutedEnemy
from .vocabulary import INFLUENCE


def redeal(board: Board, seat: int, generator: Generator) -> None:
    for deck in HAND_DECKS:
        let_other_threads_run()
        _redeal_deck(board, deck, seat, generator)
    for owner, faction in enumerate(board.factions):
        if owner != seat:
            faction.hand = in_order(faction.hand)
    _redeal_enemies(board, seat, generator)


def _take_hidden_cards(faction: Faction, deck: int) -> list[Card]:
    hidden = [card for card in faction.hand if card.deck == deck]
    shown = [card for card in faction.shown if card.deck == deck]
    for card in shown:
        hidden.remove(card)
    faction.hand = [card for card in faction.hand if card.deck != deck] + shown
    return hidden


def _redeal_deck(board: Board, number: int, seat: int, generator: Generator) -> None:
    deck = board.decks[number]
    unseen_discards = [
        place
        for place, seen_by in enumerate(deck.discards_seen_by)
        if seen_by not in (EVERYONE, seat)
    ]
    is_drawn_unseen = seat != board.drawn_by and bool(board.drawn) and board.drawn[0].deck == number

    unknown = [board.card(index) for index in deck.pile]
    unknown += [board.card(deck.discards[place]) for place in unseen_discards]
    if is_drawn_unseen:
        unknown += board.drawn
    owed: list[int] = []
    for owner, faction in enumerate(board.factions):
        hidden = [] if owner == seat else _take_hidden_cards(faction, number)
        unknown += hidden
        owed.append(len(hidden))
    unknown = in_order(unknown)

    mission = board.mission
    if number == PROCUREMENT_DECK and mission is not None and mission.seat != seat:
        owner_of_mission = board.factions[mission.seat]
        owed[mission.seat] -= _deal_needs(owner_of_mission, mission.still_needs, unknown, generator)
    holdable = [card for card in unknown if card.role != INFLUENCE]
    for faction, count in zip(board.factions, owed, strict=True):
        for _ in range(count):
            card = generator.take(holdable)
            unknown.remove(card)
            faction.hand.append(card)
    if is_drawn_unseen:
        board.drawn = [generator.take(unknown) for _ in board.drawn]
    for place in unseen_discards:
        deck.discards[place] = generator.take(unknown).index
    deck.pile = indexes(unknown)


def _deal_needs(
    faction: Faction, needs: list[str], unknown: list[Card], generator: Generator
) -> int:
    """Whoever has begun a mission is known to hold its prerequisites. Returns the cards dealt."""
    known_kinds = [card.kind for card in faction.hand]
    dealt = 0
    for kind in needs:
        if kind in known_kinds:
            known_kinds.remove(kind)
            continue
        item = generator.take([card for card in unknown if card.kind == kind])
        unknown.remove(item)
        faction.hand.append(item)
        dealt += 1
    return dealt


def _redeal_enemies(board: Board, seat: int, generator: Generator) -> None:
    deck = board.decks[ENEMY_DECK]
    unseen = [place for place, enemy in enumerate(board.scouted) if seat not in enemy.seen_by]
    deck.pile = sorted(deck.pile + [board.scouted[place].card.index for place in unseen])
    for place in unseen:
        card = board.card(generator.take(deck.pile))
        board.scouted[place] = ScoutedEnemy(card, board.scouted[place].seen_by)
