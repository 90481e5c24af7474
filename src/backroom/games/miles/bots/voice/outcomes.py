"""What a winner tells: what came of the goal and the stakes, and the loser's fate."""

from ...state.board import Board
from ...state.config import LONGEST_LINE
from ...state.phrases import as_phrase, cut_to
from ...state.story.blanks import filled, told
from ...state.story.dealing import Occasion, line_for, needed_line, nth_line, rally_for
from ...state.story.facts import as_purpose, as_question, scene_facts, speakers_facts
from .action import count_unscripted
from .wording import passage, said


def _is_from(text: str, stakes: str) -> bool:
    return cut_to(text, LONGEST_LINE) == stakes


def _answer(board: Board, winner: int) -> str:
    """To the last Contest's stakes, where those are a player's own or a loose prompt."""
    scene = board.scene
    if not scene.stakes:
        return ""
    count = sum([len(it.stakes) for it in board.past]) + len(scene.contests)
    facts = speakers_facts(board, winner, scene.opponent_of(winner))
    return said(needed_line(board, "answer", count), facts | {"stakes": as_question(scene.stakes)})


def outcome(board: Board) -> str:
    """With two players each Contest's stakes have been answered already, and the goal is left."""
    scene, is_duel = board.scene, board.config.is_duel
    script = board.config.stock.script(scene.script)
    if script is None:
        return passage(
            [_unscripted_outcome(board), "" if is_duel else _answer(board, scene.winner)]
        )
    facts = scene_facts(board)
    ending = told(script.won if scene.winner == scene.framer else script.lost, facts)
    lead_in = "" if board.others_in_scene() else told(script.climax, facts)
    has_answered = is_duel or _is_from(filled(script.stakes, facts), scene.stakes)
    return passage([lead_in, ending, "" if has_answered else _answer(board, scene.winner)])


def _unscripted_outcome(board: Board) -> str:
    scene, count = board.scene, count_unscripted(board)
    goal = scene.setting.get("goal", "")
    if not goal:
        facts = speakers_facts(board, scene.winner, scene.opponent_of(scene.winner))
        return said(needed_line(board, "victory", count), facts)
    line = needed_line(board, "won" if scene.winner == scene.framer else "lost", count)
    return said(line, scene_facts(board) | {"goal": as_purpose(goal)})


def end_of_rally(board: Board) -> str:
    """With two players, what came of the Contest that has just been bid for."""
    scene = board.scene
    winner = scene.contests[-1][-1]
    rally = rally_for(board, len(scene.contests) - 1)
    facts = speakers_facts(board, scene.caller, scene.opponent_of(scene.caller))
    if rally is None or not _is_from(filled(rally.text, facts), scene.stakes):
        return _answer(board, winner)
    return told(rally.won if winner == scene.caller else rally.lost, facts)


def fate(board: Board, has_new_status: bool) -> str:
    """A loser who keeps an old Status has had that told in the outcome."""
    scene = board.scene
    loser = scene.opponent_of(scene.winner)
    facts = speakers_facts(board, scene.winner, loser)
    given = [it.status for it in board.past if it.status]
    if has_new_status:
        line = line_for(board, "fate", [Occasion(it) for it in [*given, scene.status]])
        return said(line, facts | {"status": as_phrase(scene.status)})
    is_first = not board.config.rewards_per_contest or len(scene.contests) == 1
    if board.active_character(loser).statuses or not is_first:
        return ""
    return said(nth_line(board, "spared", len(board.past) - len(given)), facts)
