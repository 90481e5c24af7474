"""The Special Operations phase: at each location, a mission or reconnaissance."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.moves import Packing
from backroom.core.engine.step import Step
from backroom.core.wording import listed

from ..present import narration
from ..state.board import NO_SPOT, Board
from ..state.cards import Card
from ..state.moves import DECLINE, RECONNOITRE, card_action, named_by_card
from ..state.names import D20
from ..state.odds import chance_below, chance_to_complete
from ..state.vocabulary import MISSION, RECONNOITRED
from .executor import set_off
from .mission_start import begin_mission
from .operations import decline, decline_action
from .track import lower_track

_SENDING: Final = Packing(1 << 16)
"""The cells that are sent beside the first, and the mission's card."""


def proceed(board: Board) -> None:
    """Ask the next cell at the location that is being resolved, or else at a later one."""
    while board.area < board.config.area_count:
        spot = board.first_occupied(board.area)
        if spot != NO_SPOT:
            board.ask(ActAtLocation.NAME, board.spots[spot])
            return
        board.area += 1


def missing_items(mission: Card, hand: list[Card]) -> list[str]:
    """The kinds of item that a mission needs and a hand lacks."""
    missing = mission.needs.copy()
    for card in hand:
        if card.kind in missing:
            missing.remove(card.kind)
    return missing


def is_equipped_for(mission: Card, hand: list[Card]) -> bool:
    for kind in mission.needs:
        spare = 0
        for card in hand:
            if card.kind == kind:
                spare += 1
        for needed in mission.needs:
            if needed == kind:
                spare -= 1
        if spare < 0:
            return False
    return True


def _reconnoitre(board: Board, seat: int, spot: int) -> None:
    roll = board.chance.roll(D20, board.config.mission_die)
    success = roll < board.config.recon_number
    faction = board.lift(spot)
    if success:
        faction.ready += 1
        faction.markers[board.area] += 1
    else:
        faction.sleepers += 1
    narration.reconnoitred(board, seat, roll, success)
    if success:
        lower_track(board, seat, set_off(board, RECONNOITRED, seat, board.area))


class ActAtLocation(Step[Board]):
    """A move from 0 up is a mission card, for one cell or for both."""

    NAME: Final = "act_at_location"

    def task(self, board: Board) -> str:
        return f"act at {board.config.areas.in_words(board.area)}"

    def prompt(self, board: Board, seat: int) -> str:
        place = board.config.areas.in_words(board.area)
        if self.moves(board, seat)[0] == RECONNOITRE:
            return f"You have no mission that can begin at {place}. Reconnoitre?"
        return f"At {place}: begin a mission, or reconnoitre?"

    def moves(self, board: Board, seat: int) -> list[int]:
        hand = board.factions[seat].hand
        has_both_spots = board.cells_in(board.area, seat) > 1
        moves: list[int] = []
        for card in hand:
            is_for_here = card.area == board.area and card.role == MISSION
            if is_for_here and card.index not in moves and is_equipped_for(card, hand):
                moves.append(card.index)
                if has_both_spots:
                    moves.append(_joint(card.index))
        moves.append(RECONNOITRE)
        moves.append(DECLINE)
        return moves

    def every_move(self, board: Board) -> dict[int, str]:
        missions = named_by_card([card for card in board.config.cards if card.role == MISSION])
        joint = {_joint(index): f"{name}, with both cells" for index, name in missions.items()}
        return {RECONNOITRE: "reconnoitre", DECLINE: "decline"} | missions | joint

    def play(self, board: Board, seat: int, move: int) -> None:
        spot = board.first_occupied(board.area)
        if move == DECLINE:
            decline(board, seat, spot)
        elif move == RECONNOITRE:
            _reconnoitre(board, seat, spot)
        else:
            cells = cells_sent(move)
            for _ in range(cells):
                board.lift(board.spot_of(board.area, seat))
            begin_mission(board, seat, board.card(mission_of(move)), cells)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        config = board.config
        if move == DECLINE:
            return decline_action()
        if move == RECONNOITRE:
            note = f"for a marker worth {config.recon_value} off a roll here; else the cell sleeps"
            chance = chance_below(config.recon_number, config.mission_die)
            return explained("reconnoitre", "Reconnoitre", note, chance)
        card = board.card(mission_of(move))
        chance = chance_to_complete(board, seat, card, cells_sent(move))
        if cells_sent(move) > 1:
            label = f"Send both cells on {card.name}"
            return card_action("joint", card, label, "with both cells, unaided", chance)
        label = f"Send one cell on {card.name}"
        return card_action("mission", card, label, "with one cell, unaided", chance)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb not in ("mission", "joint"):
            return ""
        hand = board.factions[seat].hand
        card = board.config.card_named(target)
        if card is None or card not in hand or card.role != MISSION:
            return "A mission begins with a mission card from your hand."
        if card.area != board.area:
            return f"{card.name} is a mission for {board.config.areas.in_words(card.area)}."
        missing = missing_items(card, hand)
        if missing:
            return f"{card.name} has prerequisites that you lack: {listed(missing)}."
        return "A joint mission needs your cells on two spots of the location."


def _joint(mission: int) -> int:
    return _SENDING.pack(1, mission)


def mission_of(move: int) -> int:
    return _SENDING.unpack(move)[1]


def cells_sent(move: int) -> int:
    return 1 + _SENDING.unpack(move)[0]
