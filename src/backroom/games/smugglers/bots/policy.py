"""What the bots are told about playing this game."""

from pathlib import Path
from typing import Final

from backroom.core.bot import SeatHandle
from backroom.core.hooks.appraisal import Appraisal
from backroom.core.hooks.policy import LearningSettings, Policy, SearchSettings
from backroom.core.hooks.win_model import Advantage, WinModel

from ..geometry.ground import DEPTH
from ..present.ready_moves import RUN
from ..rules.actions import Act
from ..rules.activation import can_activate
from ..state.board import Board
from ..state.pieces import Model
from . import appraisal, heuristic
from .knowledge import Knowledge
from .valuation import distance_to_go

_OUT_OF_THE_RACE: Final = 1.5 * DEPTH
"""What a delivery is taken to have to go when nobody carries the Contraband for it."""

_ADVANTAGES: Final[list[Advantage]] = [
    Advantage(
        [
            "last runner",
            "all runners",
            "reserve",
            "last runner's moves",
            "all moves",
            "has counter",
            "first runner",
            "all Contraband",
            "runners a move from home",
            "runners two moves from home",
            "could win this turn",
        ],
        "your Contraband nearer the Coracle",
        "your rivals further from the Coracle",
    ),
    Advantage(
        ["deliveries to make", "contraband lacking", "crew"],
        "your crew and its Contraband safer",
        "your rivals short of Contraband",
    ),
    Advantage(
        ["spotted", "hunted", "held by the watch", "chased", "watch in the way"],
        "your runners safer from the Watch",
        "the Watch after your rivals",
    ),
    Advantage(
        ["held by a rival", "within a rival's reach", "empty-handed helpers"],
        "your runners free to move",
        "a rival's runner held up",
    ),
    Advantage(
        ["runners together", "crew together", "carriers together"],
        "your crew close enough to activate together",
        "your rivals' crews scattered",
    ),
]


class SmugglersPolicy(Policy[Board, Knowledge]):
    """With no `heed`, its rules of thumb ignore the Watch."""

    def __init__(self, win_model: Path, heed: float = 1.0) -> None:
        self._heed = heed
        settings = SearchSettings(
            iterations=60, horizon=1, point=0.02, trust=3.0, margin=8.0, exploration=0.02
        )
        learning = LearningSettings(
            moves=120_000,
            schooling=win_model.with_name("schooling.json"),
            temperature=0.01,
            iterations=260,
            iterations_to_check=0,
            horizon=1,
            trust=10.0,
            margin=0.06,
        )
        super().__init__(settings, WinModel(_ADVANTAGES, win_model), learning)

    def score_moves(self, seat: SeatHandle[Knowledge], moves: list[int]) -> list[float]:
        return heuristic.Judge(seat.knowledge(), self._heed).scores(moves)

    def quick_scores(self, seat: SeatHandle[Knowledge], moves: list[int]) -> list[float]:
        return heuristic.Judge(seat.knowledge(), self._heed).quick_scores(moves)

    def whim(self, seat: SeatHandle[Knowledge]) -> float:
        return heuristic.whim(seat.knowledge().board)

    def obvious_move(self, seat: SeatHandle[Knowledge]) -> int | None:
        """Far from the Coracle a smuggler just runs, at a tenth of the cost of weighing paths."""
        board = seat.knowledge().board
        if board.current_step() == Act.NAME:
            model = board.active_model()
            if model.base is not None and _is_only_running(board, model):
                is_safe = board.gap_to_watch(model.base) > board.config.spotting_range
                if is_safe or board.config.spotted_move >= model.profile.movement:
                    return RUN
        return None

    def appraise(self, seat: SeatHandle[Knowledge], moves: list[int], is_quick: bool) -> Appraisal:
        return appraisal.appraise(seat.knowledge(), moves, is_quick)

    def is_guessing_game(self, seat: SeatHandle[Knowledge]) -> bool:
        return heuristic.is_fighting_a_rival(seat.knowledge().board)

    def tells(self, world: Board, seat: int, rival: int) -> list[str]:
        return appraisal.tells(world, rival)

    def stage(self, world: Board) -> int:
        return world.turn

    def share_remaining(self, world: Board) -> float:
        least: float = DEPTH
        for seat in range(world.config.players):
            least = min(least, _Race(world, seat).last_runner())
        return least / DEPTH

    def features(self, world: Board, seat: int) -> list[float]:
        race = _Race(world, seat)
        crew = world.crew(seat)
        return [
            *race.progress(),
            float(seat in world.asked),
            *race.finish(),
            float(race.needed),
            float(race.needed - len(race.runners)),
            float(len(crew)),
            *_dangers(world, race.runners),
            float(len([it for it in crew if it.contraband == 0 and it.base is not None])),
            _together(world, race.runners, race.runners),
            _together(world, race.runners, crew),
            _together(world, crew, crew),
        ]


