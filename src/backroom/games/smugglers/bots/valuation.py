"""Rules of thumb: what things are worth to one seat, in inches gained by a runner who matters."""

from typing import Final

from ..geometry.ground import DEPTH
from ..geometry.shapes import FAR, Disc, Point
from ..present.forecast import Forecast, chance_spotted
from ..rules.movement import NOISE, NORMAL, STASH, WALK, Move
from ..rules.throwing import rule_against_throw
from ..rules.watch import quarry_of
from ..state.board import Board
from ..state.pieces import Model
from ..state.planner import distance_to_coracle

DELIVERY: Final = 30.0
_LEADING_RUNNER: Final = 1.0
_RESERVE_RUNNER: Final = 0.45
_EMPTY_HANDED: Final = 0.1
_A_LIFE: Final = 6.0
_A_RUNNERS_LIFE: Final = 16.0
_BEING_CAUGHT: Final = 0.3
"""The share of a life that is at risk when the Watch catches up."""
_NONCHALANCE: Final = 0.7
_BEING_MARKED: Final = 0.6
_MOVES_WHILE_SPOTTED: Final = 1.5
_MOVING_BEFORE_A_CHECK: Final = 0.4
_SLOWING_A_RIVAL: Final = 4.0
_BEING_SLOWED: Final = 1.5
_DRAWING_THE_WATCH: Final = 3.0
_FETCHING: Final = 0.6
_PICKING_UP: Final = 6.0
_FUMBLE: Final = 1.0
_UNMEASURED: Final = -1.0
_ROUND_BUILDINGS: Final = 4.0
"""What a smuggler off the table is taken to have to go, beyond the table's depth."""


def distance_to_go(board: Board, model: Model) -> float:
    start = model.at
    return DEPTH + _ROUND_BUILDINGS if start is None else distance_to_coracle(board, model, start)


