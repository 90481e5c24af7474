"""Spotting, and the Watch's patrol, pursuit and return."""

import math
from itertools import pairwise, starmap

import pytest

from backroom.games.smugglers.geometry.sizes import SMALL, TINY
from tests.games.smugglers.scripted import BASES, COMBAT, DOWN, UP, Table

TOUCHING_MARKER = SMALL + TINY


def checked(gap, dice, *, smuggler=None, **more):
    """W1 is east of the building and A1 is west of it, out of its sight."""
    models = {"W1": (21, 20), "A1": {"at": (21 - BASES - gap, 20), **(smuggler or {})}}
    return Table(models | more).combat(spotting=dice, watch_move=[1] * (1 + len(more)))


def is_spotted(table):
    return "spotted" in table.model("A1")["markers"]


def test_a_total_that_equals_the_distance_spots_and_distances_are_not_rounded():
    assert is_spotted(checked(7, [3, 4]))
    assert not is_spotted(checked(7.01, [3, 4]))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("gap", "dice", "told"),
    [
        (6.01, [3, 3], "goes unnoticed: 6 on 2D6, needing 7 at just over 6 in, out of sight."),
        (6, [3, 3], "is Spotted: 6 on 2D6, needing 6 at 6.0 in, out of sight."),
        (6.4, [3, 3], "goes unnoticed: 6 on 2D6, needing 7 at 6.4 in, out of sight."),
        (6.98, [3, 4], "is Spotted: 7 on 2D6, needing 7 at 7.0 in, out of sight."),
    ],
)
def test_the_log_gives_the_total_that_was_needed(version, gap, dice, told):
    table = Table({"W1": (21, 20), "A1": (21 - BASES - gap, 20)}, version=version)
    table.combat(spotting=dice, watch_move=[1])
    [check] = [event for event in table.events if event.kind == "check"]
    assert check.words[-1] == f" {told}"
    assert check.data.get("needed") == (math.ceil(gap) if version == 2 else None)


def test_only_those_within_twelve_inches_are_checked():
    assert is_spotted(checked(12, [6, 6]))
    assert checked(12.01, []).happened("check") == []


def test_a_spotted_smuggler_is_checked_at_any_distance_and_a_failed_check_clears_it():
    assert is_spotted(checked(15, [5, 5, 5], smuggler={"spotted": True}))
    assert not is_spotted(checked(15, [5, 5, 4], smuggler={"spotted": True}))


def test_hidden_takes_a_die_away_and_modifiers_add_up():
    assert is_spotted(checked(6, [6], smuggler={"hidden": True}))
    assert is_spotted(checked(7, [1, 6], smuggler={"hidden": True, "spotted": True}))


def test_c12_sight_may_be_from_any_watch_but_the_distance_is_to_the_nearest():
    table = checked(7, [1, 2, 2, 2], smuggler={"spotted": True}, W2=(13, 35))
    assert (is_spotted(table), table.happened("check")[0]["distance"]) == (True, 7)


def test_c12_models_do_not_block_sight():
    table = Table({"W1": (5, 10), "B1": {"at": (5, 15), "no_trouble": True}, "A1": (5, 20)})
    assert table.combat(spotting=[1, 1, 1], watch_move=[1]).happened("check")[0]["in_sight"]


def test_no_trouble_and_s4_off_the_table_are_never_checked():
    assert checked(5, [], smuggler={"no_trouble": True}).happened("check") == []
    table = Table({"W1": (5, 34), "A1": {"spotted": True}}).combat(watch_move=[1])
    assert is_spotted(table)


def test_s19_with_no_watch_on_the_table_every_check_fails():
    assert not is_spotted(Table({"A1": {"at": (5, 30), "spotted": True}}).combat())


def length_of(path):
    return sum(starmap(math.dist, pairwise(path)))


def quarry(x, y):
    """Spotted, and sure to stay so."""
    return {"at": (x, y), "spotted": True, "no_trouble": True}


def bystander(x, y):
    return {"at": (x, y), "no_trouble": True}


def test_the_watch_patrols_towards_its_marker_in_number_order():
    table = Table({"W1": (13.5, 5), "W3": (5, 28)}).combat(watch_move=[3, 5])
    assert table.is_at("W1", 13.5, 8)
    assert table.is_at("W3", 10, 28)


