"""What the bots are told about playing this game."""

from pathlib import Path
from typing import Final

from backroom.core.bot import SeatHandle
from backroom.core.hooks.appraisal import Appraisal
from backroom.core.hooks.policy import LearningSettings, Policy, SearchSettings
from backroom.core.hooks.win_model import Advantage, WinModel

from ..rules.operations import Operate
from ..rules.special_operations import missing_items
from ..state.board import Board
from ..state.cards import Card
from ..state.moves import GO_AHEAD
from ..state.names import FIRST_LOCATION, PROCUREMENT_DECK
from ..state.vocabulary import MISSION
from . import appraisal
from .heuristic import WHIM, scores_of
from .knowledge import Knowledge
from .valuation import WINNING, Valuation, pips_of

_CELLS_TOLD_APART: Final = 4
_A_CLOSE_LEAD: Final = 6
_PLENTY_OF_PIPS: Final = 12.0

_ADVANTAGES: Final[list[Advantage]] = [
    Advantage(
        ["influence", "close lead", "is ahead"],
        "you with more influence",
        "your rivals with less influence",
    ),
    Advantage(
        [
            "first cell",
            "second cell",
            "third cell",
            "fourth cell",
            "cells",
            "sleepers",
            "sleeper to wake",
        ],
        "you with more cells to work with",
        "your rivals less chance to gain cells",
    ),
    Advantage(
        [
            "best mission",
            "ready missions",
            "blocked missions",
            "missions",
            "winning mission",
            "second best mission",
            "missions for the next turn",
            "missions that lack one item",
            "has a mission ready",
            "chance to win next turn",
            "could end it ahead",
        ],
        "you with better missions ready to go",
        "your rivals with fewer missions ready",
    ),
    Advantage(
        ["aid", "first aid", "kinds of item", "useful markers", "other markers", "items"],
        "you better equipped for missions",
        "your rivals worse equipped",
    ),
    Advantage(
        ["goes first", "goes second", "goes first with few cells"],
        "you earlier in the turn",
        "your rivals later in the turn",
    ),
]


class AuxiliaryPolicy(Policy[Board, Knowledge]):
    def __init__(self, win_model: Path) -> None:
        settings = SearchSettings(
            iterations=200, horizon=1, point=0.02, trust=10.0, margin=6.0, exploration=0.02
        )
        learning = LearningSettings(
            moves=1_200_000,
            schooling=win_model.with_name("schooling.json"),
            temperature=0.01,
            iterations=600,
            iterations_to_check=0,
            horizon=1,
            trust=10.0,
            margin=0.06,
        )
        super().__init__(settings, WinModel(_ADVANTAGES, win_model), learning)

    def score_moves(self, seat: SeatHandle[Knowledge], moves: list[int]) -> list[float]:
        return scores_of(seat.knowledge(), moves)

    def whim(self, seat: SeatHandle[Knowledge]) -> float:
        return WHIM

    def obvious_move(self, seat: SeatHandle[Knowledge]) -> int | None:
        return GO_AHEAD if seat.knowledge().step == Operate.NAME else None

    def appraise(self, seat: SeatHandle[Knowledge], moves: list[int], is_quick: bool) -> Appraisal:
        return appraisal.appraise(seat.knowledge(), moves)

    def is_guessing_game(self, seat: SeatHandle[Knowledge]) -> bool:
        """The card that is kept is a secret, but no rival's move hangs on it."""
        return False

    def tells(self, world: Board, seat: int, rival: int) -> list[str]:
        return appraisal.tells(world, rival)

    def cards_held(self, world: Board, seat: int) -> list[str]:
        return [card.name for card in world.factions[seat].hand]

    def stage(self, world: Board) -> int:
        return world.turn

    def share_remaining(self, world: Board) -> float:
        return world.track / world.config.track.length

    def features(self, world: Board, seat: int) -> list[float]:
        knows = Knowledge(world, seat)
        worth = Valuation(knows)
        lead, place, cells = knows.lead(), knows.place_in_turn(), knows.active_cells()
        return [
            float(knows.me.influence),
            float(min(max(lead, -_A_CLOSE_LEAD), _A_CLOSE_LEAD)),
            float(lead > 0),
            *_cells(world, seat),
            *_missions(knows, worth, cells),
            *_equipment(world, seat, worth.missions),
            float(place == 0),
            float(place == 1),
            float(place == 0) / (1 + cells),
        ]


def _cells(board: Board, seat: int) -> list[float]:
    cells = board.active_cells(seat)
    sleepers = board.factions[seat].sleepers
    ranks = [float(cells > rank) for rank in range(_CELLS_TOLD_APART)]
    return [*ranks, float(cells), float(sleepers), min(sleepers, 1) / (1 + cells)]


def _missions(knows: Knowledge, worth: Valuation, cells: int) -> list[float]:
    ready: list[Card] = []
    values: list[float] = []
    best = second = total = blocked = nearly_ready = winning = 0.0
    can_win = False
    for card in worth.missions:
        attempt = worth.mission(card)
        value = max(0.0, min(float(card.influence), attempt))
        if not worth.is_equipped_for(card):
            missing = len(missing_items(card, knows.me.hand))
            blocked += value / missing
            nearly_ready += value if missing == 1 else 0.0
            continue
        ready.append(card)
        values.append(value)
        best, second = max(best, value), max(second, min(best, value))
        total += value
        if worth.prize(card.influence, card.steps) > card.influence:
            can_win = True
            winning = max(winning, attempt / WINNING if cells else 0.0)
    return [
        best,
        total,
        blocked,
        float(len(worth.missions)),
        float(can_win),
        second,
        _next_turn(ready, values, cells),
        nearly_ready,
        float(len(ready) > 0),
        winning,
        float(_could_end_it_ahead(knows, ready)),
    ]


def _next_turn(ready: list[Card], values: list[float], cells: int) -> float:
    """The most that its cells could do at one location, which has room for two."""
    best = 0.0
    for place, card in enumerate(ready if cells else []):
        best = max(best, values[place])
        for other in range(place if cells > 1 else 0):
            if ready[other].area == card.area:
                best = max(best, values[place] + values[other])
    return best


def _could_end_it_ahead(knows: Knowledge, ready: list[Card]) -> bool:
    """With all the missions that it has ready."""
    steps = sum([card.steps for card in ready])
    gain = sum([card.influence for card in ready]) + knows.config.end_bonus
    return steps >= knows.track and knows.lead() + gain > 0


def _equipment(board: Board, seat: int, missions: list[Card]) -> list[float]:
    faction = board.factions[seat]
    pips = 0.0
    kinds: list[str] = []
    for card in faction.hand:
        if card.role != MISSION:
            pips += pips_of(card)
            if card.kind and card.kind not in kinds:
                kinds.append(card.kind)
    locations = [card.area for card in missions]
    useful = 0
    others = 0
    for location in range(FIRST_LOCATION, board.config.area_count):
        if location in locations:
            useful += faction.markers[location] * board.config.recon_value
        else:
            others += faction.markers[location] * board.config.recon_value
    return [
        pips,
        min(pips, _PLENTY_OF_PIPS),
        float(len(kinds)),
        float(useful),
        float(others),
        float(faction.cards_from(PROCUREMENT_DECK)),
    ]
