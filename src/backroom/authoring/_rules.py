"""The class that an author fills in, and the dealer that hides things."""

from collections.abc import Sequence
from typing import Any, TypeVar

from backroom.authoring._secrets.piles import DRAWS
from backroom.core.chance import code_of
from backroom.core.data import EVERYONE, JsonObject
from backroom.core.decisions import Action
from backroom.core.events import Event
from backroom.core.generator import Generator
from backroom.core.options import Options
from backroom.core.outcome import Outcome
from backroom.core.position import Position

_Item = TypeVar("_Item")
_Card = TypeVar("_Card", str, int)

STREAMS = ("dice", "draws")
_DICE = 0
TOLD = "told"
"""The kind of event that `tell` makes."""


class Dealer:
    """Makes up what a seat cannot know."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator

    def choose(self, possibilities: Sequence[_Item]) -> _Item:
        return possibilities[self._generator.below(len(possibilities))]

    def shuffle_together(self, *piles: list[Any]) -> None:
        """Gather the piles' cards, and deal each pile as many as it had."""
        cards = sorted((card for pile in piles for card in pile), key=repr)
        for pile in piles:
            pile[:] = [self._generator.take(cards) for _ in pile]


class Rules:
    """One game in progress. Keep all of it in attributes, as data that JSON can hold.

    Backroom copies, saves and replays those attributes, so get all luck from `roll` and `draw`.
    """

    __slots__ = ("__dict__", "_position", "_rules_version", "options", "players")

    players: int
    options: Options
    _position: Position
    _rules_version: int
    _BEATS_OF_A_LINE = 0

    # For the author to write

    def begin(self) -> None:
        """Set up, as far as the first decision."""
        raise NotImplementedError

    def to_act(self) -> list[int]:
        """The seats that must decide now; none once it is over. Only public facts may settle it."""
        raise NotImplementedError

    def task(self, seat: int) -> str:
        """What that seat must do, for all to read: "play a card"."""
        raise NotImplementedError

    def actions(self, seat: int) -> list[Action]:
        """At least one. Mark them `secret` if the others will not learn which was chosen."""
        raise NotImplementedError

    def apply(self, seat: int, action_id: str) -> None:
        """Take one of `actions`, and go on as far as the next decision."""
        raise NotImplementedError

    def view(self, seat: int | None) -> JsonObject:
        """What a seat knows, or for None a spectator. A list under "players" has one entry each."""
        raise NotImplementedError

    def redeal(self, seat: int | None, dealer: Dealer) -> None:
        """Reshuffle all that `view` hides from that seat. A game with no secrets can omit this."""

    def outcome(self) -> Outcome | None:
        raise NotImplementedError

    def scores(self) -> list[int]:
        """The public scores so far, if there are any. A report finds lead changes in them."""
        return []

    def measures(self) -> dict[str, int]:
        """Public figures for the lab to sum up, such as the rounds played."""
        return {}

    def components(self) -> dict[str, int]:
        """How many there are of each piece. `check_game` sees that no move changes this."""
        return {}

    # For the author to use

    def rules_version(self) -> int:
        """The version of the rules that this game began under, and must keep to."""
        return self._rules_version

    def roll(self, sides: int, seen_by: int | None = None) -> int:
        """From 1 to `sides`, for one seat's eyes or else in full view."""
        if sides < 1:
            raise ValueError(f"a die needs at least one side, not {sides}")
        if seen_by is None:
            return self._position.chance.roll(_DICE, sides)
        return self._position.chance.pick(_DICE, list(range(1, sides + 1)), seen_by)

    def draw(self, pile: list[_Card], seen_by: int | None = None) -> _Card:
        """Take a card at random, for one seat's eyes or else face up. So no pile needs an order."""
        if not pile:
            raise ValueError("a draw from an empty pile")
        codes = [code_of(card) for card in pile]
        eyes = EVERYONE if seen_by is None else seen_by
        return pile.pop(codes.index(self._position.chance.pick(DRAWS, codes, eyes)))

    def tell(self, *words: str | int, only: int | None = None) -> None:
        """Add a line to the log, for all or `only` one seat. A number is that seat's name."""
        events = self._position.events
        if events is None:
            return
        if any(not isinstance(word, str) and word not in range(self.players) for word in words):
            raise ValueError(f"in tell{words}, a number must be a seat. Give others as text")
        if only is not None and only not in range(self.players):
            raise ValueError(f"tell's only must be one seat, not {only!r}")
        audience = None if only is None else [only]
        plain = [str(word) if isinstance(word, str) else word for word in words]
        events.append(Event(TOLD, plain, audience=audience, beats=self._BEATS_OF_A_LINE))
