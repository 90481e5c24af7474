"""Chances, worked out from what the asking seat knows."""

from typing import Final

from backroom.core.threads import let_other_threads_run

from .board import Board
from .cards import Card
from .names import ENEMY_DECK
from .pieces import Mission
from .reckoning import modifier, number_to_beat, strength_of
from .vocabulary import ENEMY_NUMBERS

HITS_PER_CELL: Final = 2
_PAIR: Final = 2
_ENEMIES_AT_A_STRETCH: Final = 5000


def chance_below(number: int, sides: int, dice: int = 1) -> float:
    """The chance that the lowest of some dice is strictly below a number."""
    one_die = min(max(number - 1, 0), sides) / sides
    return one_die if dice == 1 else 1.0 - (1.0 - one_die) ** dice


def endurance_odds(
    enemies: list[list[int]], endurance: int, sides: int, two_dice_down_to: int = 0
) -> list[float]:
    """How a mission ends with no modifiers, always pressing on.

    `endurance` is the number of hits that would lose the last cell. The result gives the chance of
    ending with each endurance; its first entry is the chance of failing. Each enemy is a list of
    equally likely numbers. Two dice are rolled while endurance is at least `two_dice_down_to`,
    unless that is 0.
    """
    odds = [0.0] * endurance + [1.0]
    for numbers in enemies:
        after = [odds[0]] + [0.0] * endurance
        for place, number in enumerate(numbers):
            if place % _ENEMIES_AT_A_STRETCH == 0:
                let_other_threads_run()
            still_facing = 0.0
            for left in range(endurance, 0, -1):
                still_facing += odds[left] / len(numbers)
                dice = _PAIR if 0 < two_dice_down_to <= left else 1
                passing = still_facing * chance_below(number, sides, dice)
                after[left] += passing
                still_facing -= passing
            after[0] += still_facing
        odds = after
    return odds


def enemies_ahead(board: Board, seat: int, location: int, count: int) -> list[list[int]]:
    """The numbers that each of the next enemies could have, as far as a seat knows.

    Unseen enemies are taken as independent draws, so odds built on this are close but not exact.
    """
    unseen = board.decks[ENEMY_DECK].pile + [
        enemy.card.index for enemy in board.scouted if seat not in enemy.seen_by
    ]
    before_refill = len(board.scouted) + len(board.decks[ENEMY_DECK].pile)
    ahead: list[list[int]] = []
    for place in range(count):
        let_other_threads_run()
        if place < len(board.scouted) and seat in board.scouted[place].seen_by:
            pool = [board.scouted[place].card.index]
        elif place < before_refill:
            pool = sorted(unseen)
        else:
            pool = board.config.full_decks[ENEMY_DECK]
        ahead.append([number_to_beat(board, seat, board.card(index), location) for index in pool])
    return ahead


def typical_unseen(board: Board, seat: int) -> int:
    """The mean number of the enemies that a seat has not seen, rounded down; or 0."""
    pile = board.decks[ENEMY_DECK].pile
    total = _total_number(board, pile)
    count = len(pile)
    for enemy in board.scouted:
        if seat not in enemy.seen_by:
            total += enemy.card.number
            count += 1
    return total // max(1, count)


def typical_numbers(board: Board, seat: int, location: int, count: int, unseen: int) -> list[int]:
    """About the mean of each list of `enemies_ahead`. `unseen` is `typical_unseen`."""
    pile = board.decks[ENEMY_DECK].pile
    change = modifier(board, ENEMY_NUMBERS, seat, location)
    numbers: list[int] = []
    for place in range(count):
        if place < len(board.scouted) and seat in board.scouted[place].seen_by:
            numbers.append(number_to_beat(board, seat, board.scouted[place].card, location))
        elif place < len(board.scouted) + len(pile):
            numbers.append(unseen + change)
        else:
            deck = board.config.full_decks[ENEMY_DECK]
            numbers.append(_total_number(board, deck) // len(deck) + change)
    return numbers


def _total_number(board: Board, enemies: list[int]) -> int:
    cards = board.config.cards
    total = 0
    for index in enemies:
        total += cards[index].number
    return total


def _success(board: Board, enemies: list[list[int]], unhurt: int, wounded: int) -> float:
    """Hits are taken so that both cells of a joint mission stand for as long as they can."""
    rolls_two = board.config.best_of_two and unhurt + wounded == _PAIR
    endurance = HITS_PER_CELL * unhurt + wounded
    odds = endurance_odds(enemies, endurance, board.config.mission_die, _PAIR if rolls_two else 0)
    return 1.0 - odds[0]


def chance_to_complete(board: Board, seat: int, card: Card, cells: int) -> float:
    """For a mission that is yet to begin, with no modifiers and always pressing on."""
    enemies = enemies_ahead(board, seat, card.area, strength_of(board, seat, card))
    return _success(board, enemies, cells, 0)


def enemies_left(board: Board, mission: Mission) -> list[list[int]]:
    """The enemy that a mission faces, if any, and those that are yet to come."""
    location, enemy = mission.card.area, mission.enemy
    facing = [] if enemy is None else [[number_to_beat(board, mission.seat, enemy, location)]]
    to_come = mission.strength - len(mission.beaten) - len(facing)
    return facing + enemies_ahead(board, mission.seat, location, to_come)


def chance_to_finish(board: Board, mission: Mission, unhurt: int, wounded: int) -> float:
    """For a mission under way, if these cells went on with it."""
    return _success(board, enemies_left(board, mission), unhurt, wounded)
