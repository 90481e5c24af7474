"""Crowded positions of The Auxiliary Units, found by seeded play."""

import random
from functools import cache
from itertools import chain

import backroom

PLAYERS = 4
_GAMES_SEARCHED = 12


def _willing_move(state, dice):
    """It seldom declines or spreads propaganda, and sends both cells whenever it can."""
    ids = [action.id for action in state.actions(state.to_act()[0])]
    joint = [id for id in ids if id.startswith("joint")]
    willing = [id for id in ids if not id.startswith(("decline", "place:propaganda"))]
    return dice.choice(joint or (willing if dice.random() < 0.8 else ids) or ids)


def _form(actions):
    """A step may look different with the answers that it offers."""
    verbs = {action.id.partition(":")[0] for action in actions}
    forms = ("joint", "mission", "recruit", "discard", "sleep", "marker")
    return next((form for form in forms if form in verbs), "plain")


def _crowding(view, actions):
    if view["step"] != "place_cell":
        return len(actions), len(view["hand"]), sum(len(action.label) for action in actions)
    markers = sum(bool(count) for it in view["factions"] for count in it["markers"].values())
    sleepers = sum(it["sleepers"] for it in view["factions"])
    return len(view["conditions"]), markers + sleepers + len(actions), len(view["hand"])


def _states(game, seed):
    """The same state after each move, up to the end."""
    state, dice = game.new(seed=seed), random.Random(seed)
    while not state.is_over:
        state.apply(state.to_act()[0], _willing_move(state, dice))
        yield state


def _load(preset):
    return backroom.load("auxiliary", PLAYERS, preset=preset, starting_cells=4)


def nearly_over():
    """The game, and its state just before the last move."""
    game = _load("default")
    return game, [state.clone() for state in _states(game, seed=0)][-2]


@cache
def crowded_positions():
    """For each step and form, the game and state with the most to show. Each preset has a city."""
    best = {}
    for preset in ("default", "revised"):
        game = _load(preset)
        for state in chain.from_iterable(_states(game, seed) for seed in range(_GAMES_SEARCHED)):
            for seat in state.to_act():
                view, actions = state.view(seat), state.actions(seat)
                kind = view["step"], preset if view["step"] == "place_cell" else _form(actions)
                crowding = _crowding(view, actions)
                if kind not in best or crowding > best[kind][0]:
                    best[kind] = crowding, game, state.clone()
    return {kind: (game, state) for kind, (_, game, state) in sorted(best.items())}


# A quick version in which the second seat's head start decides the game, and a report that sees it.
SHORT_TRACK = {"track": [{"players": 2, "length": 3, "red_lines": "1"}]}
UNFAIR = {"head_start": 6, "two_player_spots": 2, "propaganda_steps": 3}
A_REPORT = {"kind": "report", "games": 300}