def _is_only_running(board: Board, model: Model) -> bool:
    if model.contraband == 0:
        return not board.loose_contraband
    within_reach = board.config.stash_move + board.config.throw_range
    return distance_to_go(board, model) > within_reach


class _Race:
    """The Contraband that a crew would win with: that which is nearest the Coracle."""

    def __init__(self, board: Board, seat: int) -> None:
        self._board = board
        self.needed = max(1, board.deliveries_needed() - board.delivered[seat])
        tokens = sorted(
            [
                (min(distance_to_go(board, model), _OUT_OF_THE_RACE), model.index)
                for model in board.crew(seat)
                for _ in range(model.contraband)
            ]
        )
        self.runners = [board.models[index] for _, index in tokens[: self.needed]]
        self._distances = [distance for distance, _ in tokens] + [_OUT_OF_THE_RACE] * (
            self.needed + 1
        )

    def last_runner(self) -> float:
        return self._distances[self.needed - 1]

    def progress(self) -> list[float]:
        inches = 0.0
        moves = 0.0
        for distance in self._distances[: self.needed]:
            inches += distance
            moves += self._moves_for(distance)
        last = self.last_runner()
        return [last, inches, self._distances[self.needed], self._moves_for(last), moves]

    def finish(self) -> list[float]:
        moves = [self._moves_for(distance) for distance in self._distances[: self.needed]]
        inches = 0.0
        for distance in self._distances[: -self.needed - 1]:
            inches += _OUT_OF_THE_RACE - distance
        return [
            self._distances[0],
            inches,
            float(moves.count(0.0)),
            float(moves.count(1.0)),
            float(max(moves) == 0),
        ]

    def _moves_for(self, distance: float) -> float:
        config = self._board.config
        return float(int(max(0.0, distance - config.throw_range) / max(1.0, config.stash_move)))


def _dangers(board: Board, runners: list[Model]) -> list[float]:
    spotted = 0.0
    hunted = 0.0
    by_watch = 0.0
    by_rival = 0.0
    chased = 0.0
    in_the_way = 0.0
    in_reach = 0.0
    for runner in runners:
        if runner.base is None:
            continue
        nearness = max(0.0, 1.0 - board.gap_to_watch(runner.base) / (2 * board.config.watch_die))
        spotted += float(runner.spotted)
        hunted += nearness * nearness
        chased += nearness * runner.spotted
        for enemy in board.enemies_of(runner):
            is_near = runner.base.is_within(enemy.profile.movement, enemy.placed())
            if is_near and enemy.is_watch():
                in_the_way += float(enemy.placed().centre.y < runner.base.centre.y)
            elif is_near:
                in_reach += 1.0
        engaged = board.engaged_with(runner)
        if engaged and engaged[0].is_watch():
            by_watch += 1.0
        elif engaged:
            by_rival += 1.0
    return [spotted, hunted, by_watch, chased, in_the_way, by_rival, in_reach]


def _together(board: Board, runners: list[Model], friends: list[Model]) -> float:
    """The share of the runners that one of these friends could activate."""
    count = 0
    for runner in runners:
        for friend in friends:
            if friend is not runner and can_activate(board, friend, runner):
                count += 1
                break
    return count / max(1, len(runners))
