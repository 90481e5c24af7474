"""Answers a board's questions about a value that is still being chosen. Nothing is changed.

A draft gives the places that a player has pointed at, and a `target` if the last is a piece. The
answer holds the nearest legal `value`, ready to be sent back as a move, or the `problem` with it.
If a target calls for a move and then a throw, `input` and `followed_by` name the two.
"""

from typing import Any

from backroom.core.data import JsonObject
from backroom.core.engine.inputs import read_fields, read_whole_number
from backroom.core.errors import IllegalAction

from ..geometry import paths
from ..geometry.paths import Path, cut, length_of
from ..geometry.points import read_points
from ..geometry.reach import reach
from ..geometry.shapes import TOLERANCE, Point
from ..geometry.sizes import SMALL
from ..rules.actions import DIVERSION, HAUL
from ..rules.diversion import rule_against_diversion
from ..rules.movement import (
    CAUTIOUS,
    NORMAL,
    RELEASED,
    STASH,
    Handling,
    Move,
    move_limit,
    must_stand_still,
    read_move,
)
from ..rules.talking import talker
from ..rules.throwing import Throw, furthest_throw, rule_against_landing
from ..state.board import Board, token_at
from ..state.moves import CORACLE, MODEL, TOKEN
from ..state.pieces import Model
from ..state.planner import obstacles_for
from . import aiming
from .aiming import Target
from .effects import Effects, effects_of_move, effects_of_value
from .forecast import seen_by
from .labels import distance_of, result_of_path, result_of_pointing
from .narration import inches
from .ready_moves import longest_haul

_MOST_WAYPOINTS = 12
_HANDLING = ["pick_up", "drop", "give_to"]


def preview(board: Board, input_id: str, draft: Any) -> JsonObject:
    fields = read_fields(draft, "A move", ["through", "path", "marker", "target", *_HANDLING])
    through = read_points(fields.get("through", []))
    if len(through) > _MOST_WAYPOINTS:
        raise IllegalAction(f"A move may have at most {_MOST_WAYPOINTS} waypoints.")
    target = aiming.read_target(board, fields["target"]) if "target" in fields else None
    if target is not None and not through:
        through = [target.base.centre]
    model = talker(board) if input_id == RELEASED else board.active_model()
    if input_id not in (Throw.NAME, DIVERSION, HAUL):
        return _preview_move(board, model, input_id, through, target, fields)
    if not through:
        return {"markers": _markers_in_range(board, model)} if input_id == DIVERSION else {}
    if input_id == Throw.NAME:
        if target is not None and target.kind != TOKEN:
            return _preview_throw_at(board, model, target)
        return _preview_throw(board, model, through[-1])
    if input_id == HAUL:
        return _preview_haul(board, model, through[-1])
    marker = read_whole_number(fields.get("marker"), "A marker", 1, len(board.markers))
    return _preview_diversion(board, model, marker - 1, through[-1])


def _preview_move(
    board: Board,
    model: Model,
    way: str,
    through: Path,
    target: Target | None,
    fields: dict[str, Any],
) -> JsonObject:
    """With no place to go, the answer is the region that can be reached."""
    if "path" in fields:
        wanted = read_move(board, model, way, fields["path"]).path
    elif through:
        wanted = aiming.path_through(board, model, through, target)
    else:
        limit = move_limit(board, model, way)
        obstacles = obstacles_for(board, model, model.at, None)
        fans = reach(board.graph_for(model), model.at, limit, obstacles)
        return {"allowance": limit, "reach": [paths.rounded(fan) for fan in fans]}

    path = aiming.within_limit(board, model, way, wanted, (through or wanted)[-1].x)
    if path is None:
        return {"problem": f"{model.name()} cannot get onto the table that way."}
    handling = {name: fields[name] for name in _HANDLING if name in fields}
    try:
        move = read_move(board, model, way, {"path": paths.to_json(path), **handling})
        if target is None or not aiming.can_receive(board, model, target):
            answer = _planned(board, model, move, wanted, target)
        else:
            answer = _giving(board, model, move, wanted, target, "give_to" not in handling)
    except IllegalAction as fault:
        return {**_outline(board, model, Move(way, path), wanted), "problem": str(fault)}
    is_stuck = length_of(path) <= TOLERANCE and not must_stand_still(board, model, way)
    is_there = target is not None and aiming.is_touched(model, path, target.base)
    if through and is_stuck and not is_there and "followed_by" not in answer:
        reason = aiming.what_blocks(board, model, way, wanted, through[-1])
        if reason:
            effects = effects_of_value(board, model, way, move.to_value())
            return answer | _in_words(
                move, [reason, *effects.changes(), *effects.prospects()], effects
            )
    return answer


def _giving(
    board: Board, model: Model, move: Move, wanted: Path, target: Target, may_hand_over: bool
) -> JsonObject:
    """A carrier throws to the Coracle that it cannot touch, and to a friend if it is to Stash."""
    if Handling(board, model, move).carrying == 0:
        return _planned(board, model, move, wanted, target)
    is_plain_move = move.way == (CAUTIOUS if board.engaged_with(model) else NORMAL)
    if move.way == STASH or (target.kind == CORACLE and is_plain_move):
        answer = _stashing(board, model, move, wanted, target)
        if answer is not None:
            return answer
    if target.kind == MODEL and may_hand_over and aiming.is_touched(model, move.path, target.base):
        move.gives_to = [board.models[target.which]]
    return _planned(board, model, move, wanted, target)


