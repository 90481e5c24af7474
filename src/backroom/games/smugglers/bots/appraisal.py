"""The kinds of move and the circumstances from which `best` learns."""

from typing import Final

from backroom.core.hooks.appraisal import Appraisal, facts_of, level_of

from ..present.ready_actions import ACTION, DIVERT, MOVING, WHISTLING
from ..present.ready_moves import PURPOSES
from ..rules import fights, talking
from ..rules.actions import Act
from ..rules.activation import Activate, NameFriend
from ..rules.fights import ChooseStones, StartFight
from ..rules.talking import StepAway, TalkToWatch
from ..state import moves
from ..state.board import Board
from ..state.pieces import UNCHOSEN, Model
from .heuristic import Judge
from .knowledge import Knowledge
from .valuation import Valuation

_INCHES_IN_A_LEVEL: Final = 5
_INCHES_OF_GAP_IN_A_LEVEL: Final = 2
_INCHES_OF_LEAD_IN_A_LEVEL: Final = 4
_LEVELS_OF_IMPORTANCE: Final = 3


def appraise(knows: Knowledge, open_moves: list[int], is_quick: bool) -> Appraisal:
    board = knows.board
    judge = Judge(knows, 1.0)
    scores = judge.quick_scores(open_moves) if is_quick else judge.scores(open_moves)
    model = _model_concerned(board, knows.seat)
    circumstances = [0, level_of(int(judge.worth.lead() // _INCHES_OF_LEAD_IN_A_LEVEL))]
    if model is not None and model.base is not None:
        circumstances += [
            int(judge.worth.to_go(model)) // _INCHES_IN_A_LEVEL,
            int(board.gap_to_watch(model.base)) // _INCHES_OF_GAP_IN_A_LEVEL,
            int(judge.worth.importance(model) * _LEVELS_OF_IMPORTANCE) + 4 * model.spotted,
            _opposition(board, knows.seat, model),
        ]
    kinds = [_kind_of(board, judge.worth, move) for move in open_moves]
    return Appraisal(board.step, facts_of(circumstances), scores, kinds)


def _model_concerned(board: Board, seat: int) -> Model | None:
    if board.step == Act.NAME:
        return board.active_model()
    if board.step == ChooseStones.NAME:
        return board.models[fights.sides_from(board, seat)[0].model]
    return talking.talker(board) if board.step == StepAway.NAME else None


def _opposition(board: Board, seat: int, model: Model) -> int:
    """0 for none, then the Watch, a rival with no Contraband, and a rival with some."""
    enemies = board.engaged_with(model)
    if board.step == ChooseStones.NAME:
        enemies = [board.models[fights.sides_from(board, seat)[1].model]]
    if not enemies:
        return 0
    return 1 if enemies[0].is_watch() else 2 + min(1, enemies[0].contraband)


def _kind_of(board: Board, worth: Valuation, move: int) -> str:
    at = board.step
    if at == ChooseStones.NAME:
        return f"{move} Erac"
    if move < 0:
        return "pass" if move == moves.PASS else "go ahead"
    if at == Act.NAME:
        kind, which = ACTION.unpack(move)
        if kind == MOVING:
            return PURPOSES[which]
        return "whistle" if kind == WHISTLING else "diversion" if move == DIVERT else "haul"
    if at in (Activate.NAME, NameFriend.NAME):
        return _kind_of_model(worth, board.models[move])
    if at == TalkToWatch.NAME:
        return f"{talking.TALKING_TO.unpack(move)[1]} Erac"
    if at == StartFight.NAME:
        attacker, defender = fights.attacker_and_defender(board, move)
        return f"{_kind_of_model(worth, attacker)} against {_kind_of_model(worth, defender)}"
    if at == StepAway.NAME:
        return "towards the Coracle" if move == talking.TOWARDS_CORACLE else "from the Watch"
    return ""


def _kind_of_model(worth: Valuation, model: Model) -> str:
    if model.is_watch():
        return "a Watch"
    if model.contraband == 0:
        return "one with empty hands"
    return "a leading runner" if worth.is_leading(model) else "a reserve"


def tells(world: Board, rival: int) -> list[str]:
    return [
        f"casts {side.erac} Erac of {side.stones}"
        for side in world.fight
        if world.models[side.model].seat == rival and side.erac != UNCHOSEN
    ]
