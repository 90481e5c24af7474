"""The options that are our own, and the `revised` preset that they make."""

import pytest

import backroom
from backroom.lab.job import Job
from backroom.lab.tracing import trace_game
from tests.games.miles.rules.test_creation import with_sheets
from tests.games.miles.scripted import EAST, NORTH, SOUTH, WEST, story


@pytest.mark.parametrize(("calls", "more"), [(["2:big"], 3), (["2:big", "3:big"], 6)])
def test_the_target_gains_points_for_each_ally_who_is_called_in(calls, more):
    debts = [(SOUTH, NORTH, "big"), (WEST, NORTH, "big")]
    usual, revised = (story(debts=debts, points_per_ally=it).frame(calls=calls) for it in (0, 3))
    assert revised.points()[EAST] == usual.points()[EAST] + more
    assert revised.points()[NORTH] == usual.points()[NORTH]


@pytest.mark.parametrize(
    ("votes", "lot", "framer"), [([2, 1, 0], [3], 2), ([2, 1, 0], [1], 0), ([1, 1, 0], [], 1)]
)
def test_m1_a_tied_vote_can_be_settled_by_lot(votes, lot, framer):
    table = with_sheets(tied_vote="by_lot").everyone("done")
    for seat in range(3):
        table.do(seat, table.choices(seat)[0])
    table.do(0, f"vote:{votes[0]}").do(1, f"vote:{votes[1]}").do(2, f"vote:{votes[2]}", coin=lot)
    assert table.asked == [framer]


def test_the_measure_of_betrayals_counts_those_that_are_told():
    job = Job(backroom.load("miles", 4), ["heuristic"], seed=0)
    traces = [trace_game(job, number, detailed=False) for number in range(5)]
    told = [sum(bool(it.data.get("is_betrayal")) for it in trace.events) for trace in traces]
    assert [trace.last.measures()["betrayals"] for trace in traces] == told != [0] * 5


@pytest.mark.statistics
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_in_revised_the_framer_wins_little_more_than_half_the_scenes(players):
    job = Job(backroom.load("miles", players, preset="revised"), ["heuristic"], seed=0)
    pasts = [trace_game(job, it, detailed=False, has_events=False).last.past for it in range(200)]
    won = [scene.winner == scene.framer for past in pasts for scene in past]
    assert 0.47 < sum(won) / len(won) < 0.62, "The aim is from 50%, and these games give ±3."
