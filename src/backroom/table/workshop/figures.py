"""The figures in which people's games are set beside bots'."""

import time
from statistics import fmean

from backroom.bots import instant_bots
from backroom.core.definition import GameDefinition
from backroom.core.generator import seeded
from backroom.core.hooks.study import Study
from backroom.core.registry import find_game
from backroom.core.state import State, ask_bot
from backroom.loading.library import prepare
from backroom.table.workshop.feedback_replies import Figure, Figures
from backroom.table.workshop.version import Version

_MOST_GAMES = 200
_SECONDS_TO_PLAY = 6.0
_MOST_MOVES = 20_000


def figures_of(definition: GameDefinition, state: State) -> dict[str, int]:
    """None, unless the game was played to its end by all its players."""
    outcome = state.outcome()
    if not outcome or not outcome.finished or state.resigned():
        return {}
    measures = state.measures()
    has_a_length = (definition.study or Study()).length in measures
    return measures if has_a_length else {"moves": state.moves_made} | measures


def averages(definition: GameDefinition, players: int, games: list[dict[str, int]]) -> Figures:
    meanings = (definition.study or Study()).meanings
    figures = [
        Figure(
            title=name.replace("_", " "),
            meaning=meanings.get(name, ""),
            average=fmean(game[name] for game in games if name in game),
        )
        for name in dict.fromkeys(name for game in games for name in game)
    ]
    return {"players": players, "games": len(games), "figures": figures}


def bots_figures(game_name: str, version: Version, players: int) -> Figures:
    """For a worker. The bots are the best that need no time to think or to learn."""
    definition = find_game(game_name)
    game = prepare(definition, players, version.as_preset(definition), {}, {})
    make_bot = next(iter(instant_bots(definition).values()))
    deadline, played = time.monotonic() + _SECONDS_TO_PLAY, []
    for seed in range(_MOST_GAMES):
        state = game.new(seed)
        bots = [make_bot(seeded(seed, f"seat {seat}")) for seat in range(players)]
        while not state.is_over and state.moves_made < _MOST_MOVES:
            seat = state.to_act()[0]
            state.apply(seat, ask_bot(state, bots[seat], seat).id)
        played.append(figures_of(definition, state))
        if time.monotonic() > deadline:
            break
    return averages(definition, players, list(filter(None, played)))
