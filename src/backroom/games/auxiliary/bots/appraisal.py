"""The kinds of move and the circumstances from which `best` learns."""

from typing import Final

from backroom.core.hooks.appraisal import LEVELS, Appraisal, facts_of, level_of

from ..rules.mission_start import Approach, RevealItem
from ..rules.missions import ModifyRoll, PressOn
from ..rules.operations import KeepCard
from ..rules.orders import PlaceCell
from ..rules.special_operations import ActAtLocation, cells_sent, mission_of
from ..state import moves, names
from ..state.board import Board
from ..state.cards import Card
from ..state.odds import HITS_PER_CELL
from ..state.vocabulary import MISSION
from .heuristic import Judge
from .knowledge import Knowledge
from .valuation import Valuation, is_undescribed, pips_of

_INFLUENCE_IN_A_LEVEL: Final = 5
_PIPS_IN_A_LEVEL: Final = 4
_EARLY_INFLUENCE: Final = 4
_LATE_INFLUENCE: Final = 12
_STEPS_THAT_PLAY_CARDS: Final = (
    ActAtLocation.NAME,
    RevealItem.NAME,
    Approach.NAME,
    ModifyRoll.NAME,
)
_OTHER_MOVES: Final[dict[int, str]] = {
    moves.GO_AHEAD: "go ahead",
    moves.DECLINE: "decline",
    moves.RECONNOITRE: "reconnoitre",
    moves.SPEND_MARKER: "spend a marker",
    moves.TAKE_THE_HIT: "take the hit",
    moves.HIT_UNHURT: "hit the unhurt cell",
    moves.HIT_WOUNDED: "hit the wounded cell",
    moves.ABANDON: "abandon",
    moves.READY_CELL: "a ready cell",
}


def appraise(knows: Knowledge, open_moves: list[int]) -> Appraisal:
    judge = Judge(knows)
    worth, step = judge.worth, knows.step
    facts, scores = facts_of(_circumstances(knows, worth)), judge.scores(open_moves)
    if step == PlaceCell.NAME:
        return Appraisal(step, facts, scores, _kinds_of_spot(knows, worth, open_moves))
    if step == KeepCard.NAME:
        cards = [knows.config.cards[move] for move in open_moves]
        kinds = [_kind_to_keep(worth, card) for card in cards]
        return Appraisal(step, facts, scores, kinds, [_name_to_keep(knows, it) for it in cards])
    kinds = [_kind_of(step, move) for move in open_moves]
    return Appraisal(step, facts, scores, kinds, [_card_in(knows, move) for move in open_moves])


def _circumstances(knows: Knowledge, worth: Valuation) -> list[int]:
    me = knows.me
    pips = 0.0
    for card in me.hand:
        pips += 0.0 if card.deck == names.INTELLIGENCE_DECK else pips_of(card)
    common = [
        0,
        (knows.track - 1) * LEVELS // knows.config.track.length,
        level_of(knows.lead() // _INFLUENCE_IN_A_LEVEL),
        int(pips) // _PIPS_IN_A_LEVEL,
        len(worth.ready),
        len(worth.missions) - len(worth.ready),
    ]
    if knows.step in (ModifyRoll.NAME, PressOn.NAME):
        mission = knows.mission()
        endurance = HITS_PER_CELL * mission.unhurt + mission.wounded
        return [*common, endurance, mission.strength - len(mission.beaten), knows.active_cells()]
    return [
        *common,
        knows.active_cells(),
        me.sleepers,
        me.ready,
        knows.rivals_cells_to_place(),
        me.cards_from(names.PROCUREMENT_DECK),
        knows.place_in_turn(),
    ]


def _kinds_of_spot(knows: Knowledge, worth: Valuation, spots: list[int]) -> list[str]:
    areas = [knows.config.area_of_spot[spot] for spot in spots]
    return [
        _kind_of_location(knows, worth, area)
        if names.is_location(area)
        else names.OPERATION_IDS[area]
        for area in areas
    ]


def _kind_of_location(knows: Knowledge, worth: Valuation, location: int) -> str:
    ready = 0
    for card in worth.ready:
        ready += card.area == location
    if ready == 0:
        is_of_use = any(card.area == location for card in worth.missions)
        return "reconnaissance for a mission" if is_of_use else "idle reconnaissance"
    return "a mission" if ready > knows.my_cells_in(location) else "help with a mission"


def _kind_to_keep(worth: Valuation, card: Card) -> str:
    if card.role == MISSION:
        return "a mission that is ready" if worth.is_equipped_for(card) else "a mission for later"
    return "an item that is needed" if worth.is_lacking(card.kind) else card.role


def _name_to_keep(knows: Knowledge, card: Card) -> str:
    """No rule of thumb says when a new effect is good, so it is learned for each part of a game."""
    if not is_undescribed(card):
        return card.name
    most = max(knows.rival_influence())
    part = "early" if most < _EARLY_INFLUENCE else "midway" if most < _LATE_INFLUENCE else "late"
    return f"{card.name}, {part}"


def _kind_of(step: str, move: int) -> str:
    if move < 0:
        return _OTHER_MOVES.get(move, "another")
    if step == ActAtLocation.NAME:
        return "send both cells" if cells_sent(move) > 1 else "send one cell"
    return "choose"


def _card_in(knows: Knowledge, move: int) -> str:
    """The name of the card that a move plays, or ''."""
    if move < 0 or knows.step not in _STEPS_THAT_PLAY_CARDS:
        return ""
    return knows.config.cards[mission_of(move) if knows.step == ActAtLocation.NAME else move].name


def tells(world: Board, rival: int) -> list[str]:
    """Factions keep good cards, and go where they have a mission."""
    faction = world.factions[rival]
    found = [card.name for card in faction.hand]
    worth = Valuation(Knowledge(world, rival))
    found += ["a mission is ready"] * len(worth.ready)
    for location in range(names.FIRST_LOCATION, world.config.area_count):
        has_cell, has_markers = world.cells_in(location, rival) > 0, faction.markers[location] > 0
        if has_cell and any(card.area == location for card in worth.ready):
            found.append("a cell is where a mission is ready")
        if has_markers and any(card.area == location for card in worth.missions):
            found.append("markers are where a mission is")
    return found
