"""The whole position as plain data. The chapters of the rules are functions of it."""

from typing import Final

from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.core.engine.position import Seats, StepPosition

from ..geometry.shapes import FAR, Disc, Point
from ..geometry.sizes import TINY
from ..geometry.visibility_graph import VisibilityGraph
from .config import Config
from .pieces import Cast, Coracle, Model, Side, Talk

COMBAT_COUNTER: Final = -1
"""In the bag. An Initiative Counter is its owner's seat."""

CONCEDE: Final = "concede"
"""The step that holds up any other."""
NO_TROUBLE: Final = "no_trouble"
"""The step between a talk that went well and stepping away."""

# Phases
MUSTER: Final = "muster"
DRAWING: Final = "drawing"
TALKING: Final = "talking"
ARRESTS: Final = "arrests"
FIGHTS: Final = "fights"


class Board(StepPosition):
    def __init__(self, config: Config, chance: Chance) -> None:
        super().__init__(chance)
        self.config = config
        self.models: list[Model] = []
        """The Watch in number order, then the smugglers by seat and number."""
        self.markers: list[Point] = []
        self.coracles: list[Coracle] = []
        self.loose_contraband: list[Point] = []
        self.delivered = [0] * config.players

        self.turn = 0
        self.phase = MUSTER
        self.bag: list[int] = []
        self.drawn: list[int] = []
        self.last_initiative = 0
        self.activated: list[int] = []
        """The models that the counter has activated and that are yet to finish, in order."""
        self.next_seat_to_ask = 0
        self.passed: list[int] = []
        """Seats that will start no more fights in this Combat Phase."""
        self.talker = NOBODY
        self.talk: Talk | None = None
        self.fight: list[Side] = []
        """The attacker's side and the defender's."""
        self.latest_casts: list[Cast] = []
        """Of the last fight, once both mixes are on show."""

        self.yet_to_concede: Seats = ()
        """While these seats are asked to concede, `step` waits."""
        self.proposed_conceding: list[int] = []

    def current_step(self) -> str:
        return CONCEDE if self.yet_to_concede else self.step

    def waiting_for(self) -> Seats:
        return self.yet_to_concede or self.asked

    def active_model(self) -> Model:
        return self.models[self.activated[0]]

    def model_named(self, name: object) -> Model | None:
        for model in self.models:
            if model.name() == name:
                return model
        return None

    def graph_for(self, model: Model) -> VisibilityGraph:
        return self.config.docks.graph(model.radius)

    def seats_from(self, first: int) -> list[int]:
        return [(first + offset) % self.config.players for offset in range(self.config.players)]

    def crew(self, seat: int) -> list[Model]:
        """A seat's smugglers that are still in the game, on the table or not."""
        return [model for model in self.models if model.seat == seat and not model.is_removed]

    def watch(self) -> list[Model]:
        """Those of the Watch that are on the table."""
        return [model for model in self.models if model.is_watch() and model.base is not None]

    def smugglers(self) -> list[Model]:
        """Everyone's smugglers that are on the table."""
        return [model for model in self.models if not model.is_watch() and model.base is not None]

    def friends_of(self, model: Model) -> list[Model]:
        return [
            other
            for other in self.models
            if other.seat == model.seat and other is not model and other.base is not None
        ]

    def enemies_of(self, model: Model) -> list[Model]:
        return [
            other for other in self.models if other.seat != model.seat and other.base is not None
        ]

    def would_engage(self, model: Model, enemy: Model) -> bool:
        """With `crew_fights` off, rival crews still block each other but do no more."""
        return self.config.crew_fights or model.is_watch() or enemy.is_watch()

    def engaged_with(self, model: Model) -> list[Model]:
        return [
            enemy
            for enemy in self.models
            if enemy.seat != model.seat
            and enemy.base is not None
            and model.touches(enemy)
            and self.would_engage(model, enemy)
        ]

    def deliveries_needed(self) -> int:
        return (
            self.config.deliveries if self.phase == MUSTER else self.deliveries_for_these_forces()
        )

    def deliveries_for_these_forces(self) -> int:
        """Never more than an even share of the Contraband, or all could be spent with no winner."""
        smugglers = len([model for model in self.models if not model.is_watch()])
        players = self.config.players
        share = (smugglers * self.config.starting_contraband + players - 1) // players
        return min(self.config.deliveries, share)

    def has_room(self, model: Model) -> bool:
        return model.contraband < self.config.carrying_limit

    def gap_to_watch(self, base: Disc) -> float:
        """To the nearest Watch, or `FAR` if there is none on the table."""
        gap: float = FAR
        for model in self.models:
            if not model.is_watch():
                break
            if model.base is not None:
                gap = min(gap, model.base.gap_to(base))
        return gap


def token_at(point: Point) -> Disc:
    """Contraband and Patrol Markers are tiny."""
    return Disc(point, TINY)
