"""What a game may offer a designer: warnings about content, help with effects, and a print kit."""

from dataclasses import dataclass
from typing import Generic

from backroom.core.data import JsonObject
from backroom.core.position import World


@dataclass(frozen=True)
class EffectHelp:
    name: str
    sheets: str
    columns: str
    example: str


class Designer(Generic[World]):
    """Its methods are given a position that has not begun, for the rules that it holds."""

    def warnings(self, world: World) -> list[str]:
        """Content that can be played but cannot work as meant, in the form of `fault_at`."""
        return []

    def left_out(self, world: World) -> str:
        """A sentence that names any content which can be printed, but not played."""
        return ""

    def effects(self) -> list[EffectHelp]:
        return []

    def vocabulary(self) -> JsonObject:
        """What the game's `designer.js` is handed, to build sentences from menus."""
        return {}

    def kit_size(self, world: World, view: JsonObject | None) -> int:
        """How many cards and other pieces with words of their own the kit would have.

        It is asked first, so that a vast kit can be refused, and must be quick.
        """
        return 0

    def kit(self, world: World, view: JsonObject | None) -> JsonObject:
        """What the game's `kit.typ` is handed. `view` is a spectator's, to fill sheets in from."""
        return {}
