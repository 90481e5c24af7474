"""What an action really does, found by playing it on a copy of the board, and put into words."""

from typing import Any, Final

from backroom.core.chance import Chance

from ..geometry.shapes import TOLERANCE, Point
from ..rules.hook import Hook
from ..rules.throwing import Throw, can_throw_aboard
from ..rules.watch import is_in_sight
from ..state.board import Board
from ..state.pieces import Model
from .forecast import chance_spotted
from .narration import inches, percent

NOTHING: Final = "changes nothing"


def effects_of_move(board: Board, model: Model, move: int) -> "Effects":
    twin = _stand_in(board)
    twin.steps()[board.step].play(twin, model.seat, move)
    return Effects(board, twin, model)


def effects_of_value(board: Board, model: Model, input_id: str, value: Any) -> "Effects":
    """Raises `IllegalAction` if the rules refuse the value."""
    twin = _stand_in(board)
    twin.steps()[board.step].play_value(twin, model.seat, input_id, value)
    return Effects(board, twin, model)


def _stand_in(board: Board) -> Board:
    """A copy that has no dice, and that stops as soon as the action is done."""
    twin = board.clone(Chance())
    assert isinstance(twin, Board)
    twin.asked = ()
    twin.events = []
    return twin


class Effects:
    """`model` is the one that acts, as it is `before`. `moved` is the same one `after`."""

    def __init__(self, before: Board, after: Board, model: Model) -> None:
        self.before = before
        self.after = after
        self.model = model
        self.moved = after.models[model.index]
        self._events = after.events or []
        self.picked_up = self._count("pick_up", model)
        self.delivered = self._count("deliver", model)
        self.next_step = after.step if after.asked and after.result is None else ""

    def _count(self, kind: str, model: Model) -> int:
        name = model.name()
        return len([it for it in self._events if it.kind == kind and it.data.get("model") == name])

    def receivers(self) -> list[Model]:
        """The friends who are handed Contraband."""
        if self._count("hand_over", self.model) == 0:
            return []
        return [it for it in self.before.friends_of(self.model) if self._received(it) > 0]

    def _received(self, friend: Model) -> int:
        gain = self.after.models[friend.index].contraband - friend.contraband
        return gain + self._count("deliver", friend)

    def takes_a_marker(self) -> bool:
        was, now = self.model, self.moved
        return (was.spotted, was.hidden, was.nonchalant) != (
            now.spotted,
            now.hidden,
            now.nonchalant,
        )

    def can_throw_aboard(self) -> bool:
        return self.next_step == Throw.NAME and any(
            can_throw_aboard(self.after, self.moved.placed(), boat) for boat in self.after.coracles
        )

    def leads_to_delivery(self) -> bool:
        """For the model's own crew: at once, or by the throw that follows."""
        seat = self.model.seat
        return self.after.delivered[seat] > self.before.delivered[seat] or self.can_throw_aboard()

    def chance_spotted(self) -> float:
        model = self.moved
        if model.no_trouble:
            return 0.0
        return chance_spotted(self.after, model.placed(), model.hidden, model.spotted)

    def is_in_sight(self) -> bool:
        return is_in_sight(self.after, self.moved.placed().centre)

    # In words. No phrase has a comma in it, so that they can be joined into a list.

    def changes(self) -> list[str]:
        """All but the model's own move, and what it may do next."""
        on_the_table = [*self._pieces_moved(), *self._given_away(), *self._contraband()]
        return [*on_the_table, *self._engagements(), *self._ending()]

    def prospects(self) -> list[str]:
        if self.next_step == Throw.NAME:
            return [
                "in range to throw aboard" if self.can_throw_aboard() else "cannot throw aboard"
            ]
        return ["then may Hook"] if self.next_step == Hook.NAME else []

    def risk(self) -> list[str]:
        if self.after.result is not None:
            return []
        verb = "stay" if self.moved.spotted else "be"
        sight = "in sight" if self.is_in_sight() else "out of sight"
        return [sight, f"{percent(self.chance_spotted())} to {verb} spotted"]

    def _pieces_moved(self) -> list[str]:
        phrases: list[str] = []
        is_hauling = _distance(self.model.at, self.moved.at) > 0
        for was, boat in zip(self.before.coracles, self.after.coracles, strict=True):
            distance = _distance(was.centre, boat.centre)
            if was.is_beached and not boat.is_beached:
                phrases.append("floats the Coracle")
            if distance > 0:
                phrases.append(f"the Coracle moves {inches(distance)}")
        for place, marker in enumerate(self.before.markers):
            distance = _distance(marker, self.after.markers[place])
            if distance > 0:
                phrases.append(f"marker {place + 1} moves {inches(distance)}")
        for other in self.before.models:
            distance = _distance(other.at, self.after.models[other.index].at)
            if distance > 0 and other is not self.model:
                pulls = f"pulls {other.name()} {inches(distance)}"
                phrases.append(f"uses up {other.name()}'s action" if is_hauling else pulls)
        return phrases

    def _given_away(self) -> list[str]:
        exposed = [it for it in self.after.smugglers() if self._count("given_away", it)]
        return [f"gives away {it.name()}" for it in exposed]

    def _contraband(self) -> list[str]:
        dropped = self._count("drop", self.model)
        phrases = [f"drops {dropped}"] if dropped else []
        if self.picked_up:
            phrases.append(f"picks up {self.picked_up}")
        phrases += [f"hands {self._received(it)} to {it.name()}" for it in self.receivers()]
        for smuggler in self.after.smugglers():
            delivered = self._count("deliver", smuggler)
            if delivered:
                phrases.append(f"{self._subject(smuggler)}delivers {delivered}")
        return phrases

    def _engagements(self) -> list[str]:
        """Of each pair, the subject is the model that acts, or else a smuggler."""
        phrases: list[str] = []
        told: list[str] = []
        for model in [self.moved, *self.after.smugglers()]:
            if model.name() in told:
                continue
            was = [it.name() for it in self.before.engaged_with(self.before.models[model.index])]
            now = [it.name() for it in self.after.engaged_with(model)]
            for enemy in sorted(set(was + now) - set(told)):
                if enemy not in was:
                    phrases.append(f"{self._subject(model)}engages {enemy}")
                elif enemy not in now:
                    phrases.append(f"{self._subject(model)}breaks away from {enemy}")
            told.append(model.name())
        return phrases

    def still_engaged(self) -> list[str]:
        was = [it.index for it in self.before.engaged_with(self.model)]
        now = self.after.engaged_with(self.moved)
        return [f"stays engaged with {it.name()}" for it in now if it.index in was]

    def _ending(self) -> list[str]:
        result = self.after.result
        if result is None:
            return []
        if self.model.seat in result.winners:
            return ["wins the game"]
        carriers = [it for it in self.after.smugglers() if self._count("deliver", it)]
        return [
            f"{it.name()}'s crew wins the game" for it in carriers if it.seat in result.winners
        ][:1]

    def _subject(self, model: Model) -> str:
        return "" if model is self.moved else f"{model.name()} "


def _distance(start: Point | None, end: Point | None) -> float:
    """0 for a piece that has not moved."""
    distance = 0.0 if start is None or end is None else start.distance_to(end)
    return distance if distance > TOLERANCE else 0.0
