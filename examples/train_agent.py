"""Trains a small agent for two-player 20.6 Miles on one core, then sets it against `random`.

The policy is a linear softmax over the observation, for each seat, and it learns by REINFORCE.
"""

import argparse
from typing import Any, NamedTuple

import numpy as np

from backroom.adapters import pettingzoo

LEARNING_RATE = 0.05
BASELINE_RATE = 0.02
REPORTS = 5
FIRST_TEST_SEED = 10**9
Z_95 = 1.96


class Choice(NamedTuple):
    observation: Any
    legal: Any
    chances: Any
    taken: int


class Agent:
    def __init__(self, env: Any, seed: int) -> None:
        self.env = env
        self.random = np.random.default_rng(seed)
        self.weights = np.zeros((2, len(env.action_names), len(env.feature_names)))
        self.baseline = 0.5

    def play(self, seed: int, seat: int) -> tuple[float, list[Choice]]:
        """One game against random moves. Gives its share of the win, and its choices."""
        env, choices, share = self.env, [], 0.0
        env.reset(seed=seed)
        for name in env.agent_iter():
            seen, reward, is_terminated, is_truncated, _ = env.last()
            is_own = name == env.possible_agents[seat]
            legal = np.flatnonzero(seen["action_mask"])
            if is_terminated or is_truncated:
                share = reward if is_own else share
                env.step(None)
            elif is_own:
                choices.append(self.choose(seat, seen["observation"], legal))
                env.step(legal[choices[-1].taken])
            else:
                env.step(self.random.choice(legal))
        return share, choices

    def choose(self, seat: int, observation: Any, legal: Any) -> Choice:
        scores = self.weights[seat, legal] @ observation
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        return Choice(observation, legal, chances, self.random.choice(len(legal), p=chances))

    def learn(self, seat: int, share: float, choices: list[Choice]) -> None:
        advantage = share - self.baseline
        self.baseline += BASELINE_RATE * advantage
        for choice in choices:
            surprise = np.eye(len(choice.legal))[choice.taken] - choice.chances
            gradient = np.outer(surprise, choice.observation)
            self.weights[seat, choice.legal] += LEARNING_RATE * advantage * gradient


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="games to learn from")
    parser.add_argument("--tests", type=int, default=1000, help="fresh games to be judged on")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    agent = Agent(pettingzoo.env("miles", players=2), flags.seed)
    for game in range(flags.games):
        agent.learn(game % 2, *agent.play(game, game % 2))
        if (game + 1) % max(1, flags.games // REPORTS) == 0:
            print(f"After {game + 1} games it is winning about {agent.baseline:.0%}.")
    shares = [agent.play(FIRST_TEST_SEED + game, game % 2)[0] for game in range(flags.tests)]
    margin = Z_95 * np.std(shares) / np.sqrt(len(shares))
    print(f"Against random, in both seats, it wins {np.mean(shares):.1%} ± {margin:.1%}.")


if __name__ == "__main__":
    main()
