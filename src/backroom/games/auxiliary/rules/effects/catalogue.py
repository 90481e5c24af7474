"""Every effect by its name. A class that lacks anything stops the game from loading."""

from typing import Final

from backroom.core.engine.declarations import declared

from . import aids, deeds, modifiers
from .aids import RollAid
from .effect import Effect

_MODULES: Final = (deeds, aids, modifiers, "backroom.games.auxiliary.rules.effects")

EFFECTS: Final[dict[str, Effect]] = declared(Effect, *_MODULES)
ROLL_AIDS: Final[dict[str, RollAid]] = declared(RollAid, *_MODULES)
