"""Two moves side by side: which is better for a seat, by how much, and in what way."""

from time import perf_counter
from typing import Final

from backroom.bots.estimate import Estimate
from backroom.bots.playouts import Ending, Opening, Playouts
from backroom.core.bot import SeatHandle
from backroom.core.chance import Chance
from backroom.core.generator import Generator
from backroom.core.hooks.policy import Policy
from backroom.core.position import Position

_FEWEST_WORLDS: Final = 2
_WINS_SOONER: Final = "you the winner more often within the next few moves"
_RIVALS_WIN_LATER: Final = "a rival the winner less often within the next few moves"


class Contrast:
    """Both moves are played in the same worlds, sampled from what the seat knows."""

    def __init__(self, seat: SeatHandle, policy: Policy, favoured: Opening, other: Opening) -> None:
        self._seat = seat
        self._policy = policy
        self._favoured = favoured
        self._other = other
        self.points_in_a_win = policy.points_in_a_win
        self._ways: dict[str, float] = {}
        self.chance = Estimate()
        """The seat's chance of winning after the favoured move."""
        self.gain = Estimate()

    def sample(self, generator: Generator, worlds: int, seconds: float) -> None:
        seat = self._seat
        playouts = Playouts(self._policy, seat.players, None, resigned=seat.resigned)
        deadline = perf_counter() + seconds
        for number in range(max(worlds, _FEWEST_WORLDS)):
            if number >= _FEWEST_WORLDS and perf_counter() >= deadline:
                return
            world = seat.sample_world(generator, Chance())
            seed = generator.next_word()
            favoured = playouts.run(world, self._favoured, seed)
            other = playouts.run(world, self._other, seed)
            self.chance.add(favoured.chances[seat.seat])
            self.gain.add(favoured.chances[seat.seat] - other.chances[seat.seat])
            self._explain(favoured, other)

    def is_clear(self) -> bool:
        return self.gain.mean() > self.gain.margin()

    def main_way(self) -> str:
        """What most of the gain comes from, in words that follow "it tends to leave"; or ''."""
        words = ""
        most = 0.0
        for way, gain in self._ways.items():
            if gain > most:
                words, most = way, gain
        return words

    def _explain(self, favoured: Ending, other: Ending) -> None:
        seat = self._seat.seat
        gain = favoured.chances[seat] - other.chances[seat]
        if favoured.world.outcome() is not None or other.world.outcome() is not None:
            is_own_win = max(favoured.chances[seat], other.chances[seat]) == 1.0
            self._credit(_WINS_SOONER if is_own_win else _RIVALS_WIN_LATER, gain)
            return
        # How a softmax moves with each seat's strength.
        chances = favoured.chances
        for each in range(self._seat.players):
            slope = chances[seat] * (float(each == seat) - chances[each])
            self._credit_advantages(favoured.world, each, slope)
            self._credit_advantages(other.world, each, -slope)

    def _credit_advantages(self, world: Position, seat: int, slope: float) -> None:
        win_model = self._policy.win_model
        if win_model is None:
            return
        weights = win_model.weights_when(self._policy.share_remaining(world))
        features = self._policy.features(world, seat)
        place = 0
        for advantage in win_model.advantages:
            way = advantage.for_you if seat == self._seat.seat else advantage.against_rivals
            for _ in advantage.features:
                self._credit(way, slope * weights[place] * features[place])
                place += 1

    def _credit(self, way: str, gain: float) -> None:
        self._ways[way] = self._ways.get(way, 0.0) + gain