def _stashing(
    board: Board, model: Model, move: Move, wanted: Path, target: Target
) -> JsonObject | None:
    """The move and the throw after it, unless that cannot be done."""
    path = aiming.path_to_throw(board, model, wanted, target)
    if path is None:
        return None
    stash = read_move(board, model, STASH, move.to_value() | {"path": paths.to_json(path)})
    run = effects_of_value(board, model, STASH, stash.to_value())
    if run.next_step != Throw.NAME or target.move not in run.after.moves(model.seat):
        return None
    throw = effects_of_move(run.after, run.moved, target.move)
    deed = "throws aboard" if target.kind == CORACLE else f"throws 1 to {target.name}"
    phrases = result_of_path(path, run, [deed, *throw.changes()])
    then = run.after.describe(model.seat, target.move).id
    answer = _outline(board, model, stash, path) | _in_words(stash, phrases, throw)
    return answer | {"input": STASH, "followed_by": then, "throw_to": target.base.centre.rounded()}


def _planned(
    board: Board, model: Model, move: Move, wanted: Path, target: Target | None
) -> JsonObject:
    effects = effects_of_value(board, model, move.way, move.to_value())
    more = [] if target is None else aiming.why_nothing_comes_of_it(board, model, move, target)
    if len(wanted) > 1 and must_stand_still(board, model, move.way):
        more.insert(0, "must stand still")
    phrases = result_of_path(move.path, effects, more + effects.prospects())
    return _outline(board, model, move, wanted) | _in_words(move, phrases, effects)


def _outline(board: Board, model: Model, move: Move, wanted: Path) -> JsonObject:
    path = move.path
    friends = [it for it in board.friends_of(model) if aiming.is_touched(model, path, it.placed())]
    tokens = [it for it in board.loose_contraband if aiming.is_touched(model, path, token_at(it))]
    return {
        "path": paths.to_json(path),
        "length": length_of(path),
        "allowance": move_limit(board, model, move.way),
        "wanted": paths.rounded(wanted),
        "friends_touched": [it.name() for it in friends if board.has_room(it)],
        "tokens_touched": len(tokens),
    }


def _in_words(move: Move, phrases: list[str], effects: Effects) -> JsonObject:
    words = phrases + effects.risk()
    return {
        "chance_spotted": effects.chance_spotted(),
        "seen_by": seen_by(effects.after, move.path[-1]),
        "summary": ", ".join(distance_of(move.path) + words),
        "effects": ", ".join(words),
        "value": move.to_value(),
    }


def _pointing(
    board: Board, model: Model, input_id: str, line: Path, value: object, problem: str
) -> JsonObject:
    answer: JsonObject = {"path": paths.to_json(line)}
    if problem:
        return answer | {"summary": inches(length_of(line)), "problem": problem}
    effects = effects_of_value(board, model, input_id, value)
    return answer | {
        "summary": ", ".join(result_of_pointing(input_id, value, effects)),
        "value": value,
    }


def _preview_throw(board: Board, model: Model, place: Point) -> JsonObject:
    end = furthest_throw(board, model, place)
    problem = rule_against_landing(board, model, end)
    return _pointing(board, model, Throw.NAME, [model.placed().centre, end], end.to_json(), problem)


def _preview_throw_at(board: Board, model: Model, target: Target) -> JsonObject:
    """The answer's `action` is the ready-made one that does it."""
    answer: JsonObject = {"path": paths.to_json([model.placed().centre, target.base.centre])}
    if target.move in board.moves(model.seat):
        action = board.describe(model.seat, target.move)
        return answer | {"action": action.id, "summary": action.label}
    name = f"coracle:{target.which + 1}" if target.kind == CORACLE else target.name
    reason = board.why_not(model.seat, f"throw:{name}")
    return answer | {"problem": reason or "Contraband is thrown only to a friend."}


def _preview_haul(board: Board, model: Model, place: Point) -> JsonObject:
    start = model.placed().centre
    distance = longest_haul(board, model, place.x - start.x)
    return _pointing(board, model, HAUL, [start, Point(start.x + distance, start.y)], distance, "")


def _markers_in_range(board: Board, model: Model) -> list[int]:
    """The numbers of those that a Diversion could leave near enough to the model."""
    furthest = board.config.diversion_range + board.config.diversion_move
    return [
        number
        for number, marker in enumerate(board.markers, start=1)
        if model.placed().is_within(furthest, token_at(marker))
    ]


def _preview_diversion(board: Board, model: Model, marker: int, place: Point) -> JsonObject:
    config = board.config
    if marker + 1 not in _markers_in_range(board, model):
        return {
            "problem": f"Marker {marker + 1} is too far away: it cannot end within "
            f"{config.diversion_range:g} inches of {model.name()}."
        }
    start = board.markers[marker]
    within_limit = cut([start, place], config.diversion_move)[-1]
    centre = model.placed().centre
    in_range = cut([centre, within_limit], config.diversion_range + model.radius)[-1]
    end = config.docks.graph(SMALL).nearest_standing(in_range)
    if start.distance_to(end) > config.diversion_move + TOLERANCE:
        end = within_limit  # so that a refusal is about the place that was pointed at
    value = {"marker": marker + 1, "to": end.to_json()}
    problem = rule_against_diversion(board, model, marker, end)
    return _pointing(board, model, DIVERSION, [start, end], value, problem)
