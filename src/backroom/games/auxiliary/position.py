"""Joins the chapters of the rules to the core's contract."""

from typing import Final

from backroom.core.chance import Chance
from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.engine.declarations import declared
from backroom.core.engine.position import Steps
from backroom.core.engine.step import Step
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.position import Ruleset

from .bots.knowledge import Knowledge
from .content_check.reading import read_design
from .present.view import reference_for, view_for
from .rules import crackdowns, mission_start, missions, operations, orders, special_operations, turn
from .state.board import Board
from .state.config import Config
from .state.measures import count_components, measure
from .state.redeal import redeal
from .state.saving import FORM, copy_board, load_board

_RULES: Final = "backroom.games.auxiliary.rules"
_STEPS: Final[Steps] = declared(
    Step, orders, operations, special_operations, mission_start, missions, crackdowns, _RULES
)


class AuxiliaryPosition(Board):
    def steps(self) -> Steps:
        return _STEPS

    def set_up(self) -> None:
        turn.set_up(self)

    def proceed(self) -> None:
        turn.proceed(self)

    def view(self, seat: int) -> JsonObject:
        return view_for(self, seat)

    def clone(self, chance: Chance) -> Board:
        twin = AuxiliaryPosition(self.config, chance)
        copy_board(self, twin)
        return twin

    def redeal(self, seat: int, generator: Generator) -> None:
        redeal(self, seat, generator)

    def save(self) -> JsonObject:
        return FORM.save(self, self)

    def load(self, saved: JsonObject) -> None:
        load_board(self, saved)

    def components(self) -> dict[str, int]:
        return count_components(self)

    def scores(self) -> list[int]:
        return [faction.influence for faction in self.factions]

    def measures(self) -> dict[str, int]:
        return measure(self)

    def knowledge(self, seat: int) -> Knowledge:
        return Knowledge(self, seat)


class AuxiliaryRuleset(Ruleset[Board]):
    def __init__(
        self, players: int, options: Options, content: Content, rules_version: int
    ) -> None:
        self._config = Config(players, options, read_design(content, players), rules_version)

    def position(self, chance: Chance) -> Board:
        return AuxiliaryPosition(self._config, chance)

    def reference(self) -> JsonObject:
        return reference_for(self._config)
