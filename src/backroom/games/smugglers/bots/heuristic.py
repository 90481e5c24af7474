"""Rules of thumb: a score for each move, in inches gained on the way to winning."""

from typing import Final

from backroom.core.hooks.policy import OUT_OF_PLACE

from ..present.ready_actions import ACTION, DIVERT, SPECIAL, WHISTLING, planned
from ..present.ready_diversion import diversion_for, marker_to_divert
from ..present.ready_moves import RUN
from ..rules import coracle, fights, talking
from ..rules.actions import Act
from ..rules.activation import Activate, NameFriend, longest_chain
from ..rules.diversion import given_away
from ..rules.fights import ChooseStones, StartFight
from ..rules.hook import Hook
from ..rules.muster import Enlist
from ..rules.no_trouble import NoTrouble
from ..rules.talking import Recast, StepAway, TalkToWatch
from ..rules.throwing import Throw
from ..state import moves, odds
from ..state.board import Board
from ..state.pieces import Model
from .knowledge import Knowledge
from .shortlist import might_beat_running
from .valuation import DELIVERY, Valuation

_WHIM: Final = 0.15
"""A little noise on each score breaks ties. Against a rival's stones it is wider, to be unread."""
_WHIM_WITH_STONES: Final = 2.0
_NEVER: Final = -1000.0
_PER_FRIEND_IN_CHAIN: Final = 6.0
_NO_TROUBLE: Final = 0.25
"""Beside 1 for being let go."""
_FLOATING_THE_CORACLE: Final = 12.0
_DIVERSION: Final = 0.5
_KILLING_A_WATCH: Final = 1.0


def is_fighting_a_rival(board: Board) -> bool:
    return bool(board.fight) and not any(board.models[it.model].is_watch() for it in board.fight)


def whim(board: Board) -> float:
    return _WHIM_WITH_STONES if is_fighting_a_rival(board) else _WHIM


