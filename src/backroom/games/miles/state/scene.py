"""A scene, and each player's part in it."""

from typing import Final

from mypy_extensions import i64

from backroom.core.data import NOBODY, JsonObject

UNCHOSEN: Final = -1
NOT_CALLED: Final = ""
UNSCRIPTED: Final = -1


class Part:
    def __init__(self) -> None:
        self.present: list[int] = []
        """Its characters in the scene, the Active one first."""
        self.called_on = NOT_CALLED
        """The size of the debt on which the Framer called it in."""
        self.tagged: list[int] = []
        self.has_answered_call = False
        """Whether it has made a move at a last chance. No rule reads it."""
        self.side = NOBODY
        """The seat that it supports. A secret until `is_revealed`."""
        self.is_revealed = False
        self.bid = UNCHOSEN
        """With two players. A secret until both are in, and then it is spent."""
        self.adjustment = 0
        """With two players: points spent, and any from an Attribute raised within the scene."""

    def has(self, character: i64) -> bool:
        for present in self.present:
            if present == character:
                return True
        return False

    def clone(self) -> "Part":
        twin = Part()
        twin.present = self.present.copy()
        twin.called_on = self.called_on
        twin.tagged = self.tagged.copy()
        twin.has_answered_call = self.has_answered_call
        twin.side = self.side
        twin.is_revealed = self.is_revealed
        twin.bid = self.bid
        twin.adjustment = self.adjustment
        return twin


class Scene:
    def __init__(self, framer: int, parts: list[Part]) -> None:
        self.framer = framer
        self.target = NOBODY
        self.is_aimed = False
        """Whether the Framer chose the Target's character, by its Status."""
        self.setting: dict[str, str] = {}
        """Port, where, when, what and goal. It is replaced, never changed."""
        self.script = UNSCRIPTED
        """The row of the `scenes` sheet that the setting came from. No rule reads it."""
        self.attributes: list[int] = []
        self.parts = parts
        self.stakes = ""
        self.caller = NOBODY
        self.passes = 0
        self.contests: list[list[int]] = []
        """For each that is over: the Framer's points, the Target's, and the winner's seat."""
        self.settled_stakes: list[str] = []
        """Those of each Contest that is over. The list is replaced, never changed."""
        self.status = ""
        """The one that the winner gave."""
        self.withdrawn_statuses: list[str] = []
        """Those that were taken back on an objection. The list is replaced, never changed."""
        self.winner = NOBODY
        self.was_rescue = False
        """Whether the winning character was a Leader with a Status."""

    def opponent_of(self, seat: int) -> int:
        return self.target if seat == self.framer else self.framer

    def is_principal(self, seat: int) -> bool:
        return seat in (self.framer, self.target)

    def clone(self) -> "Scene":
        twin = Scene(self.framer, [part.clone() for part in self.parts])
        twin.target = self.target
        twin.is_aimed = self.is_aimed
        twin.setting = self.setting
        twin.attributes = self.attributes.copy()
        twin.stakes = self.stakes
        twin.caller = self.caller
        twin.passes = self.passes
        twin.contests = self.contests.copy()
        twin.script = self.script
        twin.settled_stakes = self.settled_stakes
        twin.status = self.status
        twin.withdrawn_statuses = self.withdrawn_statuses
        twin.winner = self.winner
        twin.was_rescue = self.was_rescue
        return twin

    def public_facts(self) -> JsonObject:
        return {
            "framer": self.framer,
            "target": self.target,
            "is_aimed": self.is_aimed,
            "setting": dict(self.setting),
            "attributes": list(self.attributes),
            "stakes": self.stakes,
            "caller": self.caller,
            "passes": self.passes,
            "contests": [list(contest) for contest in self.contests],
            "winner": self.winner,
            "was_rescue": self.was_rescue,
        }


def new_scene(players: int, framer: int) -> Scene:
    return Scene(framer, [Part() for _ in range(players)])
