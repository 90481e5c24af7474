"""The installed games, and games played by bots."""

from backroom.bots import find_bot
from backroom.core.game import game_from_setup
from backroom.core.generator import seeded
from backroom.core.registry import find_game, game_names
from backroom.core.state import ask_bot
from backroom.loading.rules_page import Rulebook

GAMES = game_names()
_BRIEF = {
    "auxiliary": {"max_turns": 4},
    "miles": {"end_condition": 1},
    "smugglers": {"max_turns": 1},
}


def brief(name):
    """Options that make a game quick. One that has none listed is played at its full length."""
    return _BRIEF.get(name, {})


def brief_flags(name):
    return [f"--set={option}={value}" for option, value in brief(name).items()]


def rules_versions(name):
    game = find_game(name)
    return range(game.oldest_rules_version, game.rules_version + 1)


def under_rules(version, game):
    """The same game as a table that began under this version of the rules has it."""
    return game_from_setup(game.setup() | {"rules_version": version})


def strategies(name):
    """The names of the bots that a game brings for the lab."""
    study = find_game(name).study
    return [strategy.name for strategy in study.strategies] if study else []


def bot(game, name, seed=0):
    return find_bot(game.definition, name)(seeded(seed, name))


def played_by(game, names, seed=0, moves=100_000):
    state = game.new(seed=seed)
    bots = [bot(game, name, seed + seat) for seat, name in enumerate(names)]
    while not state.is_over and state.moves_made < moves:
        seat = state.to_act()[0]
        state.apply(seat, ask_bot(state, bots[seat], seat))
    return state


def reference_markdown(game):
    return Rulebook(game).aid()
