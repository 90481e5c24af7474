"""Which words of the vocabulary go together. The checks and the workshop's menus both ask."""

from typing import Final

from ..rules.effects.deeds import TakeCards
from ..rules.effects.effect import Effect
from ..rules.effects.modifiers import Modifier
from ..state import vocabulary as words
from ..state.vocabulary import Names

PLAYED_FROM_THE_HAND: Final[Names] = (words.ITEM, words.TACTIC)
HAVE_A_LOCATION: Final[Names] = (words.LOCATION, words.MISSION)


def modifies(effect: Effect) -> int:
    return effect.MODIFIES if isinstance(effect, Modifier) else words.UNMODIFIED


def moments_for(role: str, effect: Effect) -> list[str]:
    return [it for it in effect.MOMENTS if role in words.MOMENTS[it].roles]


def could_fetch_itself(role: str, effect: Effect) -> bool:
    return role in PLAYED_FROM_THE_HAND and isinstance(effect, TakeCards)


def can_have(role: str, effect: Effect) -> bool:
    is_idle = role == words.LOCATION and modifies(effect) == words.CARDS_DRAWN
    return bool(moments_for(role, effect)) and not is_idle and not could_fetch_itself(role, effect)


def whom_for(role: str, effect: Effect, moment: str) -> Names:
    """The first is the usual one."""
    if role == words.CRACKDOWN:
        return (words.ALL_FACTIONS,)
    return (words.YOU,) if role == words.LOCATION and moment == words.ALWAYS else effect.WHOM


def is_at_a_location(effect: Effect, moment: str) -> bool:
    is_about_enemies = modifies(effect) in (words.ENEMY_NUMBERS, words.MISSION_STRENGTH)
    return is_about_enemies or moment in words.AT_A_LOCATION


def has_an_enemy(effect: Effect, moment: str) -> bool:
    return modifies(effect) == words.ENEMY_NUMBERS or moment in words.FACING_AN_ENEMY


def knows_the_mission(effect: Effect, moment: str) -> bool:
    """Whether there are wounded cells and enemies passed to count."""
    return has_an_enemy(effect, moment) or moment in words.MISSION_ENDS