@pytest.mark.parametrize(("stone", "marker"), [(UP, 3), (DOWN, 1)])
def test_s25_at_its_marker_it_casts_a_stone_and_spends_the_rest_of_its_move(stone, marker):
    table = Table({"W1": (13.5, 10 - TOUCHING_MARKER)}).combat(watch_move=[5], patrol=[stone])
    path = table.happened("watch_move")[0]["path"]
    assert table.model("W1")["heading_for"] == marker
    assert [math.dist(*path[:2]), math.dist(*path[1:])] == pytest.approx([2, 3], abs=0.01)


def test_s6_patrol_numbers_wrap_both_ways():
    models = {"W1": {"at": (8, 20), "heading_for": 0}, "W3": (13.5, 29)}
    table = Table(models).combat(watch_move=[1, 1], patrol=[DOWN, UP])
    assert [table.model(name)["heading_for"] for name in ("W1", "W3")] == [6, 1]


def test_s6_it_casts_once_for_a_marker_and_stops_on_reaching_it_again():
    markers = [[9.0, 20.0], [5.0, 10.0], [7.5, 10.0], [27.0, 20.0], [22.5, 28.0], [13.5, 28.0]]
    table = Table({"W1": (6.25, 10)}, board={"markers": markers})
    assert table.combat(watch_move=[6], patrol=[UP, DOWN]).is_at("W1", 5 + TOUCHING_MARKER, 10)


def test_it_pursues_the_nearest_spotted_smuggler_within_twelve_inches():
    models = {"W1": (5, 20), "A1": quarry(5, 30), "B1": quarry(5, 11), "A2": bystander(8, 20)}
    assert Table(models).combat(watch_move=[4]).is_at("W1", 5, 16)
    models = {"W1": (13.5, 5), "A1": quarry(25.51 + BASES, 5)}
    assert Table(models).combat(watch_move=[4]).is_at("W1", 13.5, 9)


def test_s6_a_tie_goes_to_the_lower_seat_and_then_the_lower_model():
    models = {"W1": (7, 20), "B1": quarry(7, 26), "A3": quarry(1, 20), "A2": quarry(7, 14)}
    assert Table(models).combat(watch_move=[2]).is_at("W1", 7, 18)


def test_s6_it_takes_the_shortest_way_round_a_building():
    table = Table({"W1": (15, 19), "A1": quarry(21, 19)}).combat(watch_move=[4])
    assert table.model("W1")["at"][1] == pytest.approx(18 - SMALL, abs=0.01)


def test_s6_s7_it_engages_its_quarry_and_then_stays_put():
    table = Table({"W1": (5, 20), "A1": quarry(5, 24)}).combat(watch_move=[6])
    assert (table.is_at("W1", 5, 24 - BASES), table.view()["step"]) == (True, "talk")
    assert Table({"W1": (5, 24 - BASES), "A1": quarry(5, 24)}).combat().happened("watch_move") == []


def test_s7_it_steps_round_others_or_stops_short():
    table = Table({"W1": (13.5, 4), "A1": bystander(13.5, 6)}).combat(watch_move=[5])
    assert table.model("W1")["at"][1] > 8
    ring = zip(
        ["A1", "A2", "B1", "B2"], [(13.5, 10.7), (13.5, 13.3), (12.2, 12), (14.8, 12)], strict=True
    )
    models = {"W1": (13.5, 6)} | {name: bystander(*at) for name, at in ring}
    table = Table(models).combat(watch_move=[6])
    assert table.model("W1")["engaged_with"] == []
    assert table.model("W1")["at"][1] == pytest.approx(10.7 - BASES, abs=0.1)


@pytest.mark.parametrize("aside", [0, 0.3, 0.6])
@pytest.mark.parametrize("name", ["A1", "W2"])
def test_s25_a_marker_that_a_model_stands_on_is_reached_by_coming_up_to_the_model(name, aside):
    on_marker = (13.5 + aside, 12)
    models = {"W1": (13.5, 8), name: bystander(*on_marker)}
    if name == "W2":  # engaged, so that it stays there
        models["A1"] = bystander(on_marker[0], 12 + BASES)
    table = Table(models).combat(watch_move=[5], patrol=[UP])
    path = table.happened("watch_move")[0]["path"]
    assert math.dist(path[1], on_marker) == pytest.approx(BASES, abs=0.06)
    assert length_of(path) == pytest.approx(5, abs=0.01)
    assert (table.model("W1")["heading_for"], table.model("W1")["engaged_with"]) == (3, [])


def test_s25_a_model_on_the_far_side_of_a_marker_does_not_bring_it_nearer():
    table = Table({"W1": (13.5, 7.1), "A1": bystander(13.5, 12.5)}).combat(watch_move=[4])
    assert table.model("W1")["heading_for"] == 2


