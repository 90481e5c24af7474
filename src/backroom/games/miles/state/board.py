"""The whole position as plain data. The chapters of the rules are functions of it.

Narration is in the events alone. Of a finished scene, the position keeps only the outline.
"""

from typing import Final

from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.core.engine.position import Seats, StepPosition

from .config import Config
from .memory import PastScene, recalled
from .organizations import LEADER, Character, Debt, Organization
from .scene import new_scene

PAUSE: Final = "pause"
"""The step that holds up every other."""
BETWEEN_SCENES: Final = "between_scenes"


class Claim:
    """Something that a player has said makes sense, and that others may object to."""

    def __init__(self, kind: str, seat: int, index: int) -> None:
        self.kind = kind
        self.seat = seat
        self.index = index

    def id(self) -> str:
        return f"{self.kind}:{self.seat}:{self.index}"


class Board(StepPosition):
    def __init__(self, config: Config, chance: Chance) -> None:
        super().__init__(chance)
        self.config = config
        self.prompt_seed = 0
        self.organizations = [Organization("", [], []) for _ in range(config.players)]
        self.debts: list[Debt] = []
        self.votes = [NOBODY] * config.players
        self.scenes_played = 0
        self.scene = new_scene(config.players, NOBODY)
        self.past: list[PastScene] = []
        """What suggestions and bots build on; no rule reads it. It is replaced, never changed."""
        self.queue: list[int] = []
        """Seats that will be asked at this step, one at a time, after those in `asked`."""
        self.paused_by = NOBODY
        self.is_pause_set_aside = False
        """While an objection or a proposal that was made during the pause is settled."""
        self.ending = ""
        """Why the story is ending, once the epilogues have begun."""

        # An objection or a proposal to end interrupts the step, which then goes on.
        self.claims: list[Claim] = []
        self.interruption = ""
        self.interrupted_for: Seats = ()
        self.disputed: Claim | None = None
        self.objection_lead = 0
        """Votes for the objection, less those against."""
        self.settled: list[str] = []
        """Objections that have been ruled on in this scene, and proposals that have been made."""

    def ask_all(self, step: str, seats: list[int]) -> None:
        """Ask these seats all at once."""
        self.step = step
        self.asked = tuple(seats)
        self.queue = []

    def ask_in_turn(self, step: str, seats: list[int]) -> None:
        self.ask_all(step, seats[:1])
        self.queue = seats[1:]

    def interrupt(self, interruption: str, seats: list[int]) -> None:
        self.interruption = interruption
        self.interrupted_for = tuple(seats)
        self.is_pause_set_aside = self.paused_by != NOBODY

    def end_interruption(self) -> None:
        self.interruption = ""
        self.interrupted_for = ()
        self.is_pause_set_aside = False

    def scenes_finished(self) -> int:
        """`scenes_played` counts a scene only once the players have gone on from it."""
        return self.scenes_played + int(self.step == BETWEEN_SCENES)

    def remember_scene(self) -> None:
        """Once for each scene, when nothing in it can change any more."""
        self.past = [*self.past, recalled(self.scene)]

    def is_barred(self, kind: str, seat: int, index: int) -> bool:
        """Whether this claim has been taken back in this scene, and so cannot be made again."""
        for ruling in self.settled:
            if ruling.startswith(kind) and ruling == Claim(kind, seat, index).id():
                return True
        return False

    def current_step(self) -> str:
        if self.paused_by != NOBODY and not self.is_pause_set_aside:
            return PAUSE
        return self.interruption or self.step

    def waiting_for(self) -> Seats:
        if self.paused_by != NOBODY and not self.is_pause_set_aside:
            return (self.paused_by,)
        return self.interrupted_for if self.interruption else self.asked

    def seats_from(self, first: int) -> list[int]:
        return self.config.seats_from[first % self.config.players].copy()

    def active_character(self, seat: int) -> Character:
        return self.organizations[seat].characters[self.scene.parts[seat].present[0]]

    def has_leader_present(self, seat: int) -> bool:
        return self.scene.parts[seat].has(LEADER)

    def debt(self, debtor: int, creditor: int, is_big: bool) -> Debt | None:
        """The oldest such debt."""
        for debt in self.debts:
            if debt.debtor == debtor and debt.creditor == creditor and debt.is_big == is_big:
                return debt
        return None

    def owes(self, debtor: int, creditor: int) -> bool:
        for debt in self.debts:
            if debt.debtor == debtor and debt.creditor == creditor:
                return True
        return False

    def scene_points(self, seat: int) -> int:
        """They follow the Active character, so they are worked out and never stored."""
        part = self.scene.parts[seat]
        if not part.present or not self.scene.attributes:
            return 0
        points = part.adjustment + len(part.tagged) * self.config.asset_points
        scores = self.active_character(seat).attributes
        for attribute in self.scene.attributes:
            points += scores[attribute]
        if seat == self.scene.target:
            points += self.config.target_points + self.points_against_allies()
        return points

    def points_against_allies(self) -> int:
        """The Target's, under the option `points_per_ally`."""
        points = 0
        if self.config.points_per_ally:
            for part in self.scene.parts:
                points += self.config.points_per_ally if part.called_on else 0
        return points

    def is_double_agent(self, seat: int) -> bool:
        return bool(self.scene.parts[seat].called_on) and self.owes(seat, self.scene.target)

    def others_in_scene(self) -> list[int]:
        """Everyone present but the Framer and the Target, from the Framer's left."""
        scene = self.scene
        return [
            seat
            for seat in self.seats_from(scene.framer)
            if scene.parts[seat].present and not scene.is_principal(seat)
        ]
