"""The ready-made ways to act with a smuggler: moves by purpose, and special actions."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.moves import Packing, numbered

from ..geometry.shapes import FAR
from ..rules import coracle
from ..rules.actions import DIVERSION, HAUL, Act, can_divert, can_haul, can_whistle, make_move
from ..rules.diversion import divert
from ..rules.movement import TITLES, Move
from ..state.board import Board
from ..state.moves import MAY_PASS, PASS
from . import narration
from .ready_diversion import NO_MARKER, diversion_for, marker_to_divert
from .ready_moves import DASH, PURPOSES, longest_haul, purposes_for, ready_move

ACTION: Final = Packing(100)
"""A move: one of these kinds, and which of that kind."""
MOVING: Final = 0
SPECIAL: Final = 1
WHISTLING: Final = 2

DIVERT: Final = ACTION.pack(SPECIAL, 0)
HAUL_LEFT: Final = ACTION.pack(SPECIAL, 1)
HAUL_RIGHT: Final = ACTION.pack(SPECIAL, 2)

_SPECIAL_NAMES: Final = {DIVERT: "diversion", HAUL_LEFT: "haul left", HAUL_RIGHT: "haul right"}


def planned(board: Board, purpose: int) -> Move:
    move = ready_move(board, board.active_model(), purpose)
    assert move is not None
    return move


def _ready_haul(board: Board, move: int) -> float:
    return longest_haul(board, board.active_model(), -FAR if move == HAUL_LEFT else FAR)


class ReadyAct(Act):
    def moves(self, board: Board, seat: int) -> list[int]:
        model = board.active_model()
        moves = purposes_for(board, model)
        if can_divert(board, model) and marker_to_divert(board, model) != NO_MARKER:
            moves.append(DIVERT)
        if can_whistle(board, model):
            moves += [ACTION.pack(WHISTLING, at) for at in range(len(board.coracles))]
        if can_haul(board, model):
            moves += [HAUL_LEFT, HAUL_RIGHT]
        return [*moves, PASS]

    def every_move(self, board: Board) -> dict[int, str]:
        whistles = numbered("whistle for coracle", board.config.coracles, ACTION.pack(WHISTLING, 0))
        can_dash = board.config.noise_is_a_dash
        purposes = {it: name for it, name in PURPOSES.items() if it != DASH or can_dash}
        return MAY_PASS | purposes | _SPECIAL_NAMES | whistles

    def play(self, board: Board, seat: int, move: int) -> None:
        model = board.active_model()
        kind, which = ACTION.unpack(move)
        if kind == MOVING:
            make_move(board, model, planned(board, which))
            return
        if move == PASS:
            narration.tell(board, "wait", model, "waits")
        elif move == DIVERT:
            marker = marker_to_divert(board, model)
            divert(board, model, marker, diversion_for(board, model, marker))
        elif kind == SPECIAL:
            coracle.haul(board, model, _ready_haul(board, move))
        else:
            coracle.whistle(board, model, which)
        board.activated.pop(0)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        """`labels.py` adds what it would do."""
        model = board.active_model()
        if move == PASS:
            return explained("pass", "Wait" if model.base is not None else "Stay off the table")
        kind, which = ACTION.unpack(move)
        if kind == WHISTLING:
            label = "Whistle" if len(board.coracles) == 1 else f"Whistle for Coracle {which + 1}"
            return explained(f"whistle:{which + 1}", label, coracle=which)
        if move == DIVERT:
            marker = marker_to_divert(board, model)
            value = {"marker": marker + 1, "to": diversion_for(board, model, marker).to_json()}
            label = f"Diversion with marker {marker + 1}"
            return Action("ready:diversion", label, fills=DIVERSION, value=value)
        if kind == SPECIAL:
            distance = _ready_haul(board, move)
            side = "left" if move == HAUL_LEFT else "right"
            label = f"Haul the Coracle to the {side}" if distance else "Haul the Coracle"
            return Action(f"ready:haul:{side}", label, fills=HAUL, value=distance)
        plan = planned(board, which)
        return Action(f"ready:{move}", TITLES[plan.way], fills=plan.way, value=plan.to_value())
