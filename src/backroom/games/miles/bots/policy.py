"""What the bots are told about playing this game."""

from pathlib import Path
from typing import Final

from backroom.core.bot import SeatHandle
from backroom.core.hooks.appraisal import Appraisal
from backroom.core.hooks.policy import OUT_OF_PLACE, LearningSettings, Policy, SearchSettings
from backroom.core.hooks.win_model import Advantage, WinModel

from ..rules.contest import Bid, ChooseSide
from ..rules.framing import SetScene
from ..state.board import Board
from ..state.organizations import LEADER, Organization
from . import appraisal, heuristic
from .knowledge import Knowledge
from .plotting import best_edge

_STAGES_OF_THE_RACE: Final = 3
_ADVANTAGES: Final[list[Advantage]] = [
    Advantage(
        [
            "victories",
            "is ahead",
            "frames next",
            "frames second",
            "frames third",
            "is alone ahead",
            "needs one more",
            "needs two more",
            "needs one more and frames next",
            "needs one more and frames second",
            "needs one more and has Allies",
            "is ahead and frames next",
            "needs one more and frames third",
            "needs two more and frames next",
            "is last",
        ],
        "you ahead in Victories",
        "your rivals with fewer Victories",
    ),
    Advantage(
        ["best pair", "best total", "leader is free", "untagged assets", "edge", "statuses"],
        "your characters and Assets stronger",
        "your rivals' characters and Assets weaker",
    ),
    Advantage(
        [
            "debtors",
            "creditors",
            "debts owed to it",
            "debts that it owes",
            "frames next with Allies",
            *[
                f"{wanting}, {when}, with {allies}"
                for wanting in ("needs one more", "needs two more", "needs many more")
                for when in ("frames next", "frames later")
                for allies in ("half the table bound", "all the table bound")
            ],
        ],
        "you with more debts to call in",
        "your rivals with fewer Allies",
    ),
]


class MilesPolicy(Policy[Board, Knowledge]):
    def __init__(self, win_model: Path) -> None:
        settings = SearchSettings(
            iterations=60, horizon=2, point=0.02, trust=4.0, margin=8.0, exploration=0.05
        )
        learning = LearningSettings(
            moves=1_200_000,
            schooling=win_model.with_name("schooling.json"),
            temperature=0.01,
            iterations=500,
            iterations_with_two_players=100,
            iterations_to_check=0,
            horizon=1,
            trust=5.0,
            margin=0.08,
            share_of_strangers=0.6,
        )
        super().__init__(settings, WinModel(_ADVANTAGES, win_model), learning)

    def score_moves(self, seat: SeatHandle[Knowledge], moves: list[int]) -> list[float]:
        return heuristic.scores(seat.knowledge().board, seat.seat, moves)

    def whim(self, seat: SeatHandle[Knowledge]) -> float:
        return heuristic.whim(seat.knowledge().board)

    def appraise(self, seat: SeatHandle[Knowledge], moves: list[int], is_quick: bool) -> Appraisal:
        return appraisal.appraise(seat.knowledge().board, seat.seat, moves)

    def tactful(self, seat: SeatHandle[Knowledge], moves: list[int]) -> list[int]:
        """Of the settings, only the one that suits the plot best."""
        scores = self.score_moves(seat, moves)
        best = max(scores)
        if seat.knowledge().board.current_step() == SetScene.NAME:
            return [moves[scores.index(best)]]
        least = max(best - self.settings.margin, OUT_OF_PLACE)
        return [move for at, move in enumerate(moves) if scores[at] > least or scores[at] == best]

    def is_guessing_game(self, seat: SeatHandle[Knowledge]) -> bool:
        return seat.knowledge().board.step in (ChooseSide.NAME, Bid.NAME)

    def tells(self, world: Board, seat: int, rival: int) -> list[str]:
        return appraisal.tells(world, rival)

    def stage(self, world: Board) -> int:
        """A playout goes on through the epilogues, since the result is then at hand."""
        return world.scenes_played - bool(world.ending)

    def share_remaining(self, world: Board) -> float:
        """The story ends by Victories or by Statuses, whichever comes first."""
        if world.ending:
            return 0.0
        config = world.config
        sheets = world.organizations
        by_victories = 1 - max([sheet.victories for sheet in sheets]) / config.end_condition
        free = len([sheet for sheet in sheets if not sheet.characters[LEADER].statuses])
        by_scenes = 1 - world.scenes_played / config.players
        return max(0.0, by_scenes, min(by_victories, free / config.players))

    def features(self, world: Board, seat: int) -> list[float]:
        sheet = world.organizations[seat]
        most = max([each.victories for each in world.organizations])
        wait = -1 if world.ending else (seat - world.scene.framer) % world.config.players
        others = world.seats_from(seat)[1:]
        to_win = world.config.end_condition - sheet.victories
        is_ahead = sheet.victories == most
        level = len([other for other in others if world.organizations[other].victories == most])
        debtors = len([other for other in others if world.owes(other, seat)])
        rivals = world.organizations[others[0]].characters
        return [
            float(sheet.victories),
            float(is_ahead),
            float(wait == 0),
            float(wait == 1),
            float(wait == 2),
            float(is_ahead and level == 0),
            float(to_win == 1),
            float(to_win == 2),
            float(to_win == 1 and wait == 0),
            float(to_win == 1 and wait == 1),
            float(debtors if to_win == 1 else 0),
            float(is_ahead and wait == 0),
            float(to_win == 1 and wait == 2),
            float(to_win == 2 and wait == 0),
            float(sheet.victories == min([each.victories for each in world.organizations])),
            *_strength(sheet),
            float(best_edge(sheet.characters, rivals) if world.config.is_duel else 0),
            float(len([each for each in sheet.characters if each.statuses])),
            float(debtors),
            float(len([other for other in others if world.owes(seat, other)])),
            float(len([debt for debt in world.debts if debt.creditor == seat])),
            float(len([debt for debt in world.debts if debt.debtor == seat])),
            float(debtors if wait == 0 else 0),
            *_hold_on_the_table(world, seat, to_win, wait == 0),
        ]


def _hold_on_the_table(world: Board, seat: int, to_win: int, frames_next: bool) -> list[float]:
    """Whether, against some Target, the others would be bound to back the seat.

    There is a pair of features for each stage of the race and each wait, and the rest are 0.
    """
    others = world.config.seats_from[seat][1:]
    debtors = [other for other in others if world.owes(other, seat)]
    bound = 0
    for target in others if debtors else []:
        bound = max(
            bound, len([it for it in debtors if it != target and not world.owes(it, target)])
        )
    onlookers = len(others) - 1
    features = [0.0] * (_STAGES_OF_THE_RACE * 2 * 2)
    first = 2 * (2 * (min(max(to_win, 1), _STAGES_OF_THE_RACE) - 1) + int(not frames_next))
    features[first] = float(bound > 0 and 2 * bound >= onlookers)
    features[first + 1] = float(0 < bound == onlookers)
    return features


def _strength(sheet: Organization) -> list[float]:
    best_pair = 0
    best_total = 0
    for character in sheet.characters:
        values = sorted(character.attributes)
        best_pair = max(best_pair, values[-1] + values[-2])
        best_total = max(best_total, sum(values))
    untagged = len([asset for asset in sheet.assets if not asset.tagged])
    is_free = not sheet.characters[LEADER].statuses
    return [float(best_pair), float(best_total), float(is_free), float(untagged)]
