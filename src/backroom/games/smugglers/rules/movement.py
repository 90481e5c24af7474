"""A smuggler's move: its allowance, what makes a path legal, and Contraband along the way."""

from typing import Any, Final

from backroom.core.data import JsonObject
from backroom.core.engine.inputs import read_fields, read_whole_number
from backroom.core.errors import IllegalAction, quote

from ..geometry import paths
from ..geometry.ground import entry_point
from ..geometry.paths import Path, crosses, distance_to_touching, length_of
from ..geometry.points import read_points
from ..geometry.shapes import FAR, TOLERANCE, Disc
from ..present import narration
from ..state.board import Board, token_at
from ..state.config import Config
from ..state.pieces import Model
from .ending import deliver

# The ways of moving, which are also the ids of their free inputs.
NORMAL: Final = "move"
CAUTIOUS: Final = "cautious"
NOISE: Final = "noise"
HIDE: Final = "hide"
WALK: Final = "walk"
STASH: Final = "stash"
RELEASED: Final = "step_away"

TITLES: Final[dict[str, str]] = {
    NORMAL: "Move",
    CAUTIOUS: "Move Cautiously",
    STASH: "Stash the Goods",
    HIDE: "Hide",
    WALK: "Nonchalant Walk",
    NOISE: "Make Some Noise",
    RELEASED: "Step away",
}
_WAYS_OF_LEAVING: Final[tuple[str, ...]] = (CAUTIOUS, HIDE, WALK)
"""For a model that is engaged."""
_VERBS: Final[dict[str, str]] = {
    NORMAL: "moves",
    CAUTIOUS: "moves cautiously",
    STASH: "runs with the goods",
    HIDE: "hides, creeping",
    WALK: "strolls",
    NOISE: "makes some noise",
    RELEASED: "steps away",
}
_OFF_THE_TABLE: Final = "A base may not cross the table's edge, and must end wholly on the table."

# What can be touched on the way, in the order in which it counts when touched at one moment.
_TOKEN: Final = 0
_CORACLE: Final = 1
_FRIEND: Final = 2


def ways_open_to(board: Board, model: Model) -> list[str]:
    """The ways of moving that an activated model may choose. Some may be only on the spot."""
    if not board.engaged_with(model):
        return [way for way in TITLES if way != RELEASED]
    return list(_WAYS_OF_LEAVING) + ([STASH, NOISE] if board.config.acts_while_engaged else [])


def must_stand_still(board: Board, model: Model, way: str) -> bool:
    return way in (STASH, NOISE) and bool(board.engaged_with(model))


def move_limit(board: Board, model: Model, way: str) -> float:
    """How far a model may go now. It can always enter as far as just inside the edge."""
    if must_stand_still(board, model, way):
        return 0.0
    limit = slowed_if_spotted(board.config, model, _usual_allowance(board.config, model, way))
    if model.base is None and board.config.rules_version >= 2:
        return max(limit, 2 * model.radius)
    return limit


def slowed_if_spotted(config: Config, model: Model, usual: float) -> float:
    """A distance, cut to what the option `spotted_move` allows this model."""
    return min(usual, config.spotted_move) if model.spotted else usual


def _usual_allowance(config: Config, model: Model, way: str) -> float:
    if way == NORMAL:
        return model.profile.movement
    if way == CAUTIOUS:
        return model.profile.movement / 2
    if way == STASH:
        return config.stash_move
    if way == HIDE:
        return config.hide_move
    if way == WALK:
        return config.walk_move
    return config.noise_move if way == NOISE else config.release_move


class Move:
    """A path, and what is done with Contraband on it. Tokens are dropped where it starts."""

    def __init__(self, way: str, path: Path) -> None:
        self.way = way
        self.path = path
        self.picks_up = True
        self.drops = 0
        self.gives_to: list[Model] = []

    def to_value(self) -> JsonObject:
        value: JsonObject = {"path": paths.to_json(self.path)}
        if not self.picks_up:
            value["pick_up"] = False
        if self.drops:
            value["drop"] = self.drops
        if self.gives_to:
            value["give_to"] = [friend.name() for friend in self.gives_to]
        return value


