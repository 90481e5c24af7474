"""The `random` bot."""

from backroom.core.bot import Bot, SeatHandle


class RandomBot(Bot):
    """Gives every ready-made move the same chance."""

    def choose(self, seat: SeatHandle) -> int:
        moves = seat.moves()
        return moves[self.generator.below(len(moves))]
