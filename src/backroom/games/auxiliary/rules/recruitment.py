"""Recruitment, and the free recruit of a broken faction."""

from ..state.board import Board
from ..state.pieces import Faction


def recruit(board: Board, seat: int) -> None:
    faction = board.factions[seat]
    if faction.sleepers > 0:
        faction.sleepers -= 1
        faction.ready += 1
        board.tell_seat("wake", seat, "wakes a sleeper cell")
    elif faction.spare > 0:
        faction.spare -= 1
        faction.sleepers += 1
        board.tell_seat("recruit", seat, "recruits a new cell into the sleeper area")
    else:
        board.tell_seat("no_recruit", seat, "has no cell token left to recruit")


def recruit_in_words(faction: Faction) -> str:
    """What recruiting would do for a faction now."""
    if faction.sleepers > 0:
        return "A sleeper wakes, and can be placed from next turn."
    if faction.spare > 0:
        return "A new cell starts in the sleeper area. Recruit again to wake it."
    return "All your cell tokens are active, so nothing will happen."


def recruit_for_broken_factions(board: Board) -> None:
    for seat in board.turn_order():
        if not board.has_active_cell(seat):
            board.tell_seat("broken", seat, "has no active cell, and recruits for free")
            recruit(board, seat)
