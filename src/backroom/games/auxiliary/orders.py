"""The Orders phase: factions take turns to place one active cell each."""

from typing import Final

from backroom.core.data import NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.wording import counted
from backroom.games.auxiliary import narration
from backroom.games.auxiliary.board import NO_SPOT, Board
from backroom.games.auxiliary.names import (
    AREA_COUNT,
    AREA_IDS,
    FIRST_LOCATION,
    PROPAGANDA,
    RECRUITMENT,
    is_location,
)
from backroom.games.auxiliary.odds import chance_below
from backroom.games.auxiliary.step import PLACE_CELL, Step

_CLOSED: Final = "A crackdown has closed that area."
_TAKEN: Final = "Only one cell may stand on a spot, and that one is taken."
_SECOND_SPOT: Final = "A faction may hold only one spot of that action."
_SECOND_LOCATION: Final = "All of a faction's special operations in a turn go to one location."


def proceed(board: Board) -> None:
    """Ask the next faction that can place a cell. When none can, Operations begin."""
    players = board.rules.players
    for offset in range(players):
        seat = (board.next_to_place + offset) % players
        if board.factions[seat].ready > 0 and _has_open_spot(board, seat):
            board.ask(seat, PLACE_CELL)
            return
    for seat in range(players):
        narration.tell_count(
            board, "idle", seat, "has no spot for", board.factions[seat].ready, "cell"
        )
    board.area = RECRUITMENT


def _rule_against(board: Board, seat: int, area: int) -> str:
    """Why a faction may not use an area, however many of its spots are free; or ''."""
    if board.is_closed(area):
        return _CLOSED
    if area < PROPAGANDA and board.cells_in(area, seat) > 0:
        return _SECOND_SPOT
    if is_location(area) and board.rules.one_location:
        for location in range(FIRST_LOCATION, AREA_COUNT):
            if location != area and board.cells_in(location, seat) > 0:
                return _SECOND_LOCATION
    return ""


def _first_free(board: Board, area: int) -> int:
    for spot in board.rules.spots_of_area[area]:
        if board.spots[spot] == NOBODY:
            return spot
    return NO_SPOT


def _is_open(board: Board, seat: int, area: int) -> bool:
    return _first_free(board, area) != NO_SPOT and not _rule_against(board, seat, area)


def _has_open_spot(board: Board, seat: int) -> bool:
    return any(_is_open(board, seat, area) for area in range(AREA_COUNT))


def spot_id(board: Board, spot: int) -> str:
    """Only Propaganda's spots differ from each other, so only they have a number."""
    area = board.rules.area_of_spot[spot]
    if area == PROPAGANDA:
        return f"{AREA_IDS[area]}:{board.rules.propaganda_number(spot)}"
    return AREA_IDS[area]


class PlaceCell(Step):
    """A move is a spot."""

    def task(self, board: Board) -> str:
        return "place a cell"

    def prompt(self, board: Board, seat: int) -> str:
        return f"Place a cell on a free spot. You have {board.factions[seat].ready} to place."

    def moves(self, board: Board, seat: int) -> list[int]:
        spots: list[int] = []
        for area in range(AREA_COUNT):
            if not _is_open(board, seat, area):
                continue
            for spot in board.rules.spots_of_area[area]:
                if board.spots[spot] == NOBODY:
                    spots.append(spot)
                    if area != PROPAGANDA:
                        break
        return spots

    def play(self, board: Board, seat: int, move: int) -> None:
        board.factions[seat].ready -= 1
        board.spots[move] = seat
        if board.rules.area_of_spot[move] == PROPAGANDA and seat not in board.propagandists:
            board.propagandists.append(seat)
        board.next_to_place = (seat + 1) % board.rules.players
        narration.tell_spot(board, "place", seat, "sends a cell to", move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        rules = board.rules
        area = rules.area_of_spot[move]
        note = ""
        chance: float | None = None
        if area == PROPAGANDA:
            note = f"to gain {rules.propaganda_influence} influence"
            chance = 1 / rules.propaganda_spots
        elif is_location(area):
            here = [
                card for card in board.factions[seat].hand if card.strength and card.area == area
            ]
            note = f"to reconnoitre safely; you hold {counted(len(here), 'mission')} for here"
            chance = chance_below(rules.recon_number, rules.mission_die)
        label = f"Send a cell to {narration.spot_in_words(board, move)}"
        action = explained(f"place:{spot_id(board, move)}", label, note, chance)
        action.detail["spot"] = move
        return action

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        for spot, area in enumerate(board.rules.area_of_spot):
            if verb == "place" and target == spot_id(board, spot):
                return _rule_against(board, seat, area) or _TAKEN
        return ""
