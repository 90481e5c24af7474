"""The search's tree. A node is one seat's decision, known only by what that seat has seen."""

from math import sqrt
from typing import Final

from backroom.core.hooks.policy import SearchSettings

_VISITS_BEFORE_CHOOSING: Final = 12
"""Until then a node's few results would only drown its rules of thumb in noise."""
_MOST_NODES: Final = 200_000


class Edge:
    """A move at a node. It is not open in every sampled world, so it counts the times it was."""

    def __init__(self) -> None:
        self.times_open = 0
        self.visits = 0
        self.winnings = 0.0


class Node:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._visits = 0
        self._winnings = 0.0
        self._least = 0.0
        self._most = 0.0
        self._edges: dict[int, Edge] = {}

    def is_ready(self) -> bool:
        return self._visits >= _VISITS_BEFORE_CHOOSING

    def select(self, moves: list[int], scores: list[float], settings: SearchSettings) -> int:
        """The move with the best upper confidence bound."""
        exploration = settings.exploration * max(
            1.0, self._most - self._least
        )  # scores may be large
        usual = self._winnings / self._visits
        best_score = max(scores)
        best_move = moves[0]
        best_bound = -1e9
        for place, move in enumerate(moves):
            shortfall = best_score - scores[place]
            if shortfall > settings.margin:
                continue
            edge = self._edge(move)
            edge.times_open += 1
            weight = edge.visits + settings.trust + 1.0
            gain = edge.winnings - usual * edge.visits - settings.trust * settings.point * shortfall
            doubt = exploration * sqrt(sqrt(float(edge.times_open)) / weight)
            if gain / weight + doubt > best_bound:
                best_bound = gain / weight + doubt
                best_move = move
        return best_move

    def learn(self, move: int, winnings: float) -> None:
        self._least = min(self._least, winnings) if self._visits else winnings
        self._most = max(self._most, winnings) if self._visits else winnings
        self._visits += 1
        self._winnings += winnings
        edge = self._edge(move)
        edge.visits += 1
        edge.winnings += winnings

    def _edge(self, move: int) -> Edge:
        edge = self._edges.get(move)
        if edge is None:
            edge = self._edges[move] = Edge()
        return edge


class Tree:
    def __init__(self) -> None:
        self._nodes: dict[tuple[int, int], Node] = {}

    def node(self, seat: int, sight: int) -> Node:
        node = self._nodes.get((seat, sight))
        if node is None:
            node = Node(seat)
            if len(self._nodes) < _MOST_NODES:
                self._nodes[seat, sight] = node
        return node
