"""The PettingZoo environments, and the numbering that both adapters share."""

import copy
import pickle
import random
import re
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import backroom
from backroom.adapters.pettingzoo import env
from backroom.bots import find_bot
from backroom.core.bot import SeatHandle
from backroom.core.generator import seeded
from tests.support.games import GAMES
from tests.support.own_games import EXAMPLES

RULES = [
    ("auxiliary", 4, {}),
    ("auxiliary", 2, {"preset": "revised", "cards_kept": 2, "one_location": "off"}),
    ("smugglers", 2, {"preset": "larger_forces", "abilities": "on", "most_stones": 3}),
    ("smugglers", 4, {"preset": "wide_table", "max_turns": 8, "starting_contraband": 2}),
    ("miles", 2, {"preset": "long", "assets_per_scene": 2, "asset_points": 5}),
    ("miles", 5, {"supporting_characters": 5, "assets": 4}),
]
RULES += [(name, None, {}) for name in GAMES if name not in {game for game, _, _ in RULES}]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # of any Dict space


def play(environment, dice):
    """Each agent's last reward, termination and truncation."""
    endings = {}
    for agent in environment.agent_iter():
        seen, reward, is_terminated, is_truncated, _ = environment.last()
        if is_terminated or is_truncated:
            endings[agent] = (reward, is_terminated, is_truncated)
            environment.step(None)
        else:
            environment.step(dice.choice(np.flatnonzero(seen["action_mask"])))
    return endings


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game, players=3), num_cycles=100)
    seed_test(partial(env, game), num_cycles=100)


@pytest.mark.statistics
@pytest.mark.parametrize(("game", "players", "options"), RULES)
def test_every_move_has_a_number_and_no_observation_holds_a_secret(game, players, options):
    environment, dice = env(game, players, **options), random.Random(1)
    names = environment.action_names
    assert len(set(names)) == len(names)
    for seed, share_at_random in enumerate([0.1, 0.5]):
        environment.reset(seed=seed)
        episode = environment.unwrapped._episode
        bot = find_bot(episode.numbered.game.definition, "heuristic")(seeded(seed, "bot"))
        while (seat := episode.seat()) >= 0:
            assert sorted(episode.legal().values()) == sorted(episode.position.moves(seat))
            if dice.random() < 0.2:
                onlooker = dice.randrange(players)
                agent = f"player_{onlooker}"
                seen, other_world = environment.observe(agent), episode.clone()
                other_world.position.redeal(onlooker, seeded(episode.moves_made, "other"))
                assert environment.observation_space(agent).contains(seen)
                assert (other_world.observation(onlooker) == seen["observation"]).all()
                assert seen["action_mask"].any() == (onlooker == seat)
            numbers = {move: number for number, move in episode.legal().items()}
            liked = bot.choose(SeatHandle(episode.position, seat, players))
            is_random = dice.random() < share_at_random
            environment.step(numbers[dice.choice(list(numbers)) if is_random else liked])


def test_a_nonchalant_smugglers_extra_stone_has_a_number():
    assert "talk: watch 0, with 4 Erac" in env("smugglers", most_stones=3).action_names


def test_an_observation_shows_the_seats_own_hand():
    environment = env("auxiliary")
    environment.reset(seed=1)
    hand = [name.startswith("hand ") for name in environment.feature_names]
    for wanted in ["place_cell: intelligence 1", "place_cell: training 1", "operate: go ahead"]:
        environment.step(environment.action_names.index(wanted))
    environment.step(np.flatnonzero(environment.last()[0]["action_mask"])[0])
    held = [environment.observe(agent)["observation"][hand].sum() for agent in environment.agents]
    assert held == [0.25, 0]


def test_winners_share_a_reward_and_a_limit_truncates():
    finished, by_turns = env("miles"), env("auxiliary", max_turns=1)
    by_moves = env("miles", max_moves=3)
    for each in (finished, by_turns, by_moves):
        each.reset(seed=2)
    rewards, terminations, truncations = zip(
        *play(finished, random.Random(1)).values(), strict=True
    )
    assert (sum(rewards), terminations, truncations) == (1, (True, True), (False, False))
    for each in (by_turns, by_moves):
        assert list(play(each, random.Random(1)).values()) == [(0, False, True)] * 2


def test_a_seed_fixes_the_games_that_follow_it_and_they_differ():
    def three_games():
        environment = env("miles", render_mode="ansi")
        for seed in (5, None, None):
            environment.reset(seed=seed)
            for _ in range(3):
                environment.step(np.flatnonzero(environment.last()[0]["action_mask"])[0])
            yield environment.render()

    first = list(three_games())
    assert first == list(three_games())
    assert len(set(first)) == 3
    assert "player_1 must introduce" in first[0]


def test_mistakes_are_named_and_change_nothing():
    environment = env("auxiliary")
    environment.reset(seed=1)
    before = environment.last()[0]
    for action in (np.flatnonzero(before["action_mask"] == 0)[0], None, "first"):
        with pytest.raises(backroom.IllegalAction, match="is not open now"):
            environment.step(action)
    assert (environment.last()[0]["observation"] == before["observation"]).all()
    with pytest.raises(backroom.BackroomError, match="Unknown render mode 'rgb_array'"):
        env("miles", render_mode="rgb_array")
    with pytest.raises(backroom.BackroomError, match="max_moves must be a whole number from 1 up"):
        env("miles", max_moves=0)


@pytest.mark.statistics
def test_the_example_agent_learns_to_beat_random():
    command = [sys.executable, "examples/train_agent.py", "--games", "500", "--tests", "200"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    share, margin = map(float, re.search(r"wins ([\d.]+)% ± ([\d.]+)%", printed).groups())
    assert share - margin > 55


def test_an_agent_is_never_asked_whether_it_is_ready_between_scenes():
    environment = env("miles", 3)
    environment.reset(seed=1)
    assert not any("between_scenes" in name for name in environment.action_names)
    assert all(is_over for _, is_over, _ in play(environment, random.Random(1)).values())


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_plays_on_alike_and_apart(name, duplicate):
    def play(environment):
        for _ in environment.agent_iter(8):
            environment.step(int(environment.last()[0]["action_mask"].argmax()))
        return environment.render(), environment.last()[0]["observation"].tolist()

    original = env(name, render_mode="ansi")
    unbegun = duplicate(original)
    for each in (original, unbegun):
        each.reset(seed=3)
    assert play(original) == play(unbegun)
    twin, before = duplicate(original), original.render()
    assert twin.render() == before
    later = play(twin)
    assert original.render() == before
    assert play(original) == later


def test_a_pickle_of_a_game_in_a_folder_opens_in_a_process_that_has_not_heard_of_it():
    def run(code, **more):
        command = [sys.executable, "-c", f"import pickle, sys; {code}"]
        return subprocess.run(command, capture_output=True, check=True, **more).stdout

    make = f"from backroom.adapters.pettingzoo import env; it = env({str(EXAMPLES / 'hearts')!r})"
    pickled = run(f"{make}; it.reset(seed=1); pickle.dump(it, sys.stdout.buffer)")
    assert run("print(len(pickle.load(sys.stdin.buffer).agents))", input=pickled).strip() == b"4"
