"""Bots that play any game, and the look-up of bots by name. Private."""

from collections.abc import Callable
from functools import partial

from backroom.bots.best import BestBot
from backroom.bots.learning.learned_policy import LearnedPolicy
from backroom.bots.learning.lessons import Lessons, schooling
from backroom.bots.levels import HARD, LEVELS, SlippingBot
from backroom.bots.search import NO_DEADLINE, SearchBot
from backroom.bots.tutor import TutorBot
from backroom.core.bot import Bot, RandomBot
from backroom.core.definition import SCORE, GameDefinition, usual_players
from backroom.core.errors import SetupError, quote, unknown
from backroom.core.game import Game
from backroom.core.generator import Generator
from backroom.core.hooks.policy import HeuristicBot, Policy
from backroom.core.hooks.tutorial import TUTOR
from backroom.core.options import whole_number

BotMaker = Callable[[Generator], Bot]

SEARCH = "search"
BEST = "best"
BEST_AT_ONCE = f"{BEST}:0"
"""It plays by its lessons, and does not look ahead."""
_MOST_ITERATIONS = 10_000_000


def policy_for(definition: GameDefinition) -> Policy:
    if definition.policy is not None:
        return definition.policy
    policy = Policy()
    policy.points_in_a_win = float(definition.plays_for == SCORE)
    return policy


def instant_bots(definition: GameDefinition) -> dict[str, BotMaker]:
    """The bots that need no time to think or to learn, the strongest first."""
    bots = dict(definition.bots)
    if definition.policy is not None:
        bots["heuristic"] = partial(HeuristicBot, policy=definition.policy)
    return {**bots, "random": RandomBot}


def usual_bot(definition: GameDefinition) -> str:
    """The one that the lab studies a game with. Random play would say little about it."""
    first = next(iter(instant_bots(definition)))
    return BEST_AT_ONCE if first == "random" else first


def is_learner(name: str) -> bool:
    """`best:Class` is somebody's own bot, in a module that happens to be named so."""
    kind, _, budget = name.partition(":")
    return name == HARD or (kind == BEST and not budget.isidentifier())


def iterations_of(definition: GameDefinition, name: str, players: int) -> int:
    """The most playouts that one of our bots makes for a move."""
    policy = policy_for(definition)
    kind, has_budget, budget = name.partition(":")
    if has_budget and (kind == SEARCH or is_learner(name)):
        return _checked_iterations(kind, budget)
    usual = (
        policy.learning.iterations_for(players) if is_learner(name) else policy.settings.iterations
    )
    if name in LEVELS:
        return round(LEVELS[name].effort * usual)
    return usual if name in (SEARCH, BEST) else 0


def bot_for(
    game: Game, name: str, lessons: Lessons | None, seconds: float = NO_DEADLINE
) -> BotMaker:
    """As `find_bot`, with the `lessons` of the game's version for a bot that learns."""
    if lessons is None or not is_learner(name):
        return find_bot(game.definition, name, seconds)
    return _learner(game.definition, name, game.players, lessons, seconds)


def find_bot(definition: GameDefinition, name: str, seconds: float = NO_DEADLINE) -> BotMaker:
    """A bot that searches stops after `seconds`, and is then no longer reproducible.

    One that learns has only the game's schooling.
    """
    strategies = definition.study.strategies if definition.study else ()
    instant = instant_bots(definition) | {each.name: each.make for each in strategies}
    if name in instant:
        return instant[name]
    policy = policy_for(definition)
    if name == TUTOR and definition.tutorial is not None:
        return partial(TutorBot, policy=policy, tutorial=definition.tutorial)
    if name.partition(":")[0] != SEARCH and not is_learner(name) and name not in LEVELS:
        raise SetupError(unknown("bot", name, [*instant, BEST, SEARCH, *LEVELS]))
    players = usual_players(definition)
    iterations = iterations_of(definition, name, players)
    if not is_learner(name):
        bot = SlippingBot if name in LEVELS and LEVELS[name].slips else SearchBot
        return partial(bot, policy=policy, iterations=iterations, seconds=seconds)

    def schooled(generator: Generator) -> Bot:
        """The file is read only now, since a name is often looked up just to check it."""
        return _learner(definition, name, players, schooling(policy, players, {}), seconds)(
            generator
        )

    return schooled


def _learner(
    definition: GameDefinition, name: str, players: int, lessons: Lessons, seconds: float
) -> BotMaker:
    learned = LearnedPolicy(policy_for(definition), lessons, is_tactful=name == HARD)
    iterations = iterations_of(definition, name, players)
    return partial(BestBot, policy=learned, iterations=iterations, seconds=seconds)


def _checked_iterations(kind: str, budget: str) -> int:
    iterations, fewest = whole_number(budget), int(kind == SEARCH)
    if iterations is None or not fewest <= iterations <= _MOST_ITERATIONS:
        raise SetupError(
            f"{kind}:ITERATIONS takes a whole number from {fewest} to {_MOST_ITERATIONS:,}, "
            f"not {quote(budget)}."
        )
    return iterations
