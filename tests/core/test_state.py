"""The public interface of a game and its states."""

import copy
import json
import pickle
import random

import pytest

import backroom
from backroom import BackroomError, IllegalAction
from backroom.core.bot import Bot
from backroom.core.chance import Chance
from backroom.core.generator import seeded
from backroom.core.state import ask_bot


def played(moves, seed=7, players=3):
    state = backroom.load("auxiliary", players).new(seed=seed)
    dice = random.Random(seed)
    for _ in range(moves):
        seat = state.to_act()[0]
        state.apply(seat, dice.choice(state.actions(seat)))
    return state


def test_a_whole_game_through_the_fixed_names():
    state = backroom.load("auxiliary", players=3, recon_value=3).new(seed=7)
    dice = random.Random(0)
    assert state.outcome() is None
    while not state.is_over:
        seat = state.to_act()[0]
        state.apply(seat, dice.choice(state.actions(seat)))
    outcome = state.outcome()
    assert outcome.finished
    assert outcome.scores[outcome.winners[0]] == max(outcome.scores)
    assert json.loads(json.dumps(state.view(None)))["phase"] == "over"
    with pytest.raises(IllegalAction, match="game is over"):
        state.apply(0, "decline")


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (1, "place:airport", "not seat 1's turn"),
        (3, "place:airport", "no seat 3"),
        (-1, "place:airport", "no seat -1"),
        (None, "place:airport", "no seat None"),
        (0, "place:moon", "You must place a cell"),
        (0, 4, "Give an action or its id"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(seat, action, reason):
    state = played(0)
    before = state.save()
    with pytest.raises(IllegalAction, match=reason):
        state.apply(seat, action)
    assert state.save() == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_state_and_its_actions_can_be_pickled(duplicate):
    state = played(60)
    twin = duplicate(state)
    seat = state.to_act()[0]
    action = state.actions(seat)[0]
    state.apply(seat, action)
    twin.apply(seat, duplicate(action))
    assert twin.record() == state.record()


def test_a_view_shares_nothing_with_the_state():
    def wreck(value):
        for inner in list(value.values() if isinstance(value, dict) else value):
            if isinstance(inner, dict | list):
                wreck(inner)
        value.clear()

    state = played(200)
    before = json.dumps([state.view(0), state.save()])
    wreck(state.view(0))
    wreck(state.save())
    assert json.dumps([state.view(0), state.save()]) == before


def test_a_resampled_world_is_another_deal_with_no_history_to_betray_the_true_one():
    state = played(300)
    world = state.resample(0, seed=1)
    assert world.view(0) == state.view(0)
    assert world.view(1)["hand"] != state.view(1)["hand"]
    with pytest.raises(BackroomError, match="no history"):
        world.record()


def test_a_save_from_a_later_release_is_refused():
    with pytest.raises(BackroomError, match="has version 3; this Backroom reads up to 2"):
        backroom.load("auxiliary", 3).restore(played(3).save() | {"state_version": 3})


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda saved: [], "saved game has version None"),
        (lambda saved: saved | {"times_asked": []}, "saved game is damaged"),
        (lambda saved: saved | {"position": saved["position"] | {"step": 1.5}}, "damaged: .*step"),
    ],
)
def test_a_damaged_save_is_refused(damage, reason):
    with pytest.raises(BackroomError, match=reason):
        backroom.load("auxiliary", 3).restore(damage(played(3).save()))


def test_a_bot_can_sample_worlds_but_neither_change_its_seat_nor_spoil_the_game():
    views = []

    class Meddler(Bot):
        def choose(self, seat):
            with pytest.raises(AttributeError):
                seat.seat = 2
            world = seat.sample_world(self.generator, Chance())
            views.extend([world.view(seat.seat), seat.view()])
            seat.knowledge().me.influence = 500
            return seat.moves()[0]

    state = played(300)
    before, seat = state.save(), state.to_act()[0]
    ask_bot(state, Meddler(seeded(1, "bot")), seat)
    assert views == [state.view(seat)] * 2
    assert state.save() == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_all_that_a_state_gives_a_program_can_be_pickled(duplicate):
    state = backroom.load("miles").new(seed=1)
    entry = state.apply(0, state.actions(0)[0])
    seat = state.to_act()[0]
    given = [
        entry,
        state.history()[0],
        state.decision(seat),
        *state.events(),
        *state.side_inputs(0),
    ]
    assert [duplicate(it).to_json() for it in given] == [it.to_json() for it in given]
