"""What one seat knows, for rules of thumb."""

from backroom.core.chance import Chance
from backroom.core.data import NOBODY

from ..rules.contest import Bid, ChooseSide, RevealSide
from ..state.board import Board
from ..state.saving import copy_all_but_the_sheets
from ..state.scene import UNCHOSEN


class Knowledge:
    """All of this game is public but sides and bids, so a seat may read a board without them."""

    def __init__(self, board: Board, seat: int) -> None:
        self.seat = seat
        self.board = board
        """Read it, and never change it."""
        if board.step not in (ChooseSide.NAME, RevealSide.NAME, Bid.NAME):
            return
        if not _is_anything_hidden(board, seat):
            return
        self.board = Board(board.config, Chance())
        copy_all_but_the_sheets(board, self.board)
        for owner, part in enumerate(self.board.scene.parts):
            if owner != seat:
                part.side = part.side if part.is_revealed else NOBODY
                part.bid = UNCHOSEN


def _is_anything_hidden(board: Board, seat: int) -> bool:
    for owner, part in enumerate(board.scene.parts):
        is_sealed = part.bid != UNCHOSEN or (part.side != NOBODY and not part.is_revealed)
        if is_sealed and owner != seat:
            return True
    return False
