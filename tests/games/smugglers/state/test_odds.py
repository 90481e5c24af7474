"""The rulings' exact values, for `odds` and for the engine's own frequencies."""

import itertools
import math
from collections import Counter

import pytest

from backroom.core.chance import seeded_chance
from backroom.games.smugglers.lab.odds import arrest_odds, spot_odds, talk_odds
from backroom.testing import ScriptedChance
from tests.games.smugglers.rules.test_combat import arrest, stopped
from tests.games.smugglers.scripted import BASES, COMBAT, DOWN, UP, Table

TRIALS = 2500
SPOTTING = [
    (7, {}, 7 / 12),
    (7.01, {}, 5 / 12),
    (10, {"spotted": True}, 5 / 8),
    (6.01, {"hidden": True}, 0),
]


def assert_near(count, chance):
    assert abs(count / TRIALS - chance) <= 4 * math.sqrt(chance * (1 - chance) / TRIALS)


def futures(table):
    streams = table.game.definition.streams
    return (table.state.fork(seeded_chance(seed, streams)) for seed in range(TRIALS))


@pytest.mark.statistics
def test_a_player_draws_eight_thirds_counters_a_turn_and_none_one_time_in_fifteen():
    board = {"bag": [0] * 4 + [1] * 4 + [COMBAT] * 2, "drawn": []}
    drawn = Counter()
    for state in futures(Table(board=board, max_turns=1)):
        while not state.is_over:
            state.apply(state.to_act()[0], "pass")
        drawn[state.view(None)["drawn"].count(1)] += 1
    assert_near(drawn[0], 1 / 15)
    assert sum(count * games for count, games in drawn.items()) / TRIALS == pytest.approx(
        8 / 3, abs=0.1
    )


@pytest.mark.statistics
@pytest.mark.parametrize(("gap", "markers", "chance"), SPOTTING)
def test_spotting(gap, markers, chance):
    flags = {"hidden": False, "spotted": False, "in_sight": False} | markers
    assert spot_odds(gap, **flags) == {"spotted": pytest.approx(chance)}
    models = {"W1": (21, 20), "A1": {"at": (21 - BASES - gap, 20), **markers}}
    table = Table(models, board={"bag": [COMBAT]}, max_turns=1, watch_die=2)
    assert table.model("A1")["chance_spotted"] == pytest.approx(chance)
    checks = [state.apply(0, "pass").events for state in futures(table)]
    assert_near(sum(event.data.get("spotted", 0) for events in checks for event in events), chance)


def test_beyond_twelve_inches_only_the_spotted_are_checked():
    assert spot_odds(12.5, False, False, True) == {"spotted": 0}
    assert spot_odds(12.5, False, True, False) == {"spotted": pytest.approx(56 / 216)}


def test_talking_with_one_erac_and_two_oran_over_every_cast():
    exact = {"held": 1 / 8, "released": 21 / 32, "no_trouble": 7 / 32}
    assert talk_odds(1, 2) == exact
    table = stopped()
    endings = Counter()
    for stones in itertools.product([UP, DOWN], repeat=5):
        state = table.state.fork(ScriptedChance(table.game, stones=stones))
        endings.update(event.kind for event in state.apply(0, "talk:W1:1").events)
        endings[state.view(0)["step"]] += 1  # No Trouble is offered before it is taken
    assert {name: endings[name] / 32 for name in exact} == exact
    assert table.state.actions(0)[1].detail["chance"] == 7 / 8


@pytest.mark.statistics
@pytest.mark.parametrize("erac", [0, 1, 2])
def test_the_odds_of_an_arrest_are_the_engines(erac):
    odds = arrest_odds(erac, 2 - erac)
    table = arrest()
    removed = Counter()
    for state in futures(table):
        events = state.apply(0, f"stones:{erac}").events
        removed.update(it.data["model"] for it in events if it.data.get("survives") is False)
    assert_near(removed["A1"], odds["smuggler_removed"])
    assert_near(removed["W1"], odds["watch_removed"])
    shown = table.state.actions(0)[erac].detail["chance"]
    assert shown == pytest.approx(1 - odds["smuggler_removed"], abs=1e-4)
