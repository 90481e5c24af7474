"""Long work at a server's table takes rests. Short work, and the lab's, takes none."""

import random
import time
from itertools import count

import pytest

from backroom.core.threads import let_other_threads_run, resting_if_slow
from tests.support.largest import largest_deck_game


@pytest.fixture
def rests_in(monkeypatch):
    clock, rests = [0.0], []
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", rests.append)

    def work(milliseconds):
        rests.clear()
        for _ in range(milliseconds):
            clock[0] += 0.001
            let_other_threads_run()
        return len(rests)

    return work


def test_only_long_work_rests_and_only_where_it_is_asked_to(rests_in):
    with resting_if_slow():
        assert rests_in(milliseconds=3) == 0
        assert rests_in(milliseconds=40) >= 10
    assert rests_in(milliseconds=40) == 0


def test_the_odds_of_a_mission_against_the_largest_deck_are_worked_out_with_rests(monkeypatch):
    state, dice, rests = largest_deck_game(2).new(seed=1), random.Random(1), []
    monkeypatch.setattr(time, "thread_time", count(step=0.001).__next__)
    monkeypatch.setattr(time, "sleep", rests.append)
    for _ in range(5):
        seat = state.to_act()[0]
        with resting_if_slow():
            actions = state.actions(seat)
        state.apply(seat, dice.choice(actions).id)
    assert len(rests) >= 10