def read_move(board: Board, model: Model, way: str, value: Any) -> Move:
    """A checked move from a list of points, or from an object such as `Move.to_value` gives."""
    fields = (
        read_fields(value, "A move", ["path", "pick_up", "drop", "give_to"])
        if isinstance(value, dict)
        else {"path": value}
    )
    move = Move(way, _from_the_start(model, read_points(fields.get("path"))))
    if len(move.path) > 1 and must_stand_still(board, model, way):
        raise IllegalAction(f"{model.name()} is engaged, and must stand still to {TITLES[way]}.")
    fault = path_fault(board, model, move.path, move_limit(board, model, way), [])
    if fault:
        raise IllegalAction(fault)
    _read_handling(board, model, move, fields)
    return move


def _from_the_start(model: Model, points: Path) -> Path:
    """A path may leave out where the model stands; one off the table then enters straight in."""
    if model.base is not None:
        start = model.base.centre
    elif points:
        start = entry_point(points[0].x, model.radius)
    else:
        raise IllegalAction("A model that enters needs a path onto the table.")
    begins_there = bool(points) and points[0].distance_to(start) <= TOLERANCE
    return [start, *(points[1:] if begins_there else points)]


def _read_handling(board: Board, model: Model, move: Move, fields: dict[str, Any]) -> None:
    picks_up, names = fields.get("pick_up", True), fields.get("give_to", [])
    if not isinstance(picks_up, bool) or not isinstance(names, list):
        raise IllegalAction("pick_up must be true or false, and give_to a list of friends' names.")
    move.picks_up = picks_up
    move.drops = read_whole_number(fields.get("drop", 0), "Contraband to drop", 0, model.contraband)
    if move.drops and model.base is None:
        raise IllegalAction("Contraband cannot be dropped off the table.")
    for name in names:
        friend = board.model_named(name)
        if friend is None or friend not in board.friends_of(model):
            raise IllegalAction(f"{quote(name)} is not a friend on the table.")
        if distance_to_touching(move.path, model.radius, friend.placed()) == FAR:
            raise IllegalAction(f"To hand over Contraband, the move must touch {friend.name()}.")
        if friend.contraband + names.count(name) > board.config.carrying_limit:
            raise IllegalAction(
                f"{friend.name()} can carry no more than {board.config.carrying_limit}."
            )
        move.gives_to.append(friend)


def path_fault(board: Board, model: Model, path: Path, limit: float, moving: list[Model]) -> str:
    """The rule that a path breaks, or ''. Friends that are `moving` too are not in the way."""
    ground = board.config.ground
    length = length_of(path)
    if length > limit + TOLERANCE:
        too_far = narration.beyond(length, limit)
        return f"The path is {too_far} inches long, and the move allows {limit:.4g}."
    if model.base is None:
        is_along_the_edge = abs(ground.clamped(path[0], model.radius).x - path[0].x) <= TOLERANCE
        if len(path) == 1 or not is_along_the_edge:
            return _OFF_THE_TABLE
    for at in range(1, len(path)):
        point = path[at]
        if not ground.is_dry(point, model.radius):
            return "A base may not enter the water."
        if not ground.is_on_table(point, model.radius):
            return _OFF_THE_TABLE
        is_clear = ground.is_clear_of_buildings(point, model.radius)
        if not is_clear or not ground.can_pass(path[at - 1], point, model.radius):
            return "A base may not cross a building."
    for enemy in board.enemies_of(model):
        if crosses(path, enemy.placed().grown(model.radius)):
            return f"A base may not cross an enemy's: {enemy.name()} is in the way."
    for friend in board.friends_of(model):
        if friend not in moving and friend.placed().overlaps(Disc(path[-1], model.radius)):
            return f"A model may pass a friend but not end on one: {friend.name()} is there."
    return ""


class Touch:
    """Something that a base touches, from one distance along its path until another."""

    def __init__(self, kind: int, which: int, start: float, end: float) -> None:
        self.kind = kind
        self.which = which
        self.start = start
        self.end = end

    def order(self) -> tuple[float, int, int]:
        return self.start, self.kind, self.which


