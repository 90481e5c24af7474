"""Works out how to play a small game, bluffs and all.

With secrets it uses Monte Carlo counterfactual regret minimisation (Lanctot and others, 2009), with
external sampling. With two players, where one's gain is the other's loss, that approaches a Nash
equilibrium. Without secrets it works back from the endings.
"""

from typing import Final

from backroom.bots.learning.game_graph import Choice, GameGraph, Node
from backroom.bots.learning.learned_policy import drawn
from backroom.core.generator import seeded

_MOST_VISITS: Final = 4_000_000
_VISITS_PER_POSITION: Final = 20_000
_AS_GOOD: Final = 1e-9


def solve(graph: GameGraph, players: int) -> tuple[dict[str, list[float]], int]:
    """The mix of moves for each choice, and the number of games that it played to find them."""
    games = 0
    if all(choice.positions == 1 for choice in graph.choices.values()):
        _work_back(graph.root)
    else:
        solver = _Solver()
        while solver.visits < min(_MOST_VISITS, _VISITS_PER_POSITION * graph.size()):
            games += 1
            solver.result_for(games % players, graph.root, float(games))
    return {known: _as_chances(choice.played) for known, choice in graph.choices.items()}, games


def _as_chances(amounts: list[float]) -> list[float]:
    """In proportion to those that are positive, or else all alike."""
    total = 0.0
    for amount in amounts:
        total += max(0.0, amount)
    if total == 0:
        return [1 / len(amounts)] * len(amounts)
    return [max(0.0, amount) / total for amount in amounts]


class _Solver:
    def __init__(self) -> None:
        self.visits = 0
        self._generator = seeded(0, "equilibrium")

    def result_for(self, seat: int, node: Node, weight: float) -> float:
        """It tries all of the seat's own moves, and draws the others. Later games weigh more."""
        self.visits += 1
        if not node.children:
            return node.results[seat]
        choice = node.choice
        mix = node.odds if choice is None else _as_chances(choice.regrets)
        if choice is not None and choice.seat == seat:
            results = [self.result_for(seat, child, weight) for child in node.children]
            return _regret(choice, mix, results, weight)
        if choice is not None:
            for place, chance in enumerate(mix):
                choice.played[place] += weight * chance
        return self.result_for(seat, node.children[drawn(mix, self._generator)], weight)


def _regret(choice: Choice, mix: list[float], results: list[float], weight: float) -> float:
    """Note how much better each move would have done than the mix, and give the mix's result."""
    expected = 0.0
    for place, chance in enumerate(mix):
        expected += chance * results[place]
    for place, result in enumerate(results):
        choice.regrets[place] += weight * (result - expected)
    return expected


def _work_back(node: Node) -> list[float]:
    """Each seat takes any of its best moves. It fills in the `results` of every node."""
    if node.results:
        return node.results
    results = [_work_back(child) for child in node.children]
    mix, choice = node.odds, node.choice
    if choice is not None:
        best = max([each[choice.seat] for each in results])
        choice.played = [float(each[choice.seat] > best - _AS_GOOD) for each in results]
        mix = _as_chances(choice.played)
    node.results = [0.0] * len(results[0])
    for place, chance in enumerate(mix):
        for seat, result in enumerate(results[place]):
            node.results[seat] += chance * result
    return node.results
