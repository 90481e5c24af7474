"""What a game may offer a designer: warnings, help with effects, a rulebook's parts, and a kit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal

from backroom.core.data import JsonObject
from backroom.core.events import Event
from backroom.core.position import World

CARD_SIZE = (63.0, 88.0)
PAGE_SIZE = (186.0, 255.0)
"""The largest board that is printed in one piece, on A4 and on Letter alike."""

BotGames = Callable[[int], Iterator[tuple[list[Event], World]]]
"""Given a seed, it plays a game, and yields each move's events with the position after them."""


@dataclass(frozen=True)
class EffectHelp:
    name: str
    sheets: str
    columns: str
    example: str


@dataclass(frozen=True)
class Component:
    """A thing to print, `count` times. Its `size` is in millimetres.

    The game's `print/components.typ` draws its `face` and its `back`, and must need nothing else
    to do so: two components whose faces are equal are taken to look the same. A rulebook counts
    components by `group`. Cards and tokens with the same `page` title are printed together. A
    token is round, and a sheet is written on and may run to several pages.
    """

    name: str
    group: str
    kind: Literal["card", "token", "board", "sheet"]
    size: tuple[float, float]
    face: JsonObject
    back: JsonObject | None = None
    count: int = 1
    page: str = "Cards"


@dataclass(frozen=True)
class Supply:
    """A thing that players bring. `form` is "bag", "coin", a die such as "d6", or ""."""

    name: str
    count: int = 1
    form: str = ""


def dice(sides: int, count: int = 1, purpose: str = "") -> Supply:
    name = f"{sides}-sided {'die' if count == 1 else 'dice'} (d{sides})"
    return Supply(f"{name}, {purpose}" if purpose else name, count, f"d{sides}")


class Designer(Generic[World]):
    """Its methods are given a position that has not begun, for the rules that it holds."""

    template: Path | None = None
    """The Typst file that draws the components, unless the game has a `print/components.typ`."""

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

    def facts(self, world: World) -> JsonObject:
        """What `rules.md` needs to know, beyond the options, the content and the reference."""
        return {}

    def diagram(self, world: World) -> str:
        """The set-up, as SVG. It goes into pages as it is, so it must hold no designer's words."""
        return ""

    def examples(self, world: World, bot_games: BotGames[World]) -> dict[str, list[str]]:
        """The steps of each worked example, by the name that `rules.md` knows it by."""
        return {}

    def kit_size(self, world: World, view: JsonObject | None) -> int:
        """How many cards and other pieces with words of their own the kit would have.

        It is asked first, so that a vast kit can be refused, and must be quick.
        """
        return 0

    def components(self, world: World, view: JsonObject | None) -> list[Component]:
        """`view` is a spectator's, to fill sheets in from."""
        return []

    def supplies(self, world: World) -> list[Supply]:
        return []

    def kit(self, world: World, view: JsonObject | None) -> JsonObject:
        """For a game that lays out its whole kit itself: what its `print/kit.typ` is handed."""
        return {}
