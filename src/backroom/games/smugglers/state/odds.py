"""Exact chances of being spotted, of talking, and of a fight."""

from functools import cache
from math import ceil, comb

from ..geometry.shapes import TOLERANCE
from .board import Board
from .config import D6, Config
from .pieces import Side, Talk


def total_needed(distance: float) -> int:
    """The least that the dice must show to equal or exceed a distance."""
    return max(0, ceil(distance - TOLERANCE))


@cache
def _ways_to_reach(dice: int, total: int) -> int:
    if dice == 0:
        return 1 if total <= 0 else 0
    return sum([_ways_to_reach(dice - 1, total - face) for face in range(1, D6 + 1)])


def chance_to_reach(dice: int, distance: float) -> float:
    total = total_needed(distance)
    return 0.0 if total > dice * D6 else _ways_to_reach(dice, total) / float(D6**dice)


def _chances_by_blows(erac: int, enemy_oran: int) -> list[float]:
    chances = [0.0] * (erac + 1)
    for hits in range(erac + 1):
        for parries in range(enemy_oran + 1):
            ways = comb(erac, hits) * comb(enemy_oran, parries)
            chances[max(0, hits - parries)] += ways / float(1 << (erac + enemy_oran))
    return chances


@cache
def chance_of_a_blow(erac: int, enemy_oran: int) -> float:
    return 1.0 - _chances_by_blows(erac, enemy_oran)[0]


@cache
def chance_to_remove(erac: int, enemy_oran: int, toughness: int) -> float:
    saving = (D6 + 1 - toughness) / D6
    all_saved = 1.0
    removed = 0.0
    for chance in _chances_by_blows(erac, enemy_oran):
        removed += chance * (1.0 - all_saved)
        all_saved *= saving
    return removed


def chance_to_cast_at_least(stones: int, successes: int) -> float:
    ways = sum([comb(stones, count) for count in range(successes, stones + 1)])
    return ways / float(1 << stones)


def chances_of_fight(board: Board, own: Side, erac: int, other: Side) -> tuple[float, float]:
    """Of being removed, and of removing the enemy. A rival's secret mix is taken as random."""
    enemy = board.models[other.model]
    mixes = [other.erac] if enemy.is_watch() else list(range(other.stones + 1))
    toughness, enemy_toughness = board.models[own.model].profile.toughness, enemy.profile.toughness
    lost = 0.0
    won = 0.0
    for enemy_erac in mixes:
        lost += chance_to_remove(enemy_erac, own.stones - erac, toughness) / len(mixes)
        won += chance_to_remove(erac, other.stones - enemy_erac, enemy_toughness) / len(mixes)
    return lost, won


def chances_of_talk(config: Config, erac: int, oran: int) -> tuple[float, float]:
    """Of being let go, and of No Trouble, with no recast."""
    free = 1.0 - chance_of_a_blow(config.watch_talk_erac, oran)
    return free, free * chance_of_a_blow(erac, config.watch_talk_oran)


def chances_of_recast(talk: Talk) -> tuple[float, float]:
    free = chance_to_cast_at_least(talk.own.oran, talk.against.erac_up)
    return free, free * chance_to_cast_at_least(talk.own.erac, talk.against.oran_up + 1)
