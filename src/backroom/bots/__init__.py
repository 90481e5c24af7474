"""Bots that play any game, and the look-up of bots by name."""

from collections.abc import Callable

from backroom.bots.random_bot import RandomBot
from backroom.core.bot import Bot
from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, unknown
from backroom.core.generator import Generator


def bots_for(definition: GameDefinition) -> dict[str, Callable[[Generator], Bot]]:
    """Every bot that can play a game, its own first."""
    return {**definition.bots, "random": RandomBot}


def find_bot(definition: GameDefinition, name: str) -> Callable[[Generator], Bot]:
    bots = bots_for(definition)
    if name not in bots:
        raise SetupError(unknown("bot", name, bots))
    return bots[name]