def _touches(board: Board, model: Model, move: Move) -> list[Touch]:
    """In order. A thing may be touched again on a later leg."""
    things = [(_CORACLE, 0, coracle.base) for coracle in board.coracles if not coracle.is_beached]
    if move.picks_up:
        things += [(_TOKEN, at, token_at(token)) for at, token in enumerate(board.loose_contraband)]
    things += [(_FRIEND, friend.index, friend.placed()) for friend in move.gives_to]
    touches: list[Touch] = []
    travelled = 0.0
    for at in range(len(move.path)):
        leg = move.path[at : at + 2]
        length = length_of(leg)
        for kind, which, disc in things:
            before = distance_to_touching(leg, model.radius, disc)
            if before < FAR:
                after = min(length - before, distance_to_touching(leg[::-1], model.radius, disc))
                touches.append(Touch(kind, which, travelled + before, travelled + length - after))
        travelled += length
    return sorted(touches, key=lambda touch: touch.order())


class Handling:
    """What a move would do with Contraband, worked out in the order in which things are touched."""

    def __init__(self, board: Board, model: Model, move: Move) -> None:
        self.touched: list[Touch] = []
        """Those at which Contraband changes hands."""
        self.picked_up = 0
        self.delivered = 0
        self.carrying = model.contraband - move.drops
        self._most = board.config.carrying_limit
        self._yet_to_give = [friend.index for friend in move.gives_to]
        touches = _touches(board, model, move)
        for at, touch in enumerate(touches):
            if board.config.rules_version >= 2:
                self._do_all([*[it for it in touches[:at] if it.end >= touch.start], touch])
            elif not self._do(touch) and touch.kind == _FRIEND and touch.which in self._yet_to_give:
                break
        if self._yet_to_give:
            raise IllegalAction("The model would have no Contraband left to hand over.")

    def _do_all(self, touches: list[Touch]) -> None:
        """One may make another possible: handing over leaves room to pick up."""
        while any(self._do(touch) for touch in touches):
            pass

    def _do(self, touch: Touch) -> bool:
        """Whether anything could be done."""
        if touch.kind == _TOKEN:
            is_taken = any(it.kind == _TOKEN and it.which == touch.which for it in self.touched)
            if is_taken or self.carrying == self._most:
                return False
            self.carrying += 1
            self.picked_up += 1
        elif self.carrying == 0:
            return False
        elif touch.kind == _CORACLE:
            self.delivered += self.carrying
            self.carrying = 0
        elif touch.which in self._yet_to_give:
            self._yet_to_give.remove(touch.which)
            self.carrying -= 1
        else:
            return False
        self.touched.append(touch)
        return True


def carry_out(board: Board, model: Model, move: Move) -> None:
    handling = Handling(board, model, move)
    tokens = list(board.loose_contraband)
    for _ in range(move.drops):
        model.contraband -= 1
        board.loose_contraband.append(move.path[0])
        narration.tell(board, "drop", model, "drops Contraband")

    verb = _VERBS[move.way] if model.base is not None else f"enters and {_VERBS[move.way]}"
    model.at = move.path[-1]
    model.spotted = model.spotted or move.way == NOISE
    model.hidden = model.hidden or move.way == HIDE
    model.nonchalant = model.nonchalant or move.way == WALK
    if board.events is not None:
        ending = "".join([f", engaging {enemy.name()}" for enemy in board.engaged_with(model)])
        narration.moved(board, model, move.path, verb, ending)

    for touch in handling.touched:
        if board.result is not None:
            return
        if touch.kind == _TOKEN:
            pick_up(board, model, board.loose_contraband.index(tokens[touch.which]))
        elif touch.kind == _CORACLE:
            deliver(board, model, model.contraband)
        else:
            friend = board.models[touch.which]
            model.contraband -= 1
            friend.contraband += 1
            narration.tell(board, "hand_over", model, f"hands Contraband to {friend.name()}", 1)
    deliver_by_touch(board)


def pick_up(board: Board, model: Model, token: int) -> None:
    board.loose_contraband.pop(token)
    model.contraband += 1
    narration.tell(board, "pick_up", model, "picks up Contraband", 1)


def deliver_by_touch(board: Board) -> None:
    """Whoever touches a Coracle that is afloat puts all their Contraband aboard."""
    for smuggler in board.smugglers():
        for coracle in board.coracles:
            if not coracle.is_beached and smuggler.placed().touches(coracle.base):
                deliver(board, smuggler, smuggler.contraband)
