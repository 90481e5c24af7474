"""Completes the label of each action on the map, from what it really does.

A label is "heading: result". The action's `detail` has the two parts too, for a board to lay out.
"""

from backroom.core.data import JsonObject
from backroom.core.decisions import Action

from ..geometry.paths import Path, length_of
from ..geometry.points import read_point, read_points
from ..geometry.shapes import TOLERANCE, Point
from ..rules.actions import DIVERSION, HAUL, Act
from ..rules.hook import Hook, pull
from ..rules.movement import RELEASED
from ..rules.talking import StepAway, talker
from ..rules.throwing import Throw
from ..state.board import Board, token_at
from ..state.moves import PASS, TARGET, TOKEN
from .effects import NOTHING, Effects, effects_of_move, effects_of_value
from .narration import inches
from .purposes import heading_of_move, heading_of_step, shortfall


def labelled(board: Board, move: int, action: Action) -> Action:
    """`action` is as its step describes it, with a label that only names it."""
    step = board.current_step()
    if move == PASS or step not in (Act.NAME, Throw.NAME, Hook.NAME, StepAway.NAME):
        return action
    model = talker(board) if step == StepAway.NAME else board.active_model()
    if not action.fills:
        effects = effects_of_move(board, model, move)
        more: JsonObject = {"delivers": effects.leads_to_delivery()}
        return _with_result(action, action.label, _result_of_choice(move, effects), more)
    effects = effects_of_value(board, model, action.fills, action.value)
    more = {"delivers": effects.leads_to_delivery()}
    if action.fills in (Throw.NAME, DIVERSION, HAUL):
        phrases = result_of_pointing(action.fills, action.value, effects)
        return _with_result(action, action.label, phrases, more)
    path = read_points(action.value["path"])
    if action.fills == RELEASED:
        heading = heading_of_step(action.label, move, path, effects)
        short: list[str] = []
    else:
        heading = heading_of_move(action.label, move, path, effects)
        short = shortfall(move, effects)
    phrases = result_of_path(path, effects, short + effects.prospects())
    phrases = distance_of(path) + phrases + effects.risk()
    more["chance_spotted"] = effects.chance_spotted()
    return _with_result(action, heading, phrases, more)


def _with_result(action: Action, heading: str, phrases: list[str], more: JsonObject) -> Action:
    result = ", ".join(phrases)
    label = f"{heading}: {result}" if result else heading
    words: JsonObject = {"heading": heading, "result": result, "is_idle": NOTHING in phrases}
    detail = action.detail | more | words
    return Action(action.id, label, detail=detail, fills=action.fills, value=action.value)


def distance_of(path: Path) -> list[str]:
    length = length_of(path)
    return [inches(length)] if length > TOLERANCE else []


def result_of_path(path: Path, effects: Effects, more: list[str]) -> list[str]:
    """What a move does besides going its distance, and then `more`."""
    changes = effects.changes()
    is_idle = not (distance_of(path) or changes or effects.next_step or effects.takes_a_marker())
    return ([NOTHING] if is_idle else changes) + effects.still_engaged() + more


def result_of_pointing(input_id: str, value: object, effects: Effects) -> list[str]:
    """For a throw to the ground, a Diversion or a haul."""
    base = effects.model.placed()
    if input_id == Throw.NAME:
        return [f"lands {inches(base.gap_to(token_at(read_point(value))))} away"]
    changes = effects.changes()
    if input_id == DIVERSION:
        return changes + _away_from_goods(effects) if changes else [NOTHING]
    walked = distance_of([base.centre, effects.moved.placed().centre])
    return walked + (changes or [NOTHING]) + effects.risk()


def _result_of_choice(move: int, effects: Effects) -> list[str]:
    """For a Whistle, a Hook, or a throw to a friend or the Coracle."""
    board, changes = effects.before, effects.changes()
    if board.step == Act.NAME:
        return changes or ["the Coracle will not move", NOTHING]
    kind, which = TARGET.unpack(move)
    if board.step == Hook.NAME and kind == TOKEN:
        distance = length_of(pull(effects.model, token_at(board.loose_contraband[which])))
        return [f"pulls it {inches(distance)}", *changes]
    return changes


def _away_from_goods(effects: Effects) -> list[str]:
    crew = effects.before.crew(effects.model.seat)
    goods = [it.base.centre for it in crew if it.base is not None and it.contraband > 0]
    for was, marker in zip(effects.before.markers, effects.after.markers, strict=True):
        if goods and _nearest(marker, goods) > _nearest(was, goods) + TOLERANCE:
            return ["away from your goods"]
    return []


def _nearest(place: Point, others: list[Point]) -> float:
    return min([place.distance_to(other) for other in others])
