"""What a winner tells: what came of the goal and the stakes, and the loser's fate."""

from backroom.core.history import is_struck

from ...state.board import Board
from ...state.phrases import as_state
from ...state.story.blanks import filled, shows_through, told
from ...state.story.dealing import Occasion, line_for, needed_line, nth_line
from ...state.story.facts import as_purpose, as_question, scene_facts, speakers_facts
from ...state.story.plot import name_of
from ...state.suggestions import stakes_for
from .action import count_unscripted, deed_for
from .wording import passage, said, scenes_so_far


def _answer(board: Board, winner: int) -> str:
    """To the last Contest's stakes, unless the stock has its own answer to them."""
    scene, contest = board.scene, len(board.scene.contests) - 1
    is_a_prompt = any(scene.stakes == it.text for it in board.config.prompts["stakes"])
    is_suggested = scene.stakes == stakes_for(board, scene.caller, contest)
    if not scene.stakes or (is_suggested and not is_a_prompt):
        return ""
    count = sum([len(it.stakes) for it in board.past]) + len(scene.contests)
    facts = speakers_facts(board, winner, scene.opponent_of(winner))
    return said(needed_line(board, "answer", count), facts | {"stakes": as_question(scene.stakes)})


def outcome(board: Board) -> str:
    """With two players, the Contests have been told one by one already."""
    scene, is_duel = board.scene, board.config.is_duel
    script = board.config.stock.script(scene.script)
    answer = "" if is_duel else _answer(board, scene.winner)
    if script is None:
        return passage([_unscripted_outcome(board), answer])
    ending = script.won if scene.winner == scene.framer else script.lost
    has_own_goal = not shows_through(script.goal, scene.setting["goal"])
    own_goal = _unscripted_outcome(board) if has_own_goal else ""
    return passage([told(ending, scene_facts(board)), own_goal, answer])


def _unscripted_outcome(board: Board) -> str:
    scene, count = board.scene, count_unscripted(board)
    goal = scene.setting.get("goal", "")
    if not goal or is_struck(goal):
        facts = speakers_facts(board, scene.winner, scene.opponent_of(scene.winner))
        return said(needed_line(board, "victory", count), facts)
    line = needed_line(board, "won" if scene.winner == scene.framer else "lost", count)
    return said(line, scene_facts(board) | {"goal": as_purpose(goal)})


def end_of_contest(board: Board) -> str:
    """With two players there are no supporters, so a nameless accomplice tips each Contest."""
    scene = board.scene
    winners = [contest[-1] for contest in scene.contests]
    winner, earlier = winners[-1], winners[:-1].count(winners[-1])
    pairs = [it.attributes for it in scenes_so_far(board) for _ in it.stakes]
    accomplice = needed_line(board, "accomplice", len(pairs))
    deed = ""
    if accomplice is not None:
        helper = filled(accomplice.text, {"us": name_of(board, winner)})
        deed = deed_for(board, winner, helper, earlier, pairs)
    return passage([deed, _answer(board, winner)])


def fate(board: Board, has_new_status: bool) -> str:
    """A loser who keeps an old Status has had that told in the outcome."""
    scene = board.scene
    if board.config.is_duel and board.config.rewards_per_contest:
        return ""  # the loser may fight on in this scene
    loser = scene.opponent_of(scene.winner)
    facts = speakers_facts(board, scene.winner, loser)
    given = [it.status for it in board.past if it.status]
    if has_new_status:
        line = line_for(board, "fate", [Occasion(it) for it in [*given, scene.status]])
        return said(line, facts | {"status": as_state(scene.status)})
    if board.active_character(loser).statuses:
        return ""
    return said(nth_line(board, "spared", len(board.past) - len(given)), facts)
