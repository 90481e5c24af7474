"""Where the plot stands, worked out from the scenes that are over."""

from typing import Final

from backroom.core.data import NOBODY

from ..board import Board
from ..memory import PastScene
from ..phrases import as_phrase
from .stock import FINALE, FIND_PRIZE, FOR_THE_PRIZE, FOR_THE_WITNESS, Affair, Agenda

_AFFAIRS_APART: Final = 1000
"""The seed is divided by this to choose agendas, so that they do not go with the affair."""


def _holder(scene: PastScene | None) -> int:
    return NOBODY if scene is None else scene.winner


class Plot:
    """The prize and the witness are each held by whoever won the last scene that was about them.

    An affair opens when its prize is found. Its holder may settle it in a finale, and then the
    next affair can open.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self.affairs_settled = 0
        self.age = 0
        """Scenes since the latest affair opened."""
        self.prize_scene: PastScene | None = None
        self.witness_scene: PastScene | None = None
        self.finales: list[PastScene] = []
        """Those that were won: one for each settled affair."""
        for scene in board.past:
            self._follow(scene)

    def _follow(self, scene: PastScene) -> None:
        thread = self._board.config.stock.thread_of(scene.script)
        self.age = 0 if thread == FIND_PRIZE else self.age + 1
        if thread == FINALE and scene.winner == scene.framer:
            self.finales.append(scene)
            self.affairs_settled += 1
            self.prize_scene = self.witness_scene = None
        elif thread in FOR_THE_PRIZE:
            self.prize_scene = scene
        elif thread in FOR_THE_WITNESS:
            self.witness_scene = scene
        elif not thread and self._board.config.stock.has_affairs():
            if _is_about(scene, self.affair().prize):
                self.prize_scene = scene
            if _is_about(scene, self.affair().witness):
                self.witness_scene = scene

    def is_open(self) -> bool:
        return self.prize_scene is not None

    def prize_holder(self) -> int:
        return _holder(self.prize_scene)

    def witness_holder(self) -> int:
        return _holder(self.witness_scene)

    def affair(self) -> Affair:
        """The one that is open, or the next to open."""
        return affair_numbered(self._board, self.affairs_settled)


def _is_about(scene: PastScene, thing: str) -> bool:
    """Whether a player's own goal or stakes name it."""
    name = thing.lower().removeprefix("the ")
    return any(name in words.lower() for words in [scene.setting.get("goal", ""), *scene.stakes])


def affair_numbered(board: Board, number: int) -> Affair:
    affairs = board.config.stock.affairs
    return affairs[(board.prompt_seed + number) % len(affairs)]


def agenda_of(board: Board, seat: int) -> Agenda:
    agendas = board.config.stock.agendas
    return agendas[(board.prompt_seed // _AFFAIRS_APART + seat) % len(agendas)]


def name_of(board: Board, seat: int) -> str:
    """The Organization's, for the middle of a sentence."""
    return as_phrase(board.organizations[seat].name)


def last_meeting(board: Board, seat: int, other: int) -> PastScene | None:
    for scene in reversed(board.past):
        if scene.is_between(seat, other):
            return scene
    return None


def unanswered_betrayal(board: Board, seat: int, traitor: int) -> PastScene | None:
    """One that the seat has not framed a scene against the traitor since."""
    for scene in reversed(board.past):
        if scene.framer == seat and scene.target == traitor:
            return None
        if scene.framer == seat and scene.has_betrayed(traitor):
            return scene
    return None


def cause_of_status(board: Board, seat: int, character: int) -> PastScene | None:
    """The scene in which this character was last given a Status."""
    for scene in reversed(board.past):
        if scene.status and scene.loser() == seat and scene.active(seat) == character:
            return scene
    return None
