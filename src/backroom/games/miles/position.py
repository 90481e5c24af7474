"""Joins the chapters of the rules to the core's contract."""

from typing import Any, Final

from backroom.core.chance import Chance
from backroom.core.content import Content
from backroom.core.data import NOBODY, JsonObject
from backroom.core.decisions import FreeInput
from backroom.core.engine.declarations import declared
from backroom.core.engine.position import Steps
from backroom.core.engine.step import Step
from backroom.core.events import Event
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.position import Ruleset

from .bots.knowledge import Knowledge
from .bots.manners import COURTEOUS_MOVES
from .bots.voice.occasions import narration_for
from .content_check import check_content
from .present.view import view_for
from .rules import aftermath, contest, creation, debts, ending, flow, framing, interruptions
from .rules.asides import asides_for, play_aside
from .sheets import do_prompts_come_first, with_own_stock
from .state.board import Board
from .state.config import ATTRIBUTES, LEADER_SPREAD, PROMPTS, SUPPORTING_SPREAD, Config
from .state.saving import FORM, copy_board
from .state.scene import UNCHOSEN

_PROMPT_SEEDS: Final = 1_000_000

_RULES: Final = "backroom.games.miles.rules"
_STEPS: Final[Steps] = declared(
    Step, creation, framing, contest, aftermath, debts, ending, interruptions, _RULES
)


class MilesPosition(Board):
    def steps(self) -> Steps:
        return _STEPS

    def set_up(self) -> None:
        self.prompt_seed = self.chance.roll(PROMPTS, _PROMPT_SEEDS)
        self.ask_all(creation.MakeSheets.NAME, self.seats_from(0))

    def proceed(self) -> None:
        flow.proceed(self)

    def side_inputs(self, seat: int) -> list[FreeInput]:
        return asides_for(self, seat)

    def play_side_input(self, seat: int, input_id: str, value: Any) -> None:
        play_aside(self, seat, input_id, value)

    def courteous_move(self, seat: int) -> int | None:
        return COURTEOUS_MOVES.get(self.current_step())

    def is_left_to_people(self) -> bool:
        """A bot bids last, so that it can tell what came of the Contest."""
        return self.current_step() in (contest.PlayScene.NAME, contest.Bid.NAME)

    def remark(self, seat: int, events: list[Event]) -> tuple[str, str] | None:
        text = narration_for(self, seat, events)
        return ("narrate", text) if text else None

    def view(self, seat: int) -> JsonObject:
        return view_for(self, seat)

    def clone(self, chance: Chance) -> Board:
        twin = MilesPosition(self.config, chance)
        copy_board(self, twin)
        return twin

    def redeal(self, seat: int, generator: Generator) -> None:
        for owner, part in enumerate(self.scene.parts):
            if owner != seat and part.side != NOBODY and not part.is_revealed:
                part.side = generator.take(contest.sides_open_to(self, owner))
            if owner != seat and part.bid != UNCHOSEN:
                part.bid = generator.take(contest.bids_open_to(self, owner))

    def save(self) -> JsonObject:
        return FORM.save(self, self)

    def load(self, saved: JsonObject) -> None:
        FORM.fill(self, saved, self)

    def components(self) -> dict[str, int]:
        """Debts and Statuses come and go, so only the sheets themselves are constant."""
        return {"organizations": len(self.organizations), "parts": len(self.scene.parts)}

    def scores(self) -> list[int]:
        return [organization.victories for organization in self.organizations]

    def measures(self) -> dict[str, int]:
        seats = range(self.config.players)
        return {
            "scenes": self.scenes_played,
            "debts_at_the_end": len(self.debts),
            "betrayals": sum([scene.has_betrayed(seat) for scene in self.past for seat in seats]),
        }

    def knowledge(self, seat: int) -> Knowledge:
        return Knowledge(self, seat)


class MilesRuleset(Ruleset[Board]):
    def __init__(
        self, players: int, options: Options, content: Content, rules_version: int
    ) -> None:
        whole = with_own_stock(content)
        check_content(whole, rules_version)
        self._config = Config(players, options, whole, rules_version, do_prompts_come_first(whole))

    def position(self, chance: Chance) -> Board:
        return MilesPosition(self._config, chance)

    def reference(self) -> JsonObject:
        return {
            "attributes": list(ATTRIBUTES),
            "spreads": [list(LEADER_SPREAD), list(SUPPORTING_SPREAD)],
            "ports": {asset.text: asset.port for asset in self._config.prompts["asset"]},
            "prompts": {
                kind: [prompt.text for prompt in prompts]
                for kind, prompts in self._config.prompts.items()
            },
        }
