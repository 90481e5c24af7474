"""Joins the chapters of the rules to the core's contract."""

from typing import Any, Final

from backroom.core.chance import Chance
from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.decisions import Action, FreeInput
from backroom.core.engine.declarations import declared
from backroom.core.engine.inputs import read_confirmation
from backroom.core.engine.position import Steps
from backroom.core.engine.step import Step
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.position import Ruleset

from .bots.knowledge import Knowledge
from .present import ready_actions
from .present.labels import labelled
from .present.preview import preview
from .present.view import reference_for, view_for
from .rules import activation, ending, fights, hook, muster, talking, throwing, turn
from .state.board import CONCEDE, Board
from .state.config import Config
from .state.pieces import UNCHOSEN
from .state.saving import FORM, copy_board

_RULES: Final = "backroom.games.smugglers.rules"
_STEPS: Final[Steps] = declared(
    Step, muster, activation, ready_actions, throwing, hook, talking, fights, ending, _RULES
)


class SmugglersPosition(Board):
    def steps(self) -> Steps:
        return _STEPS

    def set_up(self) -> None:
        turn.set_up(self)

    def proceed(self) -> None:
        turn.proceed(self)

    def describe(self, seat: int, move: int) -> Action:
        return labelled(self, move, super().describe(seat, move))

    def side_inputs(self, seat: int) -> list[FreeInput]:
        if not ending.may_propose_conceding(self, seat):
            return []
        return [FreeInput(CONCEDE, "Propose that all concede", "confirm", side=True)]

    def play_side_input(self, seat: int, input_id: str, value: Any) -> None:
        read_confirmation(value, input_id)
        ending.propose_conceding(self, seat)

    def preview(self, seat: int, input_id: str, draft: Any) -> JsonObject:
        return {} if input_id == CONCEDE else preview(self, input_id, draft)

    def view(self, seat: int) -> JsonObject:
        return view_for(self, seat)

    def clone(self, chance: Chance) -> Board:
        twin = SmugglersPosition(self.config, chance)
        copy_board(self, twin)
        return twin

    def redeal(self, seat: int, generator: Generator) -> None:
        for at, side in enumerate(self.fight):
            model = self.models[side.model]
            if side.erac != UNCHOSEN and not model.is_watch() and model.seat != seat:
                self.fight[at] = side.choosing(generator.below(side.stones + 1))

    def save(self) -> JsonObject:
        return FORM.save(self, self)

    def load(self, saved: JsonObject) -> None:
        FORM.fill(self, saved, self)

    def components(self) -> dict[str, int]:
        """Contraband arrives with each smuggler, so what is counted is any that has gone astray."""
        smugglers = [model for model in self.models if not model.is_watch()]
        carried = sum([model.contraband for model in smugglers])
        found = carried + len(self.loose_contraband) + sum(self.delivered)
        return {
            "contraband astray": len(smugglers) * self.config.starting_contraband - found,
            "counters": len(self.bag) + len(self.drawn),
            "watch": len(self.models) - len(smugglers),
            "markers": len(self.markers),
            "coracles": len(self.coracles),
        }

    def scores(self) -> list[int]:
        return list(self.delivered)

    def measures(self) -> dict[str, int]:
        removed = [model for model in self.models if model.is_removed and not model.is_watch()]
        has_winner = self.result is not None and bool(self.result.winners)
        return {"turns": self.turn, "smugglers_removed": len(removed), "won": int(has_winner)}

    def knowledge(self, seat: int) -> Knowledge:
        return Knowledge(self, seat)


class SmugglersRuleset(Ruleset[Board]):
    def __init__(
        self, players: int, options: Options, content: Content, rules_version: int
    ) -> None:
        self._config = Config(players, options, content, rules_version)

    def position(self, chance: Chance) -> Board:
        return SmugglersPosition(self._config, chance)

    def reference(self) -> JsonObject:
        return reference_for(self._config)
