"""How one version is learned: a small game is solved, and any other is practised."""

from contextlib import suppress
from math import sqrt
from time import time
from typing import Final

from backroom.bots.learning.equilibrium import solve
from backroom.bots.learning.game_graph import GameGraph, TooLarge
from backroom.bots.learning.lessons import Lessons, changed_options, schooling
from backroom.bots.learning.practice import Practice
from backroom.bots.self_play import play_out
from backroom.core.bot import Bot, RandomBot
from backroom.core.chance import seeded_chance
from backroom.core.definition import SCORE
from backroom.core.game import Game
from backroom.core.generator import seeded
from backroom.core.hooks.policy import Policy

_RATE: Final = 0.01
_RATE_AFTER_SCHOOLING: Final = 0.0003
_CARD_RATE: Final = 0.015
_WIN_RATE: Final = 1e-4
_GAMES_TO_MEASURE_SCORES: Final = 100
_DEVIATIONS_IN_A_WIN: Final = 2.0
"""A win or a loss at even odds has a standard deviation of a half."""


def learn(game: Game, policy: Policy, moves: int, deadline: float) -> Lessons:
    """The lessons of so many moves, or of as many as are made before the deadline."""
    lessons = schooling(policy, game.players, changed_options(game))
    lessons.games, lessons.version = 0, ""
    lessons.points_in_a_win = points_in_a_win_of(game)
    if policy.win_model is None:
        with suppress(TooLarge):
            lessons.mixes, lessons.games = solve(GameGraph(game, policy), game.players)
            return lessons
    rate = _RATE if policy.learning.schooling is None else _RATE_AFTER_SCHOOLING
    practice = Practice(game, policy, lessons, 0)
    while practice.moves_made < moves:
        if time() > deadline:
            lessons.is_cut_short = True
            break
        left = 1 - practice.moves_made / moves  # ever smaller steps leave less noise
        practice.play_a_game(rate * left, _CARD_RATE * left, _WIN_RATE * left)
    return lessons


def points_in_a_win_of(game: Game) -> float:
    """How large a difference in score is as much as a win, by random play. 0 if wins count."""
    if game.definition.plays_for != SCORE:
        return 0.0
    scores: list[int] = []
    bots: list[Bot] = [RandomBot(seeded(seat, "scores")) for seat in range(game.players)]
    for seed in range(_GAMES_TO_MEASURE_SCORES):
        world = game.ruleset.position(seeded_chance(seed, game.definition.streams))
        world.begin()
        play_out(world, bots)
        outcome = world.outcome()
        scores += [] if outcome is None else outcome.scores
    count, total = len(scores), sum(scores)
    spread = count * sum([score * score for score in scores]) - total * total
    return _DEVIATIONS_IN_A_WIN * sqrt(float(spread)) / count if spread else 1.0
