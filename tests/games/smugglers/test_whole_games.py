"""Conformance, the state of the table over whole games, and the bots."""

import pytest

import backroom
from backroom.bots import find_bot
from backroom.core.chance import Chance, seeded_chance
from backroom.core.generator import seeded
from backroom.core.state import ask_bot
from backroom.lab.job import Job
from backroom.lab.simulation import simulate
from backroom.testing import check_game
from tests.games.smugglers.scripted import BANK, BASES, Table, acting
from tests.games.smugglers.soak import soak

OTHER_SWITCHES = {
    "watch_acts": "once_a_turn",
    "chain": "off",
    "abilities": "on",
    "watch_instinct": "3,0",
    "coracle_start": "beached",
}


@pytest.mark.statistics
@pytest.mark.parametrize(
    ("players", "setup"),
    [
        (2, {"max_turns": 8}),
        (2, {"max_turns": 6, "preset": "larger_forces", **OTHER_SWITCHES}),
        (3, {"max_turns": 5, "map": "customs_yard", "crew_fights": "off"}),
        (4, {"max_turns": 2, "coracles": 2}),
        (6, {"max_turns": 1, "crew": 3}),
    ],
)
def test_conformance(players, setup):
    assert check_game(backroom.load("smugglers", players, **setup), games=1) is None


@pytest.mark.statistics
@pytest.mark.parametrize("number", [1, 5, 6, 11, 15, 23, 35])
def test_no_base_overlaps_no_watch_is_stuck_and_no_token_is_lost(number):
    moves, stuck = soak(number)
    assert moves > 50
    assert stuck == 0


@pytest.mark.statistics
def test_heuristic_beats_random_and_nearly_all_its_own_games_have_a_winner():
    game = backroom.load("smugglers")
    shares = simulate(Job(game, ["heuristic", "random"], 1), 20)["win_share_by_bot"]
    assert shares["heuristic"] >= 0.95
    assert simulate(Job(game, ["heuristic"], 1), 60)["measures"]["won"]["mean"] >= 0.95


def test_the_fast_game_is_the_game_that_people_play():
    job = Job(backroom.load("smugglers", abilities="on", max_turns=12), ["heuristic", "random"], 2)
    fast, recorded = job.play(1), job.play_recorded(1)
    assert (fast.outcome, fast.decisions) == (recorded.outcome(), recorded.moves_made)


@pytest.mark.parametrize(("version", "can_end"), [(2, True), (1, False)])
def test_s28_a_game_ends_though_its_last_smuggler_is_spotted_and_off_the_table(version, can_end):
    fallen = {f"{crew}{number}": {"is_removed": True} for crew in "AB" for number in range(1, 5)}
    models = fallen | {"A1": {"spotted": True, "contraband": 2}}
    table = Table(models, whole_watch=True, spotted_move=1, max_turns=40, version=version)
    state = table.state.fork(seeded_chance(1, table.game.definition.streams))
    bot = find_bot(table.game.definition, "heuristic")(seeded(1, "bot"))
    while state.outcome() is None:
        state.apply(0, ask_bot(state, bot, 0).id)
    assert state.outcome().finished == can_end


def test_the_adapters_number_no_trouble_after_the_actions_of_version_1():
    game = backroom.load("smugglers")
    names = game.definition.encoding(game.ruleset.position(Chance())).action_names
    assert names[186:] == ["no_trouble: take it", "no_trouble: stay Spotted"]


def chosen(table):
    bot = find_bot(table.game.definition, "heuristic")(seeded(1, "bot"))
    return ask_bot(table.state, bot, table.asked).label


EMPTY = {"contraband": 0}
NO_RESERVES = {f"A{number}": {"is_removed": True, **EMPTY} for number in (2, 3, 4)}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (lambda: acting((18, 15)), "towards the Coracle"),
        (lambda: acting((18, 10)), "in range to throw aboard"),
        (lambda: acting((18, 10)).do("stash", [[18, 5]]), "into the Coracle"),
        (lambda: acting((18, BANK), coracle_start="beached"), "Whistle"),
        (
            lambda: acting(
                {"at": (5, 20), **EMPTY}, NO_RESERVES, board={"loose_contraband": [[5.0, 25.0]]}
            ),
            "picks up",
        ),
        (lambda: acting({"at": (10, 12), **EMPTY}, {"B1": (13, 14)}), "engages B1"),
        (lambda: acting((18, 27), {"W1": (18, 16.5 - BASES), "W2": (12, 17)}), "out of sight"),
        (
            lambda: acting(
                {"at": (28, 14), **EMPTY}, {"W1": (24, 14), "A2": {"at": (16, 9), "spotted": True}}
            ),
            "draw the Watch off",
        ),
        (lambda: Table().do("concede", True, seat=1), "Play on"),
    ],
    ids=[
        "runs",
        "closes",
        "throws",
        "whistles",
        "recovers",
        "blocks",
        "covers",
        "decoys",
        "plays on",
    ],
)
def test_heuristic_does_what_a_sensible_player_would(table, expected):
    assert expected in chosen(table())
