"""What pointing at a piece means: to hand over, pick up, deliver or engage."""

from backroom.core.errors import IllegalAction, quote
from backroom.core.wording import listed

from ..geometry.paths import Path, cut, distance_to_entering, distance_to_touching, length_of
from ..geometry.routes import shortest_path
from ..geometry.shapes import FAR, TOLERANCE, Disc, Point
from ..rules.movement import STASH, Handling, Move, move_limit, ways_open_to
from ..rules.throwing import rule_against_throw
from ..state.board import Board, token_at
from ..state.moves import CORACLE, MODEL, TARGET, TOKEN
from ..state.pieces import Model
from ..state.planner import contact_with, route, settled
from .contact import just_inside, way_to_touch
from .purposes import stops_short
from .ready_moves import last_in_range


class Target:
    """A piece that is pointed at. `move` is what stands for it in a throw."""

    def __init__(self, kind: int, which: int, base: Disc, name: str) -> None:
        self.kind = kind
        self.which = which
        self.base = base
        self.name = name
        self.move = TARGET.pack(kind, which)


def read_target(board: Board, name: object) -> Target:
    model = board.model_named(name)
    if model is not None and model.base is not None:
        return Target(MODEL, model.index, model.base, model.name())
    for place, boat in enumerate(board.coracles):
        if name == f"coracle:{place + 1}":
            return Target(CORACLE, place, boat.base, "the Coracle")
    for place, token in enumerate(board.loose_contraband):
        if name == f"contraband:{place + 1}":
            return Target(TOKEN, place, token_at(token), "the Contraband")
    raise IllegalAction(
        f"A target is a model on the table, 'coracle:1' or 'contraband:1', not {quote(name)}."
    )


def path_through(board: Board, model: Model, through: Path, target: Target | None) -> Path:
    """However long it is. The `target` takes the place of the last point."""
    path: Path = [] if model.base is None else [model.base.centre]
    for number, place in enumerate(through):
        start = path[-1] if path else None
        is_last = number == len(through) - 1
        piece = (target if is_last else None) or _piece_at(board, model, place, is_last)
        leg = _leg(board, model, start, place, piece) or []
        if leg and board.config.ground.is_on_table(leg[-1], model.radius):
            path += leg[1:] if path else leg
    return path


def _piece_at(board: Board, model: Model, place: Point, is_end: bool) -> Target | None:
    """What keeps a base from going there: a Coracle, an enemy, or at the path's end a friend."""
    for number, boat in enumerate(board.coracles):
        if boat.base.touches(Disc(place, 0.0)):
            return Target(CORACLE, number, boat.base, "the Coracle")
    base = Disc(board.graph_for(model).nearest_standing(place), model.radius)
    for other in board.enemies_of(model) + (board.friends_of(model) if is_end else []):
        if other.placed().overlaps(base):
            return Target(MODEL, other.index, other.placed(), other.name())
    return None


def _leg(
    board: Board, model: Model, start: Point | None, place: Point, piece: Target | None
) -> Path | None:
    """Pointing at a building or at the Coracle means the ground beside it."""
    if piece is None or piece.kind == CORACLE:
        point = board.graph_for(model).nearest_standing(piece.base.centre if piece else place)
        return route(board, model, start, Disc(point, 0.0), None)
    if piece.kind == MODEL and board.models[piece.which].seat != model.seat:
        enemy = board.models[piece.which]
        return route(board, model, start, contact_with(model, piece.base), enemy)
    return way_to_touch(board, model, start, piece.base)


def within_limit(board: Board, model: Model, way: str, wanted: Path, across: float) -> Path | None:
    """As much of a path as the way allows. None if the model cannot get onto the table."""
    limit = move_limit(board, model, way)
    path = settled(board, model, wanted, limit) if wanted else None
    return path or just_inside(board, model, wanted[0].x if wanted else across, limit)


def what_blocks(board: Board, model: Model, way: str, wanted: Path, place: Point) -> str:
    """For a move to `place` that goes nowhere. A base may pass a friend, but not stop on one."""
    base, graph = model.placed(), board.graph_for(model)
    if base.touches(Disc(place, 0.0)):
        return ""
    others = board.friends_of(model)
    if length_of(wanted) <= TOLERANCE:
        wanted = (
            shortest_path(graph, base.centre, Disc(graph.nearest_standing(place), 0.0), []) or []
        )
        others = [it for it in others + board.enemies_of(model) if base.touches(it.placed())]
    if length_of(wanted) <= TOLERANCE:
        return "no ground to stand on there"
    stretch = cut(wanted, move_limit(board, model, way))
    names = [
        other.name()
        for other in others
        if distance_to_entering(stretch, contact_with(model, other.placed())) < FAR
    ]
    return f"blocked by {listed(names)}" if names else "no room that way"


def can_receive(board: Board, model: Model, target: Target) -> bool:
    """Whether it is a friend with room, or a Coracle that is afloat."""
    if target.kind == CORACLE:
        return not board.coracles[target.which].is_beached
    other = board.models[target.which] if target.kind == MODEL else model
    return other is not model and other.seat == model.seat and board.has_room(other)


def is_touched(model: Model, path: Path, other: Disc) -> bool:
    return distance_to_touching(path, model.radius, other) < FAR


def path_to_throw(board: Board, model: Model, wanted: Path, target: Target) -> Path | None:
    """As much of a path as Stash the Goods allows, if a throw could then reach the target."""
    if STASH not in ways_open_to(board, model) or not wanted:
        return None
    path = settled(board, model, wanted, move_limit(board, model, STASH))
    return None if path is None else last_in_range(board, model, path, target.base)


def why_nothing_comes_of_it(board: Board, model: Model, move: Move, target: Target) -> list[str]:
    """For a move at a target that neither gives to it, takes it nor throws to it."""
    base = Disc(move.path[-1], model.radius)
    handling = Handling(board, model, move)
    if target.kind == CORACLE:
        if handling.delivered > 0:
            return []
        if board.coracles[target.which].is_beached:
            return ["the Coracle is beached"]
        if handling.carrying == 0:
            return ["nothing to deliver"]
        is_in_range = not rule_against_throw(board, base, target.base)
        return [] if move.way == STASH else ["no delivery" if is_in_range else "too far to deliver"]
    if not is_touched(model, move.path, target.base):
        return stops_short(base, target.base, target.name)
    if target.kind == TOKEN:
        return ["can carry no more"] if move.picks_up and handling.picked_up == 0 else []
    friend = board.models[target.which]
    if friend.seat != model.seat or move.gives_to:
        return []
    if handling.carrying == 0:
        return [f"nothing to hand to {friend.name()}"]
    return [] if board.has_room(friend) else [f"{friend.name()} can carry no more"]
