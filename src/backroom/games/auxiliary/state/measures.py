"""Counting: the components that must be conserved, and the figures that a simulation sums up."""

from .board import Board
from .cards import Card


def count_components(board: Board) -> dict[str, int]:
    counts = {card.name: 0 for card in board.config.cards}
    for card in _every_card(board):
        counts[card.name] += 1
    for seat, faction in enumerate(board.factions):
        cells = board.active_cells(seat) + faction.sleepers + faction.spare
        if board.mission is not None and board.mission.seat == seat:
            cells += board.mission.cells()
        counts[f"cells of seat {seat}"] = cells
    return counts


def _every_card(board: Board) -> list[Card]:
    cards = [board.card(index) for deck in board.decks for index in deck.pile + deck.discards]
    cards += [card for faction in board.factions for card in faction.hand]
    cards += [condition.card for condition in board.conditions]
    cards += [enemy.card for enemy in board.scouted]
    cards += board.drawn
    if board.crackdown is not None:
        cards.append(board.crackdown)
    if board.mission is not None:
        cards += [board.mission.card, *board.mission.prerequisites]
        if board.mission.enemy is not None:
            cards.append(board.mission.enemy)
    return cards


def measure(board: Board) -> dict[str, int]:
    """The winner's figures are the first winner's, and are left out if nobody has won."""
    figures = {
        "turns": board.turn,
        "missions_begun": board.missions_begun,
        "missions_completed": sum([faction.missions_completed for faction in board.factions]),
        "press_on_choices": board.press_on_choices,
        "missions_abandoned": board.missions_abandoned,
    }
    if board.result is not None and board.result.winners:
        winner = board.factions[board.result.winners[0]]
        figures["winner_influence"] = winner.influence
        figures["winner_influence_from_propaganda"] = winner.propaganda_influence
        figures["winner_missions"] = winner.missions_completed
    return figures
