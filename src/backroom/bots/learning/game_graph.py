"""Every position of a small game, found by trying each move and each result of chance."""

import json
from hashlib import blake2b
from typing import Final

from backroom.bots.playouts import Playouts
from backroom.core.bot import SeatHandle
from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.core.game import Game
from backroom.core.generator import Generator, seeded
from backroom.core.hooks.policy import Policy
from backroom.core.position import Position

MOST_STEPS: Final = 80_000
"""Moves and results of chance, over all the positions. A game with more is not small."""
_MOST_ENDINGS: Final = 3e6
_LONGEST_GAME: Final = 100
_GAMES_TO_SIZE_IT_UP: Final = 20
_KEY_BYTES: Final = 10


def knowledge_of(seat: SeatHandle, moves: list[int]) -> str:
    """The same for all the positions that the seat cannot tell apart."""
    known = json.dumps([seat.seat, moves, seat.information()], sort_keys=True)
    return blake2b(known.encode(), digest_size=_KEY_BYTES).hexdigest()


class Choice:
    """A decision as its seat knows it, with the sums that `equilibrium.py` keeps for it."""

    def __init__(self, seat: int, moves: int) -> None:
        self.seat = seat
        self.positions = 0
        self.regrets = [0.0] * moves
        self.played = [0.0] * moves


class Node:
    """A `choice`; or else chance, with `odds`; or else an ending, with `results`."""

    def __init__(self) -> None:
        self.choice: Choice | None = None
        self.children: list[Node] = []
        self.odds: list[float] = []
        self.results: list[float] = []


class TooLarge(Exception):
    pass


class _ScriptedDice(Chance):
    """It follows a script of choices among the possible results, and then takes the first."""

    def __init__(self, script: list[int], generator: Generator | None) -> None:
        self._script = script
        self._generator = generator
        self._counts: list[int] = []
        self.chance = 1.0
        self.ways = 1.0

    def roll(self, stream: int, sides: int) -> int:
        self.chance /= sides
        return self._next(sides) + 1

    def pick(self, stream: int, pile: list[int], seen_by: int) -> int:
        pieces = sorted(set(pile))
        piece = pieces[self._next(len(pieces))]
        self.chance *= pile.count(piece) / len(pile)
        return piece

    def _next(self, count: int) -> int:
        self.ways *= count
        self._counts.append(count)
        if len(self._script) < len(self._counts):
            self._script.append(0 if self._generator is None else self._generator.below(count))
        return self._script[len(self._counts) - 1]

    def next_script(self) -> list[int] | None:
        """As an odometer counts. None after the last."""
        for place in range(len(self._counts) - 1, -1, -1):
            if self._script[place] + 1 < self._counts[place]:
                return [*self._script[:place], self._script[place] + 1]
        return None


class GameGraph:
    """Raises `TooLarge`. Where several seats are to act, chance says which answers first."""

    def __init__(self, game: Game, policy: Policy) -> None:
        if _endings_in(game) > _MOST_ENDINGS:
            raise TooLarge
        self._game = game
        self._judge = Playouts(policy, game.players, None)
        self._steps = 0
        self._nodes: dict[str, Node] = {}
        self.choices: dict[str, Choice] = {}
        self.root = self._after(None, NOBODY, 0, 0)

    def size(self) -> int:
        return len(self._nodes)

    def _after(self, start: Position | None, seat: int, move: int, depth: int) -> Node:
        """What a move leads to; or with no `start`, the set-up."""
        luck = Node()
        script: list[int] | None = []
        while script is not None:
            self._steps += 1
            if self._steps > MOST_STEPS or depth > _LONGEST_GAME:
                raise TooLarge
            dice = _ScriptedDice(script, None)
            if start is None:
                world = self._game.ruleset.position(dice)
                world.begin()
            else:
                world = start.clone(dice)
                world.play(seat, move)
            luck.odds.append(dice.chance)
            luck.children.append(self._node_of(world, depth + 1))
            script = dice.next_script()
        return luck if len(luck.children) > 1 else luck.children[0]

    def _node_of(self, world: Position, depth: int) -> Node:
        key = json.dumps(world.save())
        node = self._nodes.get(key)
        if node is None:
            decisions = [self._decision(world, seat, depth) for seat in world.to_act()]
            node = decisions[0] if len(decisions) == 1 else Node()
            if not decisions:
                node.results = self._judge.chances_in(world)
            elif len(decisions) > 1:
                node.children = decisions
                node.odds = [1 / len(decisions)] * len(decisions)
            self._nodes[key] = node
        return node

    def _decision(self, world: Position, seat: int, depth: int) -> Node:
        courtesy = world.courteous_move(seat)
        moves = world.moves(seat) if courtesy is None else [courtesy]
        if len(moves) == 1:
            return self._after(world, seat, moves[0], depth)
        known = knowledge_of(SeatHandle(world, seat, self._game.players), moves)
        node = Node()
        node.choice = choice = self.choices.setdefault(known, Choice(seat, len(moves)))
        choice.positions += 1
        node.children = [self._after(world, seat, move, depth) for move in moves]
        return node


def _endings_in(game: Game) -> float:
    """Knuth's estimate: the mean product of the numbers of branches along a random game."""
    generator = seeded(0, "size")
    total = 0.0
    for _ in range(_GAMES_TO_SIZE_IT_UP):
        dice = _ScriptedDice([], generator)
        world = game.ruleset.position(dice)
        world.begin()
        ways = 1.0
        for made in range(_LONGEST_GAME + 1):
            seat = world.next_seat()
            if seat == NOBODY:
                break
            if made == _LONGEST_GAME or ways * dice.ways > _MOST_ENDINGS * _GAMES_TO_SIZE_IT_UP:
                raise TooLarge
            moves = world.moves(seat)
            ways *= len(moves)
            world.play(seat, moves[generator.below(len(moves))])
        total += ways * dice.ways
    return total / _GAMES_TO_SIZE_IT_UP
