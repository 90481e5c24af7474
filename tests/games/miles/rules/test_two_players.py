"""The two-player game. North has 4 Scene Points, and East, the Target, has 5."""

import pytest

from tests.games.miles.scripted import EAST, NORTH, TAILS, story


def duel(**options):
    return story(2, **options).frame()


def fight(table, caller, north, east, **results):
    table.do(caller, "contest", value="").do(1 - caller, "pass")
    return table.do(EAST, f"bid:{east}").do(NORTH, f"bid:{north}", **results)


def test_m18_the_framer_calls_the_first_contest_if_the_target_does_not():
    table = duel()
    assert table.asked == [EAST]
    assert "pass" not in table.do(EAST, "pass").choices(NORTH)


def test_m18_only_the_caller_must_spend_a_point_and_bids_are_secret():
    one, other = (duel().do(EAST, "contest", value="").do(NORTH, "pass") for _ in range(2))
    assert one.choices(NORTH) == [f"bid:{points}" for points in range(5)]
    assert one.choices(EAST) == [f"bid:{points}" for points in range(1, 6)]
    assert one.do(EAST, "bid:1").view(NORTH) == other.do(EAST, "bid:5").view(NORTH)


def test_m18_both_bids_are_spent_the_call_alternates_and_two_passes_end_the_scene():
    table = fight(duel(), EAST, 2, 1)
    assert (table.points(), table.asked) == ([2, 4], [NORTH])
    assert table.do(NORTH, "pass").asked == [EAST]
    assert fight(table, EAST, 0, 1).do(NORTH, "pass").do(EAST, "pass").step == "give_status"


def test_m18_a_player_without_points_passes():
    table = duel().do(EAST, "tag:0").do(EAST, "contest", value="").do(NORTH, "tag:0", "pass")
    table.do(EAST, "pass")
    assert table.do(NORTH, "bid:5").do(EAST, "bid:1").asked == [EAST]


@pytest.mark.parametrize(
    ("bids", "winner"), [([(2, 1), (1, 0), (0, 1)], NORTH), ([(2, 1), (1, 2)], EAST)]
)
def test_m17_the_scene_goes_to_whoever_won_more_contests_or_else_the_last(bids, winner):
    table = duel()
    for number, (north, east) in enumerate(bids):
        fight(table, [EAST, NORTH][number % 2], north, east)
    assert table.victories() == [0, 0]
    assert table.everyone("pass").victories() == [winner == NORTH, winner == EAST]


def test_m17_with_rewards_for_each_contest():
    table = fight(duel(duel_rewards="per_contest"), EAST, 2, 1).finish("wanted")
    assert (table.victories(), table.points()) == ([1, 0], [2, 4])
    table = fight(table, NORTH, 1, 1, coin=[TAILS]).finish().everyone("pass").go_on()
    assert (table.victories(), table.asked, table.character(EAST)["statuses"]) == (
        [1, 1],
        [EAST],
        [],
    )
