"""What is remembered of a scene once it is over, so that later scenes can follow from it."""

from typing import Final

from backroom.core.data import NOBODY

from .scene import Scene

_WORDS_THAT_ARE_RECALLED: Final = ("port", "where", "goal")


class Role:
    """One seat's part in a past scene. `present` has the Active character first."""

    def __init__(self, present: list[int], called_on: str, tagged: list[int], side: int) -> None:
        self.present = present
        self.called_on = called_on
        self.tagged = tagged
        self.side = side


class PastScene:
    """It never changes. `stakes` are each Contest's, and `status` is what the loser was given."""

    def __init__(
        self,
        framer: int,
        target: int,
        winner: int,
        setting: dict[str, str],
        script: int,
        attributes: list[int],
        roles: list[Role],
        stakes: list[str],
        status: str,
    ) -> None:
        self.framer = framer
        self.target = target
        self.winner = winner
        self.setting = setting
        self.script = script
        self.attributes = attributes
        self.roles = roles
        self.stakes = stakes
        self.status = status

    def loser(self) -> int:
        return self.target if self.winner == self.framer else self.framer

    def active(self, seat: int) -> int:
        return self.roles[seat].present[0]

    def is_between(self, seat: int, other: int) -> bool:
        return (self.framer == seat and self.target == other) or (
            self.framer == other and self.target == seat
        )

    def has_betrayed(self, seat: int) -> bool:
        return bool(self.roles[seat].called_on) and self.roles[seat].side == self.target


def recalled(scene: Scene) -> PastScene:
    """A side that is still secret is left out."""
    roles = [
        Role(
            part.present.copy(),
            part.called_on,
            part.tagged.copy(),
            part.side if part.is_revealed else NOBODY,
        )
        for part in scene.parts
    ]
    return PastScene(
        scene.framer,
        scene.target,
        scene.winner,
        {name: scene.setting.get(name, "") for name in _WORDS_THAT_ARE_RECALLED},
        scene.script,
        scene.attributes.copy(),
        roles,
        scene.settled_stakes,
        scene.status,
    )
