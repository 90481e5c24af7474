"""Which scenes could come next, given who frames it, against whom, and what has happened."""

from typing import Final

from backroom.core.data import NOBODY
from backroom.core.history import is_struck

from ..board import Board
from ..config import LONGEST_LINE, LONGEST_NAME
from ..memory import PastScene
from ..moves import SUGGESTIONS
from ..organizations import Character
from ..phrases import as_phrase
from ..scene import UNSCRIPTED
from . import stock
from .casting import best_lead, possible_rivals, subject_of_scene
from .plot import Plot, agenda_of, cause_of_status, last_meeting, unanswered_betrayal
from .stock import Script

_URGENCY: Final[dict[str, int]] = {
    stock.FINALE: 12,
    stock.SEQUEL: 11,
    stock.FIND_PRIZE: 10,
    stock.BETRAYAL: 9,
    stock.TAKE_PRIZE: 8,
    stock.TAKE_WITNESS: 7,
    stock.FIND_WITNESS: 6,
    stock.GRUDGE: 6,
    stock.AGENDA: 5,
    stock.KEEP_PRIZE: 4,
    stock.KEEP_WITNESS: 3,
    stock.OWED: 3,
    stock.OWING: 2,
    stock.ASSET: 1,
}
_STALENESS: Final = 3
"""A thread loses this much urgency if it was the last scene's, and again if the Framer's last."""
_SCENES_BEFORE_THE_WITNESS: Final = 2
_SCENES_IN_AN_AFFAIR: Final = 12
_VICTORIES_FOR_ANOTHER_AFFAIR: Final = 3
"""An affair is settled early only while everyone is at least this far from the End Condition."""


class Thread:
    """A reason for a scene. `fits` narrows it to an agenda or a Status, and `cause` is its past."""

    def __init__(self, name: str, cause: PastScene | None = None, fits: str = "") -> None:
        self.name = name
        self.cause = cause
        self.fits = fits


class Offer:
    def __init__(self, script: Script, thread: Thread) -> None:
        self.script = script
        self.thread = thread


def offers(board: Board, count: int = len(SUGGESTIONS)) -> list[Offer]:
    """A scene from each of the most urgent threads, and then a second from each, and so on.

    There are fewer than `count` if the stock has run out.
    """
    rivals = possible_rivals(board)
    offered: list[Offer] = []
    stocks: list[tuple[Thread, list[Script]]] = []
    for thread in _live_threads(board):
        if len(offered) == count:
            return offered
        scripts = unused_scripts(board, thread)
        if scripts:
            offered.append(Offer(_likeliest(board, rivals, scripts, []), thread))
            stocks.append((thread, scripts))
    for rank in range(1, count):
        for thread, scripts in stocks:
            if rank < len(scripts) and len(offered) < count:
                offered.append(Offer(_likeliest(board, rivals, scripts, offered), thread))
    return offered


def unused_scripts(board: Board, thread: Thread) -> list[Script]:
    return [
        script
        for script in board.config.stock.by_thread[thread.name]
        if script.fits == thread.fits and not _is_used(board, script)
    ]


def _is_used(board: Board, script: Script) -> bool:
    for scene in board.past:
        if scene.script == script.number:
            return True
    return False


def _likeliest(
    board: Board, rivals: list[Character], scripts: list[Script], offered: list[Offer]
) -> Script:
    """Of those not yet offered. A Framer thinks first of scenes that play to their strengths."""
    best: Script | None = None
    most = 0
    for step in range(len(scripts)):
        script = scripts[(step - board.prompt_seed) % len(scripts)]
        if any(offer.script is script for offer in offered):
            continue
        lead = best_lead(board, rivals, script.attributes)
        if best is None or lead > most:
            best, most = script, lead
    assert best is not None
    return best


def status_threads(board: Board, seat: int, character: int) -> list[Thread]:
    """For a scene that must fit this character's Status: those written for it, then any."""
    name = stock.RESCUE if seat == board.scene.framer else stock.PRESSURE
    cause = cause_of_status(board, seat, character)
    status = board.organizations[seat].characters[character].statuses[-1]
    return [Thread(name, cause, status.lower()), Thread(name, cause)]


