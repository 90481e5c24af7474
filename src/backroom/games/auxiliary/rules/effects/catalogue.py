"""Every effect by its name. A class that lacks anything stops the game from loading."""

from typing import Final

from backroom.core.engine.declarations import declared
from backroom.core.errors import RulesFault

from . import aids, deeds, modifiers
from .aids import Aid, Preparation, RollAid
from .deeds import InfluenceEffect
from .effect import Effect
from .modifiers import Crackdown

_MODULES: Final = (aids, deeds, modifiers, "backroom.games.auxiliary.rules.effects")

EFFECTS: Final[dict[str, Effect]] = declared(Effect, *_MODULES)
ROLL_AIDS: Final[dict[str, RollAid]] = declared(RollAid, *_MODULES)
PREPARATIONS: Final[dict[str, Preparation]] = declared(Preparation, *_MODULES)
AIDS: Final[dict[str, Aid]] = {**ROLL_AIDS, **PREPARATIONS}
INFLUENCE_EFFECTS: Final[dict[str, InfluenceEffect]] = declared(InfluenceEffect, *_MODULES)
CRACKDOWNS: Final[dict[str, Crackdown]] = declared(Crackdown, *_MODULES)

for _name in EFFECTS.keys() - {*AIDS, *INFLUENCE_EFFECTS, *CRACKDOWNS}:
    raise RulesFault(
        f"The effect {_name} lacks a moment to be played. "
        "Make it a RollAid, a Preparation, an InfluenceEffect or a Crackdown."
    )