class Judge:
    """Scores the moves of one decision."""

    def __init__(self, knows: Knowledge, heed: float) -> None:
        self._board = knows.board
        self._seat = knows.seat
        self.worth = Valuation(knows.board, knows.seat, heed)

    def scores(self, open_moves: list[int]) -> list[float]:
        return [self.score(move) for move in open_moves]

    def quick_scores(self, open_moves: list[int]) -> list[float]:
        """Finding a path is slow, so it plans only the moves that might beat running."""
        board = self._board
        if board.current_step() != Act.NAME or board.active_model().base is None:
            return self.scores(open_moves)
        model = board.active_model()
        running = self._acting(model, RUN)
        return [
            running
            if move == RUN
            else self._acting(model, move)
            if might_beat_running(board, self.worth, move, running)
            else OUT_OF_PLACE
            for move in open_moves
        ]

    def score(self, move: int) -> float:
        board = self._board
        at = board.step
        if board.yet_to_concede:
            return 1.0 if (move == moves.PASS) == bool(board.crew(self._seat)) else _NEVER
        if at == Act.NAME:
            return self._acting(board.active_model(), move)
        if at == ChooseStones.NAME:
            return self._fighting(board.models[fights.sides_from(board, self._seat)[0].model], move)
        if at == Recast.NAME:
            return self._recasting(move)
        if move == moves.PASS:
            return 0.0
        if at in (Activate.NAME, NameFriend.NAME):
            return self._activating(move)
        if at == Throw.NAME:
            return self._throwing(board.active_model(), move)
        if at == Hook.NAME:
            return self._hooking(move)
        if at == TalkToWatch.NAME:
            erac = talking.TALKING_TO.unpack(move)[1]
            oran = talking.stones_for_talk(board) - erac
            free, charmed = odds.chances_of_talk(board.config, erac, oran)
            return DELIVERY * (free + _NO_TROUBLE * charmed)
        if at == NoTrouble.NAME:
            return -1.0 if self.worth.shields_a_friend(talking.talker(board)) else 1.0
        if at == StepAway.NAME:
            has_goods = talking.talker(board).contraband > 0
            return 2.0 if has_goods == (move == talking.TOWARDS_CORACLE) else 1.0
        if at == StartFight.NAME:
            attacker, defender = fights.attacker_and_defender(board, move)
            return self._attacking(attacker, defender)
        if at != Enlist.NAME:
            return 0.0
        profile = board.config.profiles[move]
        return 1.0 + DELIVERY * profile.movement / profile.points

    def _activating(self, move: int) -> float:
        """As many as one counter can, since the turn may end at any draw."""
        if move == moves.GO_AHEAD:
            return -_NEVER
        board = self._board
        named = [board.models[index] for index in board.activated]
        chain = longest_chain(board, [*named, board.models[move]])
        score = 0.0
        for model in chain:
            score += _PER_FRIEND_IN_CHAIN * (self.worth.importance(model) + _WHIM)
        return score

    def _acting(self, model: Model, move: int) -> float:
        board = self._board
        if move == moves.PASS:
            return _NEVER if model.base is None else self.worth.waiting(model)
        kind, which = ACTION.unpack(move)
        if kind == WHISTLING:
            return self.worth.waiting(model) + self._whistling(model, which)
        if move == DIVERT:
            return self.worth.waiting(model) + _DIVERSION + self._alarming(model)
        if kind == SPECIAL:
            return _NEVER
        return self.worth.moving(model, planned(board, which))

    def _alarming(self, model: Model) -> float:
        board = self._board
        if board.config.diversion_alarm == 0:
            return 0.0
        place = diversion_for(board, model, marker_to_divert(board, model))
        gain = 0.0
        for exposed in given_away(board, place):
            gain += self.worth.giving_away(exposed)
        return gain

    def _whistling(self, model: Model, number: int) -> float:
        board = self._board
        boat = board.coracles[number]
        to = coracle.called_to(board, number, model, board.config.whistle_move)
        gain = _FLOATING_THE_CORACLE if boat.is_beached and model.contraband > 0 else 0.0
        if (
            model.placed().centre.distance_to(to)
            <= model.radius + boat.base.radius + _WHIM / DELIVERY
        ):
            gain += DELIVERY * model.contraband
        return gain + self.worth.coracle_moving(boat.centre, to)

    def _throwing(self, thrower: Model, move: int) -> float:
        kind, which = moves.TARGET.unpack(move)
        if kind == moves.CORACLE:
            return DELIVERY
        if move == moves.GO_AHEAD:
            return _NEVER
        return self.worth.passing(thrower, self._board.models[which])

    def _hooking(self, move: int) -> float:
        board = self._board
        kind, which = moves.TARGET.unpack(move)
        if kind == moves.TOKEN:
            return DELIVERY / 2 if board.has_room(board.active_model()) else 0.0
        if kind == moves.CORACLE:
            return DELIVERY if board.active_model().contraband > 0 else _NEVER
        model = board.models[which]
        is_ahead = model.placed().centre.y < board.active_model().placed().centre.y
        if model.is_watch():
            return _NEVER
        if model.seat == self._seat:
            return _NEVER if is_ahead else 1.0
        return self.worth.importance(model) - self.worth.importance(board.active_model())

    def _recasting(self, move: int) -> float:
        talk = self._board.talk
        assert talk is not None
        if move == moves.GO_AHEAD:
            free, charmed = odds.chances_of_recast(talk)
        else:
            free = 0.0 if talk.against.blows_against(talk.own) else 1.0
            charmed = free if talk.own.blows_against(talk.against) else 0.0
        return DELIVERY * (free + _NO_TROUBLE * charmed)

    def _fighting(self, model: Model, erac: int) -> float:
        own, other = fights.sides_from(self._board, self._seat)
        lost, won = odds.chances_of_fight(self._board, own, erac, other)
        return self._stakes(model, self._board.models[other.model], lost, won)

    def _attacking(self, model: Model, enemy: Model) -> float:
        own = fights.side_for(self._board, model, enemy)
        other = fights.side_for(self._board, enemy, model)
        lost, won = odds.chances_of_fight(self._board, own, (own.stones + 1) // 2, other)
        return self._stakes(model, enemy, lost, won) - _WHIM

    def _stakes(self, model: Model, enemy: Model, lost: float, won: float) -> float:
        prize = _KILLING_A_WATCH if enemy.is_watch() else self.worth.life(enemy)
        return won * prize - lost * self.worth.life(model)