def _live_threads(board: Board) -> list[Thread]:
    seat, character = subject_of_scene(board)
    if seat != NOBODY:
        return status_threads(board, seat, character)
    plot = Plot(board)
    threads = _sequels(board)
    if plot.is_open():
        threads += _of_the_affair(board, plot) + _personal(board)
    elif board.config.stock.has_affairs():
        threads.append(Thread(stock.FIND_PRIZE))
    stale = [board.config.stock.thread_of(scene.script) for scene in _latest(board)]
    order = sorted(
        [
            (_STALENESS * stale.count(thread.name) - _URGENCY[thread.name], place)
            for place, thread in enumerate(threads)
        ]
    )
    return [threads[place] for _, place in order]


def _latest(board: Board) -> list[PastScene]:
    """The last scene, and the Framer's own last."""
    own = [scene for scene in board.past if scene.framer == board.scene.framer]
    return board.past[-1:] + own[-1:]


def _of_the_affair(board: Board, plot: Plot) -> list[Thread]:
    framer, target = board.scene.framer, board.scene.target
    agenda = agenda_of(board, framer).name
    threads = [Thread(stock.AGENDA, None, agenda)]
    if plot.prize_holder() == target:
        threads.append(Thread(stock.TAKE_PRIZE, plot.prize_scene))
    elif plot.prize_holder() == framer:
        threads.append(Thread(stock.KEEP_PRIZE, plot.prize_scene))
        if _is_time_for_a_finale(board, plot):
            threads.append(Thread(stock.FINALE, plot.prize_scene, agenda))
    if plot.witness_holder() == target:
        threads.append(Thread(stock.TAKE_WITNESS, plot.witness_scene))
    elif plot.witness_holder() == framer:
        threads.append(Thread(stock.KEEP_WITNESS, plot.witness_scene))
    elif plot.witness_scene is None and plot.age >= _SCENES_BEFORE_THE_WITNESS:
        threads.append(Thread(stock.FIND_WITNESS, plot.prize_scene))
    return threads


def _is_time_for_a_finale(board: Board, plot: Plot) -> bool:
    """If winning it would end the story, or would leave time for a whole new affair."""
    config = board.config
    wanting = [config.end_condition - each.victories for each in board.organizations]
    if wanting[board.scene.framer] <= 1 and board.scenes_played + 1 >= config.players:
        return True
    return plot.age >= _SCENES_IN_AN_AFFAIR and min(wanting) >= _VICTORIES_FOR_ANOTHER_AFFAIR


def _personal(board: Board) -> list[Thread]:
    framer, target = board.scene.framer, board.scene.target
    threads = [Thread(stock.ASSET)]
    betrayal = unanswered_betrayal(board, framer, target)
    if betrayal is not None:
        threads.append(Thread(stock.BETRAYAL, betrayal))
    meeting = last_meeting(board, framer, target)
    if meeting is not None and meeting.winner == target:
        threads.append(Thread(stock.GRUDGE, meeting))
    if board.owes(target, framer):
        threads.append(Thread(stock.OWED))
    if board.owes(framer, target):
        threads.append(Thread(stock.OWING))
    return threads


def _sequels(board: Board) -> list[Thread]:
    """To the latest scene of this round that a player wrote, unless it has had one."""
    recent = board.past[-board.config.players :]
    for place in range(len(recent) - 1, -1, -1):
        scene = recent[place]
        if _is_a_players_own(board, scene):
            where = scene.setting["where"]
            has_had_one = any(it.setting.get("where") == where for it in recent[place + 1 :])
            return [] if has_had_one else [Thread(stock.SEQUEL, scene)]
    return []


def _is_a_players_own(board: Board, scene: PastScene) -> bool:
    """And short enough to quote."""
    where = scene.setting.get("where", "")
    if scene.script != UNSCRIPTED or not 0 < len(where) <= LONGEST_NAME or is_struck(where):
        return False
    is_prompt = any(where == place.text for place in board.config.prompts["place"])
    return not is_prompt and len(question_of(scene)) <= LONGEST_LINE - LONGEST_NAME


def question_of(scene: PastScene) -> str:
    """What it was about, in a player's words: its stakes, or else its goal. It may be ''."""
    goal = scene.setting.get("goal", "")
    is_from_goal = bool(goal) and any(as_phrase(goal) in stakes for stakes in scene.stakes)
    for words in [goal] if is_from_goal else [*scene.stakes, goal]:
        if words and not is_struck(words):
            return words
    return ""
