"""An activated smuggler's one action: a move, a special action, or a haul."""

from typing import Any, ClassVar, Final

from backroom.core.decisions import FreeInput
from backroom.core.engine.inputs import read_fields, read_whole_number
from backroom.core.engine.step import Step

from ..geometry.points import read_number, read_point
from ..state.board import Board
from ..state.pieces import Model
from . import coracle
from .diversion import divert
from .hook import Hook, things_to_hook
from .movement import NOISE, NORMAL, STASH, TITLES, Move, carry_out, read_move, ways_open_to
from .throwing import Throw

DIVERSION: Final = "diversion"
HAUL: Final = "haul"


def make_move(board: Board, model: Model, move: Move) -> None:
    carry_out(board, model, move)
    if move.way == STASH and model.contraband > 0:
        board.ask(Throw.NAME, model.seat)
    elif move.way == NORMAL and things_to_hook(board, model):
        board.ask(Hook.NAME, model.seat)
    else:
        board.activated.pop(0)


def can_haul(board: Board, model: Model) -> bool:
    is_touching = coracle.coracle_in_hand(board, model) != coracle.NO_CORACLE
    return is_touching and not board.engaged_with(model)


def can_divert(board: Board, model: Model) -> bool:
    return model.base is not None and not _is_held_back(board, model)


def can_whistle(board: Board, model: Model) -> bool:
    return not coracle.rule_against_whistling(board, model) and not _is_held_back(board, model)


def _is_held_back(board: Board, model: Model) -> bool:
    """From all the special actions that are not cautious."""
    return not board.config.acts_while_engaged and bool(board.engaged_with(model))


class Act(Step[Board]):
    """It takes any path or distance. It is the base of `ReadyAct`, which adds ready-made moves."""

    NEEDS: ClassVar[tuple[str, ...]] = ()
    NAME: Final = "act"

    def task(self, board: Board) -> str:
        return f"act with {board.active_model().name()}"

    def prompt(self, board: Board, seat: int) -> str:
        model = board.active_model()
        if model.base is None:
            return f"Bring {model.name()} onto the table."
        if _is_held_back(board, model):
            return f"{model.name()} is engaged, and can leave only cautiously."
        if board.engaged_with(model):
            return f"{model.name()} is engaged. Leave cautiously, or act standing still."
        return f"Move {model.name()}, or take a special action."

    def inputs(self, board: Board) -> list[FreeInput]:
        model = board.active_model()
        inputs = [FreeInput(way, TITLES[way], "path") for way in ways_open_to(board, model)]
        if can_divert(board, model):
            inputs.append(FreeInput(DIVERSION, "Diversion", "marker"))
        if can_haul(board, model):
            inputs.append(FreeInput(HAUL, "Haul the Coracle", "distance"))
        return inputs

    def play_value(self, board: Board, seat: int, input_id: str, value: Any) -> None:
        model = board.active_model()
        if input_id == DIVERSION:
            fields = read_fields(value, "A Diversion", ["marker", "to"])
            marker = read_whole_number(fields.get("marker"), "A marker", 1, len(board.markers))
            divert(board, model, marker - 1, read_point(fields.get("to")))
        elif input_id == HAUL:
            coracle.haul(board, model, read_number(value, "A haul"))
        else:
            make_move(board, model, read_move(board, model, input_id, value))
            return
        board.activated.pop(0)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        model = board.active_model()
        if verb in (NORMAL, NOISE, STASH, DIVERSION, HAUL, "whistle") and _is_held_back(
            board, model
        ):
            return "An engaged model may only Move Cautiously, Hide or take a Nonchalant Walk."
        if verb in (NORMAL, HAUL) and board.engaged_with(model):
            return (
                "To leave, an engaged model must Move Cautiously, Hide or take a Nonchalant Walk."
            )
        if verb == DIVERSION:
            return "A model that is off the table can take only an action that moves it."
        if verb == HAUL:
            return "To haul the Coracle, a smuggler must be touching it."
        return coracle.rule_against_whistling(board, model) if verb == "whistle" else ""
