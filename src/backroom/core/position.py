"""What a game's author writes: a position and the rules that move it on.

A move is a small integer, so that simulations pay for no labels. `State` puts the checked,
labelled layer that people use on top of these same moves.
"""

from typing import Any, Generic

from mypy_extensions import mypyc_attr
from typing_extensions import TypeVar

from backroom.core.chance import Chance
from backroom.core.data import NOBODY, JsonObject
from backroom.core.decisions import Action, FreeInput
from backroom.core.errors import IllegalAction
from backroom.core.events import Event
from backroom.core.generator import Generator
from backroom.core.outcome import Outcome


@mypyc_attr(allow_interpreted_subclasses=True)
class Position:
    """The whole truth of one game in progress, as plain data, control flow included."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.events: list[Event] | None = None
        """Where to put events. None while nobody listens, and then none should be built."""

    # Playing

    def begin(self) -> None:
        """Set up, and run on to the first decision."""
        raise NotImplementedError

    def to_act(self) -> list[int]:
        """The seats with a decision pending; none once it is over. Only public facts decide it."""
        raise NotImplementedError

    def next_seat(self) -> int:
        """The first seat of `to_act`, or `NOBODY`. A game may answer this more cheaply."""
        seats = self.to_act()
        return seats[0] if seats else NOBODY

    def moves(self, seat: int) -> list[int]:
        """The ready-made moves of a seat that is to act: at least one."""
        raise NotImplementedError

    def courteous_move(self, seat: int) -> int | None:
        """The move that every bot makes, where a question is one for people to settle."""
        return None

    def is_sealed(self) -> bool:
        """Whether other seats may fail to learn the move that is made now. `search` heeds it."""
        return len(self.to_act()) > 1

    def is_left_to_people(self) -> bool:
        """Whether, at a table, bots should hold back from this decision if a person has it too."""
        return False

    def play(self, seat: int, move: int) -> None:
        """Make one of `moves`, unchecked, and run on to the next decision."""
        raise NotImplementedError

    def inputs(self, seat: int) -> list[FreeInput]:
        """The free inputs open to a seat now, side inputs among them."""
        return []

    def play_value(self, seat: int, input_id: str, value: Any) -> None:
        """Check and play a player's own value for one of `inputs`, or raise `IllegalAction`.

        It is called on a clone, so a refusal need undo nothing.
        """
        raise IllegalAction("This game takes no free values.")

    def preview(self, seat: int, input_id: str, draft: Any) -> JsonObject:
        """Help a seat to choose a value for one of `inputs`, from its own knowledge alone.

        It is called on a clone, and may raise `IllegalAction`.
        """
        return {}

    def outcome(self) -> Outcome | None:
        raise NotImplementedError

    # Talking to people

    def task(self, seat: int) -> str:
        """What a seat must do, for all to read: "place a cell". A new task is a new decision."""
        raise NotImplementedError

    def prompt(self, seat: int) -> str:
        """The question as that seat alone reads it."""
        task = self.task(seat)
        return f"{task[:1].upper()}{task[1:]}."

    def describe(self, seat: int, move: int) -> Action:
        raise NotImplementedError

    def remark(self, seat: int, events: list[Event]) -> tuple[str, str] | None:
        """What a bot says after its move brought these events: a side input's id, and text.

        With no events, it is what the bot says before it answers its decision.
        """
        return None

    def why_not(self, seat: int, action_id: str) -> str:
        """The rule that refuses an action, from that seat's knowledge; '' if there is no such."""
        return ""

    def view(self, seat: int) -> JsonObject:
        """What a seat knows, or for `NOBODY` a spectator. Build it up; never filter the truth."""
        raise NotImplementedError

    def information(self, seat: int) -> JsonObject:
        """All that a seat knows, for a bot to learn from. It need not be fit to show."""
        return self.view(seat)

    def has_touched_secrets(self) -> bool:
        """Whether the game itself knows that its latest move must not be taken back."""
        return False

    # Copying

    def clone(self, chance: Chance) -> "Position":
        """A copy that shares nothing that can change."""
        raise NotImplementedError

    def redeal(self, seat: int, generator: Generator) -> None:
        """Reshuffle all that a seat cannot know. The result may depend on nothing hidden."""
        raise NotImplementedError

    def save(self) -> JsonObject:
        raise NotImplementedError

    def load(self, saved: JsonObject) -> None:
        """Turn a position that has not begun into the one that was saved."""
        raise NotImplementedError

    # Measuring

    def components(self) -> dict[str, int]:
        """How many there are of each piece, wherever it lies. No move may change this."""
        raise NotImplementedError

    def scores(self) -> list[int]:
        """Each seat's public score so far, if the game keeps one."""
        return []

    def measures(self) -> dict[str, int]:
        """Public figures that a simulation sums up, such as the turns played."""
        return {}

    def knowledge(self, seat: int) -> Any:
        """The game's own typed accessors to what a seat knows, for its rules of thumb."""
        return None


World = TypeVar("World", bound=Position, default=Position)
"""A game's own kind of position. Its ruleset makes one, and its hooks are handed one."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Ruleset(Generic[World]):
    """A game's options and content, prepared once and shared by all its positions."""

    def position(self, chance: Chance) -> World:
        """A position that has not begun."""
        raise NotImplementedError

    def reference(self) -> JsonObject:
        """Public material that never changes and that views refer to, such as the cards' faces."""
        return {}
