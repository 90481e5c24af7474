"""The Orders phase: factions take turns to place one active cell each."""

from typing import Final

from mypy_extensions import i64

from backroom.core.data import NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.wording import counted

from ..present import narration
from ..state.board import Board
from ..state.names import (
    FIRST_LOCATION,
    MOST_CELLS_AT_A_LOCATION,
    PROPAGANDA,
    RECRUITMENT,
    is_location,
)
from ..state.odds import chance_below
from ..state.pieces import Faction

_TAKEN: Final = "Only one cell may stand on a spot, and that one is taken."
_CLOSED: Final = "A crackdown or another card has closed that area."
_SECOND_SPOT: Final = "A faction may hold only one spot of that action."
_THIRD_SPOT: Final = "A faction may hold at most two spots of a location."
_SECOND_LOCATION: Final = "All of a faction's special operations in a turn go to one location."


def proceed(board: Board) -> None:
    """Ask the next faction that can place a cell. When none can, Operations begin."""
    players = board.config.players
    for offset in range(players):
        seat = (board.next_to_place + offset) % players
        if board.factions[seat].ready > 0 and _has_open_spot(board, seat):
            board.ask(PlaceCell.NAME, seat)
            return
    for seat, faction in enumerate(board.factions):
        narration.tell_count(board, "idle", seat, "has no spot for", faction.ready, "cell")
    board.area = RECRUITMENT


def _rule_against(board: Board, seat: int, faction: Faction, area: i64) -> str | None:
    """Why a faction may not use an area, even on a free spot."""
    if board.conditions and board.is_closed(area):
        return _CLOSED
    if area < PROPAGANDA:
        return _SECOND_SPOT if faction.occupies(area) else None
    if area < FIRST_LOCATION or not faction.occupies_a_location():
        return None
    if faction.occupies(area):
        return _THIRD_SPOT if board.cells_in(area, seat) == MOST_CELLS_AT_A_LOCATION else None
    return _SECOND_LOCATION if board.config.one_location else None


def _open_spots(board: Board, seat: int) -> list[int]:
    """The first free spot of each area that a faction may use, and every free one of Propaganda."""
    faction = board.factions[seat]
    holders = board.spots
    spots: list[int] = []
    first_spots = board.config.first_spots
    areas: i64 = board.config.area_count
    may_go_anywhere = not board.conditions and not faction.areas_held
    for area in range(areas):
        if may_go_anywhere or _rule_against(board, seat, faction, area) is None:
            first: i64 = first_spots[area]
            end: i64 = first_spots[area + 1]
            for spot in range(first, end):
                if holders[spot] == NOBODY:
                    spots.append(spot)
                    if area != PROPAGANDA:
                        break
    return spots


def _has_open_spot(board: Board, seat: int) -> bool:
    """Propaganda nearly always has one, so it is looked at first."""
    for spot in board.config.spots_of_area[PROPAGANDA]:
        if board.spots[spot] == NOBODY and not board.is_closed(PROPAGANDA):
            return True
    return len(_open_spots(board, seat)) > 0


def spot_id(board: Board, spot: int) -> str:
    """Only Propaganda's spots differ from each other, so only they have a number."""
    area = board.config.area_of_spot[spot]
    if area == PROPAGANDA:
        return f"{board.config.areas.ids[area]}:{board.config.propaganda_number(spot)}"
    return board.config.areas.ids[area]


class PlaceCell(Step[Board]):
    """A move is a spot."""

    NAME: Final = "place_cell"
    TASK = "place a cell"

    def prompt(self, board: Board, seat: int) -> str:
        return f"Place a cell on a free spot. You have {board.factions[seat].ready} to place."

    def moves(self, board: Board, seat: int) -> list[int]:
        return _open_spots(board, seat)

    def every_move(self, board: Board) -> dict[int, str]:
        return board.config.spot_names()

    def play(self, board: Board, seat: int, move: int) -> None:
        faction = board.factions[seat]
        area = board.config.area_of_spot[move]
        if area == PROPAGANDA and not faction.occupies(area):
            board.propagandists.append(seat)
        faction.ready -= 1
        faction.occupy(area)
        board.spots[move] = seat
        board.next_to_place = (seat + 1) % board.config.players
        narration.tell_spot(board, "place", seat, "sends a cell to", move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        config = board.config
        area = config.area_of_spot[move]
        note = ""
        chance: float | None = None
        if area == PROPAGANDA:
            note = f"to gain {config.propaganda_influence} influence"
            chance = 1 / config.propaganda_spots
        elif is_location(area):
            here = [
                card for card in board.factions[seat].hand if card.strength and card.area == area
            ]
            note = f"to reconnoitre safely; you hold {counted(len(here), 'mission')} for here"
            chance = chance_below(config.recon_number, config.mission_die)
        label = f"Send a cell to {narration.spot_in_words(board, move)}"
        return explained(f"place:{spot_id(board, move)}", label, note, chance, spot=move)

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        for spot, area in enumerate(board.config.area_of_spot):
            if verb == "place" and target == spot_id(board, spot):
                is_full = NOBODY not in [board.spots[it] for it in board.config.spots_of_area[area]]
                rule = _rule_against(board, seat, board.factions[seat], area)
                return _TAKEN if rule is None or (is_full and rule == _THIRD_SPOT) else rule
        return ""
