"""Long work at a server's table takes rests. Short work, and the lab's, takes none."""

import time

import pytest

from backroom.core.threads import let_other_threads_run, resting_if_slow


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
