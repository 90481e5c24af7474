"""Games with every side input, undo and resignation can be replayed, hinted, reviewed and exported.

Each test plays until all of those have been used. `UNRULY_GAMES=50` makes each play at least that
many games, longer ones and under other options too, and look at far more of their positions.
`UNRULY_SEED` gives other games.
"""

import json
import random

import pytest

import backroom
from backroom.bots import policy_for
from backroom.bots.guide import suggestion
from backroom.bots.hints import hint
from backroom.core.generator import seeded
from backroom.core.record import read_record
from backroom.core.registry import find_game
from backroom.core.replay import replay_steps
from backroom.core.state import ask_bot, bare_position, bots_remark, seat_handle
from tests.support.afterwards import (
    NO_TIME,
    check_exports_by_command,
    check_parts_of_a_review,
    some,
    timeline_of,
)
from tests.support.games import GAMES, bot, rules_versions, under_rules
from tests.support.unruly import (
    AT_LEAST,
    BRIEF,
    SEED,
    AtState,
    UnrulyPlayers,
    new_state,
    until_all_is_used,
)

LOOKS = 8 if AT_LEAST else 1
"""How many positions of a game are hinted, and how many are reviewed."""
LONGER = {
    "auxiliary": [{"max_turns": 30}, {"max_turns": 30, "cards_kept": 3, "starting_cells": 4}],
    "miles": [{"end_condition": 2}, {"end_condition": 5, "assets_per_scene": 2}],
    "smugglers": [{"max_turns": 5, "initiative_counters": 3}, {"max_turns": 8, "spotted_move": 1}],
}
CASES = [
    pytest.param(name, players, version, id=f"{name}-{players} players-rules {version}")
    for name in GAMES
    for players in range(find_game(name).min_players, find_game(name).max_players + 1)
    for version in rules_versions(name)
]


def game_to_play(name, players, dice):
    options = BRIEF.get(name, {})
    if AT_LEAST:
        switches = [option for option in find_game(name).options if option.choices]
        options = options | {option.name: dice.choice(option.choices) for option in switches}
        options |= dice.choice(LONGER.get(name, [{}]))
    return backroom.load(name, players, **options)


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def without_dice(state):
    return through_json(state.save()) | {"chance": None}


def check_replay(record, saves, dice):
    """`saves` has the state as it was after each move."""
    stored = read_record(record)
    assert [without_dice(state) for state in replay_steps(stored)] == saves
    timeline = timeline_of(record)
    for move in some(range(len(saves)), LOOKS, dice):
        assert without_dice(timeline.state_after(move)) == saves[move]


def check_advice(game, saved):
    """As the server does it: from a saved state, in a world that the seat could believe in."""
    state, policy = game.restore(saved), policy_for(game.definition)
    seat = state.to_act()[-1]
    world = game.restore(through_json(state.resample(seat).save()))
    offered = [action.id for action in state.actions(seat)]
    position, handle = bare_position(world), seat_handle(world, seat)
    hinted = hint(position, handle, policy, seeded(0, "hint"), NO_TIME)
    for advice in (hinted, suggestion(game, state, seat)):
        assert advice["action"] in offered
        assert advice["reason"]
    assert ask_bot(world, bot(game, "search:4"), seat).id in offered


def check_bots_could_go_on(state, player):
    """A bot may take any seat over at any time, and speaks after its own moves."""
    for seat in state.to_act():
        assert ask_bot(state, player, seat) in state.actions(seat)
    last = state.history()[-1]
    speakers = [(seat, None) for seat in state.to_act()] + [(last.seat, last)]
    for seat, after in speakers:
        if remark := bots_remark(state, seat, after):
            state.clone().apply(seat, *remark)


def play(game, players, dice):
    """Gives the record, the state after each move, and a state at each step that came up."""
    state, stand_in = new_state(game, dice), bot(game, "heuristic")
    saves, by_step = [without_dice(state)], {}
    for _ in players.moves(AtState(state, game.players)):
        saves.append(without_dice(state))
        if not state.is_over:
            check_bots_could_go_on(state, stand_in)
            by_step[state.view()["step"]] = saves[-1]
    return through_json(state.record()), saves, list(by_step.values())


@pytest.mark.statistics
@pytest.mark.parametrize(("name", "players", "version"), CASES)
def test_unruly_games_are_replayed_hinted_reviewed_and_exported(name, players, version, tmp_path):
    dice = random.Random(f"{SEED} {name} {players} {version}")
    unruly = UnrulyPlayers(name, dice)
    for number in until_all_is_used(unruly):
        game = under_rules(version, game_to_play(name, players, dice))
        record, saves, one_at_each_step = play(game, unruly, dice)
        check_replay(record, saves, dice)
        for saved in some(one_at_each_step, LOOKS, dice):
            check_advice(game, saved)
        check_parts_of_a_review(record, LOOKS, dice)
        check_exports_by_command(record, tmp_path, *["--bookkeeping"] * (number % 2))
