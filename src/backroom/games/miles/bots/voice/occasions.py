"""When a bot speaks, and about what."""

from backroom.core.events import Event

from ...rules.aftermath import GiveStatus
from ...rules.between_scenes import BetweenScenes
from ...rules.contest import LastChance, RevealSide
from ...rules.ending import Epilogue
from ...rules.framing import ChooseTarget
from ...state.board import Board
from . import action, outcomes
from .epilogues import epilogue, introduction


def narration_for(board: Board, seat: int, events: list[Event]) -> str:
    """What follows the events; or with none, what leads up to the move. '' if there is nothing."""
    return _after(board, seat, events) if events else _before(board, seat)


def _before(board: Board, seat: int) -> str:
    scene, step = board.scene, board.current_step()
    has_many_victories = board.config.is_duel and board.config.rewards_per_contest
    if step == LastChance.NAME:
        return action.climax(board, seat)
    if step == RevealSide.NAME:
        return action.pivotal_action(board, seat)
    if step == GiveStatus.NAME and not has_many_victories and not scene.withdrawn_statuses:
        return outcomes.outcome(board)
    if step == BetweenScenes.NAME and has_many_victories and seat == scene.winner:
        return outcomes.outcome(board)
    return epilogue(board, seat) if step == Epilogue.NAME else ""


def _after(board: Board, seat: int, events: list[Event]) -> str:
    kind, data = events[0].kind, events[0].data
    if kind == "introduction":
        return introduction(board, seat)
    if board.step in (ChooseTarget.NAME, Epilogue.NAME) or not board.scene.setting:
        return ""  # the scene is over, and the line would fall into what follows it
    if kind == "setting":
        return action.portrait(board, seat)
    if kind == "enter":
        return action.entrance(board, seat, data["character"])
    if kind == "call":
        return action.summons(board, data["debtor"], data["is_big"])
    if kind == "tag":
        return action.help_from_asset(board, seat, data["asset"])
    if kind in ("status", "spared"):
        return outcomes.fate(board, kind == "status")
    is_result = any(event.kind == "result" for event in events)
    return outcomes.end_of_contest(board) if board.config.is_duel and is_result else ""
