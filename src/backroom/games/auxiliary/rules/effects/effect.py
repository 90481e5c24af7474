"""What every effect has. To add one, write a class in a module of this folder."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from ...state import vocabulary as words
from ...state.board import Board
from ...state.pieces import Mission
from ...state.sentences import Sentence
from ...state.vocabulary import Names
from .wording import Wording

# What an effect makes of the columns `amount` and `area`.
UNUSED: Final = "unused"
OPTIONAL: Final = "optional"
REQUIRED: Final = "required"

# Which areas it may name.
ANY_AREA: Final = "any area"
A_LOCATION: Final = "a location"
A_DECK: Final = "procurement, intelligence or training"


class Play:
    """One occasion on which sentences are carried out. `owner` is the seat that "you" means."""

    def __init__(self, board: Board, owner: int, area: int, mission: Mission | None) -> None:
        self.board = board
        self.owner = owner
        self.area = area
        self.mission = mission
        """The one that is under way, or that has just ended."""
        self.steps = 0
        """How far the track falls. That may end the game, so it is left until last."""
        self.is_spared = False
        """Whether a failed roll harms no cell."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect:
    """`NAME` is the word for it in the `does` column."""

    NEEDS: ClassVar[Names] = ("NAME", "text", "act")

    AMOUNT: ClassVar[str] = REQUIRED
    CAN_COUNT: ClassVar[bool] = True
    """Whether a required amount may be for each of something."""
    AREA: ClassVar[str] = UNUSED
    AREAS: ClassVar[str] = ANY_AREA
    MOMENTS: ClassVar[Names] = tuple([it for it in words.MOMENTS if it != words.ALWAYS])
    WHOM: ClassVar[Names] = tuple(words.WHOM)
    WORTH: ClassVar[float] = 0.0
    """To the faction that it affects, in influence for each of its amount. 0 is unknown."""

    def text(self, say: Wording) -> str:
        """With no capital letter to begin with, and no full stop."""
        raise NotImplementedError

    def act(self, play: Play, seat: int, sentence: Sentence, amount: int) -> None:
        """Do it to one faction."""
        raise NotImplementedError
