"""What spectators cost, counted in calls, and the order in which a crowd is served."""

import asyncio
import json
import random
import threading
from collections import Counter
from contextlib import ExitStack
from itertools import groupby

import pytest

from backroom.table.http.turns import Turns
from backroom.table.live.audience import Audience
from backroom.table.live.sized_cache import SizedCache
from tests.support.server import PATIENCE, Server, eventually, receive_until

MOVES = 3


@pytest.fixture
def counted(tmp_path):
    """A server, and how often it has called each function of the table's."""
    calls = Counter()

    def count(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith("backroom.table"):
            calls[frame.f_code.co_name] += 1

    threading.setprofile(count)
    try:
        with Server(f"sqlite:///{tmp_path}/tables.db") as server:
            yield server, calls
    finally:
        threading.setprofile(None)


def calls_for_a_crowd(server, calls, spectators):
    table = server.open_table(pace="instant")
    calls.clear()
    with ExitStack() as stack:
        sockets = []
        for _ in range(spectators):
            sockets.append(stack.enter_context(table.socket(presence=True)))
            receive_until(sockets[-1], lambda message: "present" in message)
            sockets[-1].send("ping")
            assert json.loads(sockets[-1].recv(PATIENCE)) == {"present": []}
        for _ in range(MOVES):
            table.play_on(random.Random(1), 1)
            assert len({socket.recv(PATIENCE) for socket in sockets}) == 1
    eventually(lambda: server.http.get("/healthz").json()["sockets"] == 0)
    return calls.copy()


def test_ten_times_the_spectators_take_at_most_ten_times_the_calls_and_no_more_views(counted):
    few, many = (calls_for_a_crowd(*counted, spectators) for spectators in (8, 80))
    assert many.total() <= 10 * few.total()
    assert 0 < many["position_as_seen"] <= 3 * (MOVES + 1), "One for each viewer and version."
    assert 0 < many["events_as_told"] == few["events_as_told"]


class Listener:
    def __init__(self, name, woken):
        self.name, self.woken = name, woken

    def wake(self):
        self.woken.append(self.name)


async def let_all_be_woken(woken):
    """Each turn of the event loop leaves a mark, as another table's work would."""
    while woken[-2:] != ["turn", "turn"]:
        woken.append("turn")
        await asyncio.sleep(0)


def test_a_crowd_is_woken_a_few_at_a_time_after_the_players_and_then_the_mover():
    async def announce():
        audience, woken = Audience(), []
        for seat in (*[None] * 2000, 0, 1, 2):
            audience.admit(Listener(seat, woken), seat)
        await let_all_be_woken(woken)
        woken.clear()
        audience.announce(mover=1)
        await let_all_be_woken(woken)
        return woken

    woken = asyncio.run(announce())
    assert (set(woken[:2]), woken[2], woken.count(None)) == ({0, 2}, 1, 2000)
    assert max(len(list(run)) for _, run in groupby(woken)) <= 10


def test_moves_that_come_faster_than_a_crowd_is_woken_leave_nobody_out():
    async def announce_often():
        audience, woken = Audience(), []
        for number in range(200):
            audience.admit(Listener(number, woken), None)
        for _ in range(50):
            audience.announce()
            await asyncio.sleep(0)
        return set(woken)

    assert asyncio.run(announce_often()) == set(range(200))


def test_what_a_crowd_sends_at_once_is_read_in_order_and_a_few_at_a_time():
    async def read():
        turns, woken = Turns(), []
        for number in range(100):
            turns.add(Listener(number, woken).wake)
        while 99 not in woken:
            woken.append("turn")
            await asyncio.sleep(0)
        return woken

    woken = asyncio.run(read())
    assert [each for each in woken if each != "turn"] == list(range(100))
    assert max(len(list(run)) for _, run in groupby(woken, lambda each: each == "turn")) <= 4


def test_others_are_woken_only_when_a_seat_comes_or_goes():
    audience, woken = Audience(), []
    audience.admit(Listener("watcher", woken), None)
    first, second = Listener("tab", []), Listener("another tab", [])
    audience.admit(first, 0)
    audience.admit(second, 0)
    audience.remove(first)
    assert (woken, audience.present()) == (["watcher"], {0})
    audience.remove(second)
    assert (woken, audience.present()) == (["watcher"] * 2, set())


def test_the_cache_of_updates_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    cache = SizedCache(25_000, lambda size: size)
    cache.put("first", 10_001)
    cache.put("second", 10_002)
    cache.get("first")
    cache.put("third", 10_003)
    assert [cache.get(key) for key in ("first", "second", "third")] == [10_001, None, 10_003]
    cache.put("too large", 30_000)
    assert cache.get("too large") is None
