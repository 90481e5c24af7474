"""How a game ended."""

from typing import Any

from backroom.core.data import JsonObject


class Outcome:
    """The winning seats (perhaps none), every seat's score, and why.

    A game that a turn limit cut off is not `finished`, and has no winners.
    """

    def __init__(
        self, winners: list[int], scores: list[int], reason: str, finished: bool = True
    ) -> None:
        self.winners = winners
        self.scores = scores
        self.reason = reason
        self.finished = finished

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.reason)

    def __repr__(self) -> str:
        return f"Outcome({self.winners}, {self.scores}, {self.reason!r}, finished={self.finished})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Outcome, (self.winners, self.scores, self.reason, self.finished)

    def to_json(self) -> JsonObject:
        return {
            "winners": self.winners,
            "scores": self.scores,
            "reason": self.reason,
            "finished": self.finished,
        }
