"""What one seat knows, for rules of thumb."""

from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.games.miles.board import Board
from backroom.games.miles.saving import copy_board
from backroom.games.miles.scene import UNCHOSEN


class Knowledge:
    """All of this game is public but sides and bids, so a seat may read a board without them."""

    def __init__(self, board: Board, seat: int) -> None:
        self.seat = seat
        self.board = Board(board.rules, Chance())
        copy_board(board, self.board)
        for owner, part in enumerate(self.board.scene.parts):
            if owner != seat:
                part.side = part.side if part.is_revealed else NOBODY
                part.bid = UNCHOSEN
