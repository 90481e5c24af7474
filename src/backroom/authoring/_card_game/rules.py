"""The class that the author of a game with pieces fills in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from backroom.authoring._card_game.questions import Question
from backroom.authoring._pieces.card import Card
from backroom.authoring._rules import Rules
from backroom.core.data import JsonObject
from backroom.core.outcome import Outcome

if TYPE_CHECKING:
    from backroom.authoring._pieces.layout import Layout


class CardGame(Rules):
    """Declare its pieces in the class, and keep every secret in them.

    Any other attribute must hold plain data that everyone may know. `turn` begins at 0.
    """

    __slots__ = ("_layout",)

    _layout: "Layout"
    _BEATS_OF_A_LINE = 1
    turn: int

    # For the author to write

    def question(self, seat: int, *answers: Any, **_: Any) -> Question | None:
        """What a seat is asked next, given its answers so far. None once they make a whole move.

        Write `actions` and `apply` in place of this and `play`, if you prefer.
        """
        raise NotImplementedError

    def play(self, seat: int, *answers: Any, **_: Any) -> None:
        """Make the move, and go on as far as the next decision."""
        raise NotImplementedError

    def to_act(self) -> list[int]:
        """The seats that must decide now. It is not asked once there is an `outcome`."""
        return [self.turn]

    def task(self, seat: int) -> str:
        return "take a turn"

    def view(self, seat: int | None) -> JsonObject:
        """Anything to show beside the pieces."""
        return {}

    # For the author to use

    @property
    def cards(self) -> Sequence[Card]:
        """One of each, in the order of the sheets."""
        return self._layout.cards.by_face

    def card(self, name: str) -> Card:
        return self._layout.cards.named(name)

    def rivals(self, seat: int) -> list[int]:
        """The other seats, from the one that plays next."""
        return [(seat + step) % self.players for step in range(1, self.players)]

    def next_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players

    def highest_wins(self, scores: Sequence[int], reason: str) -> Outcome:
        """Those who tie share the win."""
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return Outcome(winners, list(scores), reason)