def test_s25_on_the_way_to_such_a_marker_it_still_steps_round_others():
    models = {"W1": (13.5, 4), "A1": bystander(13.5, 12), "A2": bystander(13.5, 5.25)}
    assert Table(models).combat(watch_move=[5]).model("W1")["at"][1] > 8


def test_s25_in_version_1_a_smuggler_on_its_marker_stalls_the_patrol():
    table = Table({"W1": (13.5, 8), "A1": bystander(13.5, 12)}, version=1).combat(watch_move=[6])
    assert table.is_at("W1", 13.5, 12 - BASES - 0.05)
    assert table.model("W1")["heading_for"] == 2


@pytest.mark.parametrize(("version", "moved"), [(2, 5), (1, 0)])
def test_s7_it_squeezes_between_a_smuggler_and_a_wall_if_there_is_no_other_way(version, moved):
    models = {"W1": {"at": (24.544, 13.222), "heading_for": 3}}
    models |= {"A1": bystander(23.543, 12.505), "A2": bystander(24.821, 12.002)}
    docks = {"cards": None, "map": "generated", "map_seed": 21, "width_feet": 4}
    table = Table(models, version=version, **docks).combat(watch_move=[5])
    assert length_of(table.happened("watch_move")[0]["path"]) == pytest.approx(moved, abs=0.05)
    assert table.model("W1")["engaged_with"] == []


def test_s25_it_casts_no_stone_for_a_marker_that_other_watches_keep_it_from():
    models = {"W1": (13.5, 9.3), "W2": (13.5, 10.5)}
    table = Table(models).combat(watch_move=[2, 1])
    assert table.model("W1")["heading_for"] == 2
    old = Table(models, version=1).combat(watch_move=[2, 1], patrol=[UP])
    assert (old.model("W1")["heading_for"], old.is_at("W1", 13.5, 9.3)) == (3, True)


@pytest.mark.parametrize(("version", "moved"), [(2, 1), (1, 0)])
def test_s6_with_too_short_a_move_to_pass_another_watch_it_steps_round(version, moved):
    table = Table({"W1": (13.5, 5), "W3": (13.5, 5 + BASES)}, version=version)
    table.combat(watch_move=[1, 1])
    assert length_of(table.happened("watch_move")[0]["path"]) == pytest.approx(moved, abs=0.01)


HEMMED_IN = {
    "between a wall and another Watch": (
        {"map_seed": 2, "width_feet": 5},
        {"W1": (40.655, 23.167), "W2": (40.480, 21.998)},
        {"A1": quarry(40.935, 20.908), "A2": bystander(40.629, 19.767)},
    ),
    "round the block, along a wall": (
        {"map_seed": 5, "width_feet": 4},
        {"W1": (37.236, 32.861)},
        {"A1": quarry(37.7345, 34.9806), "A2": bystander(36.986, 34.067)},
    ),
}


@pytest.mark.parametrize(("version", "is_moving"), [(2, True), (1, False)])
@pytest.mark.parametrize("crowd", HEMMED_IN)
def test_s6_it_finds_the_one_open_side_of_its_quarry(crowd, version, is_moving):
    docks, watch, smugglers = HEMMED_IN[crowd]
    docks = {"cards": None, "map": "generated", "coracles": 3, **docks}
    table = Table(watch | smugglers, version=version, **docks).combat(watch_move=[6])
    assert (length_of(table.happened("watch_move")[0]["path"]) > 1) == is_moving


def test_a_second_watch_goes_round_the_first_to_reach_their_quarry():
    table = Table({"W1": (10, 30 - BASES), "W2": (10, 26), "A1": quarry(10, 30)})
    assert table.combat(watch_move=[6]).model("A1")["engaged_with"] == ["W1", "W2"]


def test_c6_a_watch_passes_another_but_does_not_end_on_it():
    models = {"W1": (13.5, 4), "W3": (13.5, 7)}
    table = Table(models).combat(watch_move=[3, 1])
    assert table.model("W1")["at"][1] == pytest.approx(7 - BASES, abs=0.06)


def test_s19_a_casualty_returns_at_the_turns_end_at_the_nearest_free_place():
    gone = {"at": None, "is_removed": True}
    table = Table({"W1": gone, "W2": gone, "A1": bystander(27, 20)}).combat()
    assert table.model("W1")["removed"]
    table.do("pass", bag=[COMBAT], redeploy=[6, 4])
    assert (table.is_at("W1", 13.5, 28), table.model("W1")["heading_for"]) == (True, 1)
    assert BASES < math.dist(table.model("W2")["at"], (27, 20)) < BASES + 0.15
    assert table.model("W2")["heading_for"] == 5