class Valuation:
    """Made for one decision. `heed` multiplies every fear of the Watch."""

    def __init__(self, board: Board, seat: int, heed: float) -> None:
        self._heed = heed
        self._board = board
        self._seat = seat
        self._distances = [_UNMEASURED] * len(board.models)

    def to_go(self, model: Model) -> float:
        if self._distances[model.index] == _UNMEASURED:
            self._distances[model.index] = distance_to_go(self._board, model)
        return self._distances[model.index]

    def _still_needed(self, seat: int) -> int:
        return self._board.deliveries_needed() - self._board.delivered[seat]

    def is_leading(self, model: Model) -> bool:
        """Whether its Contraband is among the foremost, with which its crew would win."""
        ahead = 0
        for other in self._board.models:
            is_a_runner = other.seat == model.seat and other.contraband > 0
            if is_a_runner and self.to_go(other) < self.to_go(model):
                ahead += other.contraband
        return ahead < self._still_needed(model.seat)

    def importance(self, model: Model) -> float:
        if model.contraband == 0:
            return _EMPTY_HANDED
        return _LEADING_RUNNER if self.is_leading(model) else _RESERVE_RUNNER

    def lead(self) -> float:
        """In inches that the winning Contraband has to go, over the best of the rivals."""
        own = least = FAR
        for seat in range(self._board.config.players):
            needed = self._still_needed(seat)
            tokens = [self.to_go(it) for it in self._board.crew(seat) for _ in range(it.contraband)]
            inches = 0.0
            for distance in sorted(tokens + [2 * DEPTH] * needed)[:needed]:
                inches += distance
            own, least = (inches, least) if seat == self._seat else (own, min(least, inches))
        return least - own

    def life(self, model: Model) -> float:
        return _A_LIFE + _A_RUNNERS_LIFE * self.importance(model)

    def waiting(self, model: Model) -> float:
        return self.moving(model, Move(NORMAL, [model.placed().centre]))

    def moving(self, model: Model, move: Move) -> float:
        board = self._board
        forecast = Forecast(board, model, move)
        end = forecast.base.centre
        progress = self.to_go(model) - distance_to_coracle(board, model, end)
        score = progress * self.importance(model) + DELIVERY * forecast.handling.delivered
        if forecast.can_throw_aboard:
            score += DELIVERY
        elif move.way == STASH:
            score += self._best_pass(model, forecast.base) - _FUMBLE / 4
        for friend in move.gives_to:
            score += self.passing(model, friend) - progress * self.importance(model)
        score += self._fetching(model, forecast) + self._meeting(model, forecast)
        if move.way == NOISE:
            score += self._decoying(model, forecast.base)
        risk = self._risk(model, forecast) * self._heed
        return score - (risk * _NONCHALANCE if move.way == WALK else risk)

    def _risk(self, model: Model, forecast: Forecast) -> float:
        """The Watch may spot it, and then needs a roll or two to close the gap."""
        gap = self._board.gap_to_watch(forecast.base)
        catching = min(1.0, max(0.0, 1.0 - gap / (2 * self._board.config.watch_die)))
        return forecast.chance_spotted * (
            self._being_marked(model) + catching * catching * _BEING_CAUGHT * self.life(model)
        )

    def _being_marked(self, model: Model) -> float:
        slowed = max(0.0, model.profile.movement - self._board.config.spotted_move)
        return (_BEING_MARKED + _MOVES_WHILE_SPOTTED * slowed) * self.importance(model)

    def giving_away(self, model: Model) -> float:
        """By a Diversion. It may move before the next check, and is likelier to fail that."""
        board, base = self._board, model.placed()
        before = chance_spotted(board, base, model.hidden, model.spotted)
        more = chance_spotted(board, base, False, True) - before
        if not model.spotted and not model.has_activated:
            more += _MOVING_BEFORE_A_CHECK
        loss = more * self._being_marked(model) * self._heed
        return -loss if model.seat == self._seat else loss / (board.config.players - 1)

    def _fetching(self, model: Model, forecast: Forecast) -> float:
        """Loose Contraband is worth going for when the crew carries too little to win."""
        board = self._board
        carried = sum([friend.contraband for friend in board.crew(self._seat)])
        is_short = carried < self._still_needed(self._seat)
        if forecast.handling.picked_up:
            return forecast.handling.picked_up * (DELIVERY / 2 if is_short else _PICKING_UP)
        start = model.at
        if start is None or not board.has_room(model) or (model.contraband > 0 and not is_short):
            return 0.0
        if not is_short and not board.loose_contraband:
            return 0.0
        goods = board.loose_contraband or [
            it.placed().centre for it in board.enemies_of(model) if it.contraband
        ]
        if not goods:
            return 0.0
        nearest = min(goods, key=start.distance_to)
        graph = board.graph_for(model)
        goal = graph.nearest_standing(nearest)
        gain = graph.distance(start, goal) - graph.distance(forecast.base.centre, goal)
        return gain * (2 * _LEADING_RUNNER if is_short else _FETCHING)

    def _meeting(self, model: Model, forecast: Forecast) -> float:
        """Engaging a rival runner halves its next move, and this model's too."""
        score = 0.0
        for enemy in forecast.engages:
            score -= _BEING_SLOWED * self.importance(model) * 2
            if not enemy.is_watch():
                score += _SLOWING_A_RIVAL * self.importance(enemy)
        return score

    def _decoying(self, model: Model, base: Disc) -> float:
        """Worth something if a Watch that threatens a better runner would turn on the decoy."""
        board = self._board
        for watch in board.watch():
            gap = watch.placed().gap_to(base)
            quarry = quarry_of(board, watch)
            if quarry is None or quarry.seat != self._seat or gap > board.config.pursuit_range:
                continue
            if gap < watch.placed().gap_to(quarry.placed()) + board.config.watch_die / 2:
                return _DRAWING_THE_WATCH * max(
                    0.0, self.importance(quarry) - self.importance(model)
                )
        return -_FUMBLE

    def shields_a_friend(self, model: Model) -> bool:
        """Whether a Watch that has stopped an empty-handed model would next chase a runner."""
        board = self._board
        runners = [it for it in board.friends_of(model) if it.spotted and it.contraband > 0]
        return model.contraband == 0 and any(
            watch.placed().is_within(board.config.pursuit_range, runner.placed())
            for watch in board.engaged_with(model)
            if watch.is_watch()
            for runner in runners
        )

    def passing(self, giver: Model, friend: Model) -> float:
        """A token is better off with a friend who is further on, unless it must then queue."""
        queue = friend.profile.movement * friend.contraband
        return self.to_go(giver) - self.to_go(friend) - queue - _FUMBLE

    def _best_pass(self, model: Model, base: Disc) -> float:
        board = self._board
        progress = self.to_go(model) - distance_to_coracle(board, model, base.centre)
        gains = [
            self.passing(model, friend) - progress
            for friend in board.friends_of(model)
            if board.has_room(friend) and not rule_against_throw(board, base, friend.placed())
        ]
        return max([0.0, *gains])

    def coracle_moving(self, start: Point, end: Point) -> float:
        score = 0.0
        for smuggler in self._board.smugglers():
            centre = smuggler.placed().centre
            if smuggler.contraband > 0:
                gain = (centre.distance_to(start) - centre.distance_to(end)) * self.importance(
                    smuggler
                )
                score += gain if smuggler.seat == self._seat else -gain
        return score
