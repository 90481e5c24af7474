"""The throw that ends Stash the Goods."""

from typing import Any, Final

from backroom.core.decisions import Action, FreeInput, explained
from backroom.core.engine.moves import numbered
from backroom.core.engine.step import Step
from backroom.core.errors import IllegalAction

from ..geometry.points import read_point
from ..geometry.shapes import Disc, Point
from ..geometry.sizes import SMALL, TINY
from ..present import narration
from ..state.board import Board, token_at
from ..state.moves import CORACLE, GO_AHEAD, MAY_PASS, MODEL, PASS, TARGET, every_smuggler
from ..state.pieces import Coracle, Model
from .ending import deliver
from .movement import deliver_by_touch


def rule_against_throw(board: Board, thrower: Disc, target: Disc) -> str:
    if not thrower.is_within(board.config.throw_range, target):
        return f"A throw reaches {board.config.throw_range:g} inches from the base."
    if not board.config.ground.is_in_sight(thrower.centre, target.centre):
        return "Contraband cannot be thrown through a building."
    return ""


def can_throw_aboard(board: Board, thrower: Disc, coracle: Coracle) -> bool:
    return not coracle.is_beached and not rule_against_throw(board, thrower, coracle.base)


def rule_against_landing(board: Board, thrower: Model, point: Point) -> str:
    ground = board.config.ground
    token = token_at(point)
    if not ground.is_dry(point, TINY):
        return "Contraband is never thrown into the water."
    is_on_a_base = any(
        model.base is not None and model.base.overlaps(token) for model in board.models
    )
    if is_on_a_base or not ground.can_stand(point, TINY):
        return "Contraband must land on open ground."
    if not Disc(board.config.docks.graph(SMALL).nearest_standing(point), SMALL).touches(token):
        return "Contraband must land where a smuggler could pick it up."
    return rule_against_throw(board, thrower.placed(), token)


def furthest_throw(board: Board, thrower: Model, towards: Point) -> Point:
    """Where a throw at a place lands if it goes as far as it may."""
    centre = thrower.placed().centre
    most = thrower.radius + board.config.throw_range + TINY
    return centre.towards(towards, min(most, centre.distance_to(towards)))


def _ahead(board: Board) -> Point:
    thrower = board.active_model()
    return furthest_throw(board, thrower, Point(thrower.placed().centre.x, 0.0))


def _throw_to_ground(board: Board, point: Point) -> None:
    thrower = board.active_model()
    thrower.contraband -= 1
    board.loose_contraband.append(point)
    narration.flew(
        board, "throw", thrower, "throws Contraband to the ground", thrower.placed().centre, point
    )
    board.activated.pop(0)


class Throw(Step[Board]):
    """A move is a friend or a Coracle, or `GO_AHEAD` for open ground."""

    NAME: Final = "throw"
    INPUT = FreeInput("throw", "Throw to the ground", "point")

    def task(self, board: Board) -> str:
        return f"throw with {board.active_model().name()}"

    def prompt(self, board: Board, seat: int) -> str:
        name = board.active_model().name()
        return f"{name} may throw one Contraband up to {board.config.throw_range:g} inches."

    def moves(self, board: Board, seat: int) -> list[int]:
        thrower = board.active_model()
        base = thrower.placed()
        moves = [
            TARGET.pack(CORACLE, at)
            for at, boat in enumerate(board.coracles)
            if can_throw_aboard(board, base, boat)
        ]
        for friend in board.friends_of(thrower):
            if board.has_room(friend) and not rule_against_throw(board, base, friend.placed()):
                moves.append(TARGET.pack(MODEL, friend.index))
        if not rule_against_landing(board, thrower, _ahead(board)):
            moves.append(GO_AHEAD)
        return [*moves, PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        coracles = numbered("coracle", board.config.coracles, TARGET.pack(CORACLE, 0))
        return MAY_PASS | {GO_AHEAD: "ahead"} | every_smuggler(board.config) | coracles

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            _throw_to_ground(board, _ahead(board))
            return
        thrower = board.models[board.activated.pop(0)]
        start = thrower.placed().centre
        kind, which = TARGET.unpack(move)
        if move == PASS:
            narration.tell(board, "keep", thrower, "keeps hold of the goods")
        elif kind == CORACLE:
            boat = board.coracles[which].centre
            narration.flew(board, "throw", thrower, "throws Contraband aboard", start, boat)
            deliver(board, thrower, 1)
        else:
            friend = board.models[which]
            thrower.contraband -= 1
            friend.contraband += 1
            deed = f"throws Contraband to {friend.name()}"
            narration.flew(board, "throw", thrower, deed, start, friend.placed().centre)
            deliver_by_touch(board)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == PASS:
            return explained("pass", "Keep hold of it")
        if move == GO_AHEAD:
            label = "Throw it ahead, to the ground"
            return Action("ready:ahead", label, fills="throw", value=_ahead(board).to_json())
        kind, which = TARGET.unpack(move)
        if kind == CORACLE:
            label = "Throw it into the Coracle"
            return explained(f"throw:coracle:{which + 1}", label, coracle=which)
        name = board.models[which].name()
        return explained(f"throw:{name}", f"Throw it to {name}", model=name)

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        point = read_point(value)
        fault = rule_against_landing(board, board.active_model(), point)
        if fault:
            raise IllegalAction(fault)
        _throw_to_ground(board, point)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        base = board.active_model().placed()
        friend = board.model_named(target)
        if friend is not None and friend in board.friends_of(board.active_model()):
            return (
                rule_against_throw(board, base, friend.placed()) or f"{target} can carry no more."
            )
        for at, coracle in enumerate(board.coracles):
            if target == f"coracle:{at + 1}":
                beached = "A beached Coracle takes nothing until it has been whistled for."
                return rule_against_throw(board, base, coracle.base) or beached
        return ""
