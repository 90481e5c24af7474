"""One iteration of the search: a first move, then down the tree, then on by rules of thumb."""

from typing import Any, Final

from backroom.bots.imagined_dice import ImaginedDice
from backroom.bots.tree import Node, Tree
from backroom.core.bot import SeatHandle
from backroom.core.data import NOBODY
from backroom.core.generator import Generator
from backroom.core.hooks.policy import NO_HORIZON, Policy
from backroom.core.hooks.win_model import chances_from
from backroom.core.outcome import Outcome
from backroom.core.position import Position
from backroom.core.resigning import without_resigners

_LONGEST_PLAYOUT: Final = 2000


class Opening:
    """A playout's first move: a ready-made one, a value for a free input, or else the policy's."""

    def __init__(
        self, seat: int, move: int | None = None, input_id: str = "", value: Any = None
    ) -> None:
        self.seat = seat
        self.move = move
        self.input_id = input_id
        self.value = value


class Ending:
    """Where a playout stopped, and each seat's chance of winning from there."""

    def __init__(self, world: Position, chances: list[float], moves_made: int) -> None:
        self.world = world
        self.chances = chances
        self.moves_made = moves_made


class Playouts:
    """With no tree, each playout is independent of the others."""

    def __init__(
        self,
        policy: Policy,
        players: int,
        tree: Tree | None,
        horizon: int | None = None,
        resigned: tuple[int, ...] = (),
    ) -> None:
        self._horizon = policy.settings.horizon if horizon is None else horizon
        self._policy = policy
        self._players = players
        self._tree = tree
        self._resigned = list(resigned)

    def run(self, start: Position, opening: Opening, seed: int) -> Ending:
        """Play on a copy of `start`. The same seed gives the same luck after any opening."""
        policy = self._policy
        dice = ImaginedDice(seed, self._players)
        dice.is_watched = self._tree is not None
        world = start.clone(dice)
        seats = [SeatHandle(world, seat, self._players) for seat in range(self._players)]
        stage = policy.stage(world)
        horizon = self._horizon
        last_stage = stage + horizon
        whims = dice.begin_stage(stage)
        cast = policy.cast(opening.seat, self._players, whims)

        first = opening.move
        if first is None and not opening.input_id:
            first = world.courteous_move(opening.seat)
            if first is None:
                first = policy.quick_move(seats[opening.seat], whims.clone())
        dice.note_move(opening.seat, 0 if first is None else first, world.is_sealed())
        if first is None:
            world.play_value(opening.seat, opening.input_id, opening.value)
        else:
            world.play(opening.seat, first)

        trail: list[tuple[Node, int]] = []
        moves_made = 1
        while moves_made <= _LONGEST_PLAYOUT:
            seat = world.next_seat()
            if seat == NOBODY:
                break
            if policy.stage(world) != stage:
                stage = policy.stage(world)
                if horizon != NO_HORIZON and stage >= last_stage:
                    break
                whims = dice.begin_stage(stage)
            courtesy = world.courteous_move(seat)
            if courtesy is not None:
                move = courtesy
            elif dice.is_watched:
                move = self._descend(seats[seat], dice, whims, trail)
            else:
                move = cast[seat].quick_move(seats[seat], whims)
            dice.note_move(seat, move, dice.is_watched and world.is_sealed())
            world.play(seat, move)
            moves_made += 1

        chances = self.chances_in(world)
        for node, tried in trail:
            node.learn(tried, chances[node.seat])
        return Ending(world, chances, moves_made)

    def _descend(
        self, seat: SeatHandle, dice: ImaginedDice, whims: Generator, trail: list[tuple[Node, int]]
    ) -> int:
        """The playout leaves the tree at the first node that is too young to choose."""
        assert self._tree is not None
        moves = seat.moves()
        if len(moves) == 1:
            return moves[0]
        node = self._tree.node(seat.seat, dice.sights[seat.seat])
        if node.is_ready():
            move = node.select(moves, self._policy.score_moves(seat, moves), self._policy.settings)
        else:
            move = self._policy.quick_move(seat, whims)
            dice.is_watched = False
        trail.append((node, move))
        return move

    def chances_in(self, world: Position) -> list[float]:
        """A seat that has resigned has none. In a game for score, they are the scores, scaled."""
        resigned, points_in_a_win = self._resigned, self._policy.points_in_a_win
        outcome = world.outcome()
        if outcome is not None and points_in_a_win:
            return [score / points_in_a_win for score in outcome.scores]
        if outcome is not None:
            return shares_of(without_resigners(outcome, resigned), self._players)
        seats = [seat for seat in range(self._players) if seat not in resigned]
        chances = chances_from(self._policy.strengths(world, seats)) if seats else []
        for seat in sorted(resigned):
            chances.insert(seat, 0.0)
        return chances


def shares_of(outcome: Outcome, players: int) -> list[float]:
    """Winners share the win."""
    winners = outcome.winners
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(players)]
