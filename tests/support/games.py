"""Games played by bots."""

from backroom.bots import find_bot
from backroom.core.generator import seeded
from backroom.core.state import ask_bot

GAMES = ["auxiliary", "miles", "smugglers"]
BRIEF = {
    "auxiliary": {"max_turns": 4},
    "miles": {"end_condition": 1},
    "smugglers": {"max_turns": 1},
}
"""Options that make each game quick."""


def bot(game, name, seed=0):
    return find_bot(game.definition, name)(seeded(seed, name))


def played_by(game, names, seed=0, moves=100_000):
    state = game.new(seed=seed)
    bots = [bot(game, name, seed + seat) for seat, name in enumerate(names)]
    while not state.is_over and state.moves_made < moves:
        seat = state.to_act()[0]
        state.apply(seat, ask_bot(state, bots[seat], seat))
    return state
