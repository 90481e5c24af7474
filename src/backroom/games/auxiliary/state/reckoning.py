"""Whom a sentence affects and by how much, and the numbers that modifiers change."""

from backroom.core.data import NOBODY

from . import vocabulary as words
from .board import Board
from .cards import Card
from .names import INTELLIGENCE_DECK, NO_AREA, PROCUREMENT_DECK, TRAINING_DECK, is_location
from .pieces import Mission
from .sentences import Sentence


def count(board: Board, what: str, seat: int, mission: Mission | None) -> int:
    """`mission` is the one that is under way, or that has just ended."""
    faction = board.factions[seat]
    if what == words.COMPLETED_MISSIONS:
        return faction.missions_completed
    if what == words.SLEEPERS:
        return faction.sleepers
    if what == words.MARKERS:
        return sum(faction.markers)
    if what == words.ITEMS:
        return faction.cards_from(PROCUREMENT_DECK)
    if what == words.TACTICS:
        return faction.cards_from(TRAINING_DECK)
    if what == words.MISSIONS_IN_HAND:
        return faction.cards_from(INTELLIGENCE_DECK)
    if what == words.FACTIONS_AHEAD:
        return len([rival for rival in board.factions if rival.influence > faction.influence])
    if what == words.ACTIVE_CELLS:
        return _active_cells(board, seat)
    if mission is None or mission.seat != seat:
        return 0
    return mission.wounded if what == words.WOUNDED_CELLS else len(mission.beaten)


def _active_cells(board: Board, seat: int) -> int:
    """With those on a mission, and without those that it must yet choose to give up."""
    cells, away = board.active_cells(seat), board.mission
    if away is not None and away.seat == seat:
        cells += away.unhurt
    for demand in board.must_comply:
        if demand.seat == seat and demand.is_for_a_cell():
            cells -= 1
    return max(0, cells)


def amount_for(
    board: Board, sentence: Sentence, owner: int, seat: int, mission: Mission | None
) -> int:
    """How much of a sentence falls on a seat: 0 if it is not affected, and else at least 1."""
    if seat == NOBODY:  # a spectator is shown what binds everyone alike
        is_for_all = sentence.whom == words.ALL_FACTIONS
        return (
            sentence.amount if is_for_all and not (sentence.condition or sentence.for_each) else 0
        )
    if not _is_meant(board, sentence.whom, owner, seat):
        return 0
    if sentence.condition:
        found = count(board, sentence.condition, seat, mission)
        if found < sentence.at_least or 0 < sentence.below <= found:
            return 0
    amount = max(1, sentence.amount)
    if sentence.for_each:
        return min(amount * count(board, sentence.for_each, seat, mission), words.LARGEST_AMOUNT)
    return amount


def _is_meant(board: Board, whom: str, owner: int, seat: int) -> bool:
    if whom == words.YOU:
        return seat == owner
    if whom == words.ALL_FACTIONS:
        return True
    if whom == words.RIVALS:
        return seat != owner
    lead = board.factions[seat].influence - board.factions[owner].influence
    return lead > 0 if whom == words.RIVALS_AHEAD else lead < 0


def modifier(board: Board, what: int, seat: int, area: int, enemy_type: str = "") -> int:
    """The total of the cards in force, the factions' powers and the location's own rules."""
    total = 0
    if not board.conditions and not board.config.has_standing_modifiers:
        return total
    for condition in board.conditions:
        sentences = condition.card.sentences
        total += _total(board, sentences, condition.played_by, what, seat, area, enemy_type)
    config = board.config
    if config.has_standing_modifiers:
        for owner, faction in enumerate(board.factions):
            power = config.factions[faction.colour].sentences
            total += _total(board, power, owner, what, seat, area, enemy_type)
        if is_location(area):
            rules = config.areas.location(area).sentences
            total += _total(board, rules, seat, what, seat, area, enemy_type)
    return total


def _total(
    board: Board,
    sentences: list[Sentence],
    owner: int,
    what: int,
    seat: int,
    area: int,
    enemy_type: str,
) -> int:
    total = 0
    for sentence in sentences:
        if sentence.modifies == what and sentence.holds_against(enemy_type):
            is_here = sentence.holds_at(area) and sentence.area in (NO_AREA, area)
            if is_here:
                total += sentence.sign * amount_for(board, sentence, owner, seat, board.mission)
    return total


def number_to_beat(board: Board, seat: int, enemy: Card, location: int) -> int:
    """A roll must be strictly below this."""
    return enemy.number + modifier(board, words.ENEMY_NUMBERS, seat, location, enemy.enemy_type)


def strength_of(board: Board, seat: int, mission: Card) -> int:
    return max(1, mission.strength + modifier(board, words.MISSION_STRENGTH, seat, mission.area))


def cards_to_draw(board: Board, seat: int, area: int) -> int:
    return max(1, board.config.cards_drawn + modifier(board, words.CARDS_DRAWN, seat, area))
