"""The games as OpenSpiel sees them."""

import json
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import backroom.adapters.openspiel
from tests.support.games import GAMES


def dealt(game, digits=(1, 2, 3, 4)):
    state = game.new_initial_state()
    for digit in digits:
        assert state.is_chance_node()
        state.apply_action(digit)
    return state


def play_on(state, dice, moves=10_000):
    while moves and not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
        moves -= 1
    return state


def actions_by_name(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def take(state, name):
    return state.child(actions_by_name(state)[name])


@pytest.mark.statistics
@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_simulation_test_passes_with_serialization(name):
    game = pyspiel.load_game(f"backroom_{name}")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.statistics
def test_openspiels_search_plays_a_whole_game_of_the_auxiliary_units():
    game, dice = pyspiel.load_game("backroom_auxiliary(preset=short)"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, dice)
    bot = ismcts.ISMCTSBot(game, evaluator, 2.0, 4, random_state=dice)
    state = dealt(game)
    while not state.is_terminal():
        is_the_bots = state.current_player() == 0
        state.apply_action(bot.step(state) if is_the_bots else dice.choice(state.legal_actions()))
    assert sum(state.returns()) == 1


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_a_pickle_and_the_history_all_play_on_alike(name):
    game = pyspiel.load_game(f"backroom_{name}", {"players": 3})
    state = play_on(dealt(game), random.Random(1), 30)
    replayed = game.new_initial_state()
    for action in state.history():
        replayed.apply_action(action)
    twins = [state.clone(), pickle.loads(pickle.dumps(state)), replayed, state]
    ends = [play_on(twin, random.Random(2), 20) for twin in twins]
    assert len({(str(end), end.information_state_string(1)) for end in ends}) == 1


def test_a_resampled_state_looks_the_same_and_has_other_secrets_and_dice():
    state = play_on(dealt(pyspiel.load_game("backroom_auxiliary")), random.Random(3), 200)
    sampler = random.Random(1).random
    worlds = [state.resample_from_infostate(0, sampler) for _ in range(5)]
    for world in worlds:
        assert world.information_state_string(0) == state.information_state_string(0)
        assert world.observation_tensor(0) == state.observation_tensor(0)
        assert world.history() == []
    assert len({world.observation_string(1) for world in worlds}) > 1
    assert len({str(world.deal.saved()["chance"]) for world in [state, *worlds]}) == 6


def test_a_sealed_bid_is_taken_in_turn_and_the_next_seat_cannot_tell_it():
    state, dice = dealt(pyspiel.load_game("backroom_miles")), random.Random(1)
    while state.current_player() != 0 or "bid: 2" not in actions_by_name(state):
        state = dealt(state.get_game()) if state.is_terminal() else play_on(state, dice, 1)
    low, high = state.child(state.legal_actions()[0]), state.child(state.legal_actions()[-1])
    assert (state.current_player(), low.current_player()) == (0, 1)
    assert low.information_state_string(1) == high.information_state_string(1)
    assert low.information_state_string(0) != high.information_state_string(0)


def test_an_information_state_remembers_what_the_view_has_forgotten():
    start = dealt(pyspiel.load_game("backroom_auxiliary"))
    ends = []
    for area in ("airport", "weapons_factory"):
        state = take(take(start, f"place_cell: {area} 1"), "place_cell: training 1")
        ends.append(take(take(state, "operate: decline"), "act_at_location: decline"))
    assert ends[0].observation_string(1) == ends[1].observation_string(1)
    assert ends[0].information_state_string(1) != ends[1].information_state_string(1)


def test_a_comma_in_an_option_is_written_as_an_underscore():
    game = pyspiel.load_game("backroom_smugglers(watch_instinct=1_2)")
    assert game.numbered.game.options["watch_instinct"] == "1,2"
    with pytest.raises(backroom.BackroomError, match="write a comma as _"):
        pyspiel.load_game("backroom_smugglers", {"watch_instinct": "1,2"})


def test_any_option_can_overrule_a_preset():
    game = pyspiel.load_game(
        "backroom_miles(preset=revised,target_points=1,end_condition_number=9)"
    )
    options = game.numbered.game.options
    assert (options["target_points"], options["end_condition"]) == (1, 9)
    assert options["status_ending"] == "after_two_rounds"


def test_cards_are_read_afresh(tmp_path):
    sheet, sizes = tmp_path / "training.csv", []
    header = "name,copies,effect,amount,location,enemy_type,flavour\n"
    for names in ("A", "AB"):
        sheet.write_text(header + "".join(f"{it},9,roll_again,,,,\n" for it in names))
        game = pyspiel.load_game("backroom_auxiliary", {"cards": str(sheet)})
        sizes.append(game.num_distinct_actions())
    assert sizes[0] < sizes[1]


def test_parameters_choose_the_rules_and_survive_serialization():
    game = pyspiel.load_game("backroom_auxiliary(players=3,preset=revised,recon_value=4)")
    for each in (game, pickle.loads(pickle.dumps(game))):
        options = each.numbered.game.options
        assert each.num_players() == 3
        assert (options["propaganda_influence"], options["recon_value"]) == (11, 4)


@pytest.mark.parametrize("name", GAMES)
def test_openspiel_writes_a_playthrough_whose_public_observations_are_a_spectators(name):
    text = generate_playthrough.playthrough(f"backroom_{name}(max_moves=12)", None, seed=1)
    assert "IsTerminal() = True" in text
    assert "PublicObservationString()" in text

    state = dealt(game := pyspiel.load_game(f"backroom_{name}"))
    kind = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    told = json.loads(make_observation(game, kind).string_from(state, 0))
    assert told["view"] == backroom.load(name).new(seed=0x01020304).view(None)
    private = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    told = json.loads(make_observation(game, private).string_from(state, 1))
    views = [backroom.load(name).new(seed=0x01020304).view(seat) for seat in (None, 1)]
    assert list(told) == ["private"]
    assert list(told["private"]["1"].get("view", {})) == [
        key for key, part in views[1].items() if part != views[0].get(key)
    ]
