"""Fits a game's win_model.json, the weights by which `search` judges a position.

    python -m scripts.fit_win_model GAME [--games N]

It plays games among `heuristic` bots, and fits a conditional logit from the features at the start
of each stage to who won. Run it after a change to a game's features, rules of thumb or cards.
"""

import argparse
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import backroom
from backroom.bots import policy_for
from backroom.bots.playouts import Playouts, shares_of
from backroom.core.bot import SeatHandle
from backroom.core.chance import seeded_chance
from backroom.core.data import NOBODY
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.hooks.win_model import WEIGHTS_PER_FEATURE, WinModel, time_factors
from backroom.core.position import Position

PLAYER_COUNTS = (2, 2, 3, 4)
SHARE_OF_RANDOM_MOVES = 0.05
"""So that it also learns about positions that the rules of thumb would never reach."""
SHRINKAGE = 20.0
SIGNIFICANT_DIGITS = 4
CHECKED_POSITIONS = 60
ENDINGS_PER_POSITION = 20
FIRST_UNSEEN_SEED = 10**9


@dataclass
class Samples:
    """For one number of players: by position, seat and weight; and by position and seat."""

    inputs: np.ndarray
    shares: np.ndarray


def stages(game: Game, world: Position, seed: int, share_random: float) -> Iterator[Position]:
    """Play `world` to its end, and give it at the start of each stage."""
    policy, whims = policy_for(game.definition), seeded(seed, "whims")
    stage = policy.stage(world)
    while (seat := world.next_seat()) != NOBODY:
        if policy.stage(world) != stage:
            stage = policy.stage(world)
            yield world
        if whims.fraction() < share_random:
            moves = world.moves(seat)
            world.play(seat, moves[whims.below(len(moves))])
        else:
            world.play(seat, policy.quick_move(SeatHandle(world, seat, game.players), whims))


def new_world(game: Game, seed: int) -> Position:
    world = game.ruleset.position(seeded_chance(seed, game.definition.streams))
    world.begin()
    return world


def collect(game: Game, seeds: list[int]) -> Samples:
    policy = policy_for(game.definition)
    features, times, shares = [], [], []
    for seed in seeds:
        world = new_world(game, seed)
        for position in stages(game, world, seed, SHARE_OF_RANDOM_MOVES):
            features.append([policy.features(position, seat) for seat in range(game.players)])
            times.append(time_factors(policy.share_remaining(position)))
        shares += [shares_of(world.outcome(), game.players)] * (len(features) - len(shares))
    inputs = np.einsum("psf,pt->psft", np.array(features), np.array(times))
    inputs = inputs.reshape(len(features), game.players, -1)
    return Samples(inputs - inputs.mean(axis=1, keepdims=True), np.array(shares))


def fit(groups: list[Samples]) -> np.ndarray:
    """A row of weights for each feature."""
    spread = np.sqrt(np.mean([(each.inputs**2).mean(axis=(0, 1)) for each in groups], axis=0))
    spread[spread == 0] = 1.0

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = SHRINKAGE * scaled @ scaled, 2 * SHRINKAGE * scaled
        for each in groups:
            logs = log_softmax(each.inputs @ (scaled / spread), axis=1)
            surprise = np.exp(logs) * each.shares.sum(axis=1, keepdims=True) - each.shares
            total -= (logs * each.shares).sum()
            slope += np.tensordot(surprise, each.inputs, axes=2) / spread
        return total, slope

    best = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B")
    return (best.x / spread).reshape(-1, WEIGHTS_PER_FEATURE)


def typical_error(game: Game) -> float:
    """The root mean square gap from the share of many endings, less those endings' own noise."""
    judge = Playouts(policy_for(game.definition), game.players, None)
    squares = []
    for seed in range(FIRST_UNSEEN_SEED, FIRST_UNSEEN_SEED + CHECKED_POSITIONS):
        along = stages(game, new_world(game, seed), seed, 0.0)
        positions = [world.clone(world.chance.clone()) for world in along]
        if positions:
            position = positions[seed % len(positions)]
            seeds = range(seed * ENDINGS_PER_POSITION, (seed + 1) * ENDINGS_PER_POSITION)
            wins = np.array([first_seats_share(game, position, each) for each in seeds])
            gap = judge.chances_in(position)[0] - wins.mean()
            squares.append(gap**2 - wins.var(ddof=1) / len(wins))
    return math.sqrt(max(0.0, np.mean(squares)))


def first_seats_share(game: Game, position: Position, seed: int) -> float:
    world = position.clone(seeded_chance(seed, game.definition.streams))
    for _ in stages(game, world, seed, 0.0):
        pass
    return shares_of(world.outcome(), game.players)[0]


def write(file: Path, weights: dict[str, np.ndarray], error: float) -> None:
    rows = [
        f"    {json.dumps(name)}: {[float(f'{each:.{SIGNIFICANT_DIGITS}g}') for each in row]}"
        for name, row in weights.items()
    ]
    lines = ["{", f'  "typical_error": {error:.2f},', '  "weights": {', ",\n".join(rows), "  }"]
    file.write_text("\n".join([*lines, "}\n"]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=4000)
    given = parser.parse_args()
    seeds = range(given.games)
    games = [backroom.load(given.game, players=players) for players in PLAYER_COUNTS]
    groups = [collect(game, list(seeds[place :: len(games)])) for place, game in enumerate(games)]

    policy = policy_for(games[0].definition)
    file, advantages = policy.win_model.file, policy.win_model.advantages
    weights = dict(zip(policy.win_model.features, fit(groups), strict=True))
    write(file, weights, 0.0)
    policy.win_model = WinModel(advantages, file)
    write(file, weights, typical_error(games[0]))
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
