"""How far a player may take moves back. No game has to mark its own barriers."""

from typing import Final

from backroom.core.chance import Chance
from backroom.core.data import NOBODY, JsonObject
from backroom.core.generator import Generator, seeded
from backroom.core.history import Entry
from backroom.core.position import Position, Ruleset
from backroom.core.threads import let_other_threads_run

UNDO_RULE: Final = (
    "You can undo only your own moves, back to the last roll, draw, reveal, secret choice or "
    "other player's move."
)
_YARDSTICK: Final[Generator] = seeded(0, "undo")


class Undoable:
    """A move that may yet be taken back, and those before it. It never changes."""

    def __init__(
        self, number: int, seat: int, before: Position, earlier: "Undoable | None"
    ) -> None:
        self.number = number
        self.seat = seat
        self.before = before
        self.earlier = earlier

    def has_revealed(self, after: Position) -> bool:
        """Whether the move changed what is hidden from its player, or from a spectator."""
        if after.has_touched_secrets():
            return True
        for onlooker in (NOBODY, self.seat):
            if _extent_of_secrets(self.before, onlooker) != _extent_of_secrets(after, onlooker):
                return True
        return False


def _extent_of_secrets(position: Position, onlooker: int) -> list[int]:
    """Each secret costs `redeal` a random number, so where a generator stops is their count."""
    let_other_threads_run()
    generator = _YARDSTICK.clone()
    position.clone(Chance()).redeal(onlooker, generator)
    return generator.save()


def is_in_the_open(entry: Entry) -> bool:
    """Whether a move needed no die or deck, and told nobody anything in private."""
    return not entry.chance and all(event.audience is None for event in entry.events)


def save_undoable(undoable: Undoable | None) -> list[JsonObject]:
    """The latest first."""
    saved: list[JsonObject] = []
    while undoable is not None:
        saved.append(
            {"move": undoable.number, "seat": undoable.seat, "before": undoable.before.save()}
        )
        undoable = undoable.earlier
    return saved


def load_undoable(saved: list[JsonObject], ruleset: Ruleset) -> Undoable | None:
    undoable: Undoable | None = None
    for each in reversed(saved):
        before = ruleset.position(Chance())
        before.load(each["before"])
        undoable = Undoable(each["move"], each["seat"], before, undoable)
    return undoable
