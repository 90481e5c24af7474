"""What a bot is, and the little that it is handed."""

from typing import Any, Generic

from mypy_extensions import mypyc_attr
from typing_extensions import TypeVar

from backroom.core.chance import Chance
from backroom.core.data import JsonObject
from backroom.core.decisions import Action
from backroom.core.generator import Generator
from backroom.core.position import Position

Knows = TypeVar("Knows", default=Any)
"""What a game's `Position.knowledge` gives."""


class SeatHandle(Generic[Knows]):
    """One seat's side of a position. It offers nothing that the seat does not know."""

    def __init__(
        self, position: Position, seat: int, players: int, resigned: tuple[int, ...] = ()
    ) -> None:
        self._position = position
        self._seat = seat
        self.players = players
        self.resigned = resigned
        """The rivals who cannot win, though their seats are still played."""

    @property
    def seat(self) -> int:
        return self._seat

    def moves(self) -> list[int]:
        return self._position.moves(self._seat)

    def describe(self, move: int) -> Action:
        return self._position.describe(self._seat, move)

    def knowledge(self) -> Knows:
        """The game's cheap, typed accessors."""
        knows: Knows = self._position.knowledge(self._seat)
        return knows

    def view(self) -> JsonObject:
        return self._position.view(self._seat)

    def information(self) -> JsonObject:
        return self._position.information(self._seat)

    def sample_world(self, generator: Generator, chance: Chance) -> Position:
        """A position that looks the same from this seat, to be played on with `chance`."""
        world = self._position.clone(chance)
        world.redeal(self._seat, generator)
        return world


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """A player that is a program. It keeps nothing between decisions but its own generator."""

    def __init__(self, generator: Generator) -> None:
        self.generator = generator

    def choose(self, seat: SeatHandle) -> int:
        """One of `seat.moves()`."""
        raise NotImplementedError


class RandomBot(Bot):
    """Gives every ready-made move the same chance."""

    def choose(self, seat: SeatHandle) -> int:
        moves = seat.moves()
        return moves[self.generator.below(len(moves))]
