"""Our geometry against shapely's, and the ways in which others' has failed."""

import itertools
import math
import random

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import backroom
from backroom.games.smugglers.geometry.docks import read_docks
from backroom.games.smugglers.geometry.ground import Ground
from backroom.games.smugglers.geometry.paths import length_of
from backroom.games.smugglers.geometry.reach import reach
from backroom.games.smugglers.geometry.routes import shortest_path
from backroom.games.smugglers.geometry.shapes import TOLERANCE, Disc, Point, Polygon
from backroom.games.smugglers.geometry.sizes import SMALL
from backroom.games.smugglers.geometry.visibility_graph import VisibilityGraph
from tests.games.smugglers.oracle import shortest_way, standing_room
from tests.games.smugglers.scripted import acting
from tests.support.largest import largest_map_game

DOCKS = read_docks(backroom.load("smugglers", map="the_ropewalk").content["docks"])
GROUND, NETWORK = DOCKS.ground, DOCKS.graph(SMALL)
WALLS = shapely.union_all(
    [shapely.Polygon([(it.x, it.y) for it in each.corners]) for each in GROUND.buildings]
)

anywhere = st.builds(Point, st.floats(0.6, 35.4), st.floats(3.6, 35.4))
standing = anywhere.map(NETWORK.nearest_standing)


def line(*points):
    pairs = [(point.x, point.y) for point in points]
    return shapely.LineString(pairs) if len(set(pairs)) > 1 else shapely.Point(pairs[0])


@settings(max_examples=400)
@given(anywhere)
def test_a_base_stands_wherever_it_is_clear_of_buildings(point):
    assert GROUND.can_stand(point, SMALL) == (WALLS.distance(line(point)) >= SMALL - TOLERANCE)


@settings(max_examples=400)
@given(standing, standing)
def test_passing_and_sight_agree_with_shapely_and_sight_is_mutual(one, other):
    clearance = WALLS.distance(line(one, other))
    assert GROUND.can_pass(one, other, SMALL) == (clearance >= SMALL - TOLERANCE)
    assert (
        GROUND.is_in_sight(one, other) == GROUND.is_in_sight(other, one) == (clearance >= TOLERANCE)
    )


def oracle_length(start, goal, discs):
    blocked = [WALLS.buffer(SMALL, quad_segs=3)]
    blocked += [line(it.centre).buffer(it.radius, quad_segs=4) for it in discs]
    way = shortest_way(standing_room(36, SMALL, blocked), (start.x, start.y), (goal.x, goal.y))
    return way and sum(itertools.starmap(math.dist, itertools.pairwise(way)))


@settings(max_examples=30)
@given(standing, standing, st.lists(st.floats(0.2, 0.8), max_size=3))
def test_a_path_is_clear_and_as_short_as_shapelys(start, goal, shares):
    discs = [
        Disc(start.towards(goal, start.distance_to(goal) * share), 2 * SMALL) for share in shares
    ]
    assume(all(it.centre.distance_to(end) > it.radius for it in discs for end in (start, goal)))
    path = shortest_path(NETWORK, start, Disc(goal, 0.0), discs)
    expected = oracle_length(start, goal, discs)
    assert (path is None) == (expected is None)
    if path:
        assert WALLS.distance(line(*path)) >= SMALL - TOLERANCE
        assert all(line(*path).distance(line(it.centre)) >= it.radius - TOLERANCE for it in discs)
        assert length_of(path) == pytest.approx(expected, rel=0.01, abs=0.1)
    if not discs:
        assert NETWORK.distance(start, goal) == pytest.approx(length_of(path))


@pytest.mark.parametrize(("more_room", "detour"), [(0.0, 4.2), (0.04, 0.0)])
def test_a_path_goes_the_long_way_round_a_gap_that_it_would_barely_clear(more_room, detour):
    """A known flaw. Stored games hold such paths, so only a new rules version may mend it."""
    start, goal = Point(21.4534, 9.2307), Point(30.0, 10.875)
    discs = [Disc(Point(27.4627, 10.3869), 2 * SMALL - more_room)]
    path = shortest_path(NETWORK, start, Disc(goal, 0.0), discs)
    assert length_of(path) - oracle_length(start, goal, discs) == pytest.approx(detour, abs=0.1)


@given(standing, standing)
def test_the_region_shown_is_the_region_that_can_be_reached(start, goal):
    goal = NETWORK.nearest_standing(start.towards(goal, min(6.0, start.distance_to(goal))))
    fans = [
        shapely.Polygon([(it.x, it.y) for it in fan]).buffer(0)
        for fan in reach(NETWORK, start, 6.0, [])
    ]
    away = shapely.union_all(fans).distance(line(goal))
    length = NETWORK.distance(start, goal)
    assert away < 0.2 if length < 5.9 else away > 0 or length < 6.1


def box(left, top, right, bottom, degrees=0):
    turn = Point(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    turned = [Point(x - 18.0, y - 20.0).turned(turn) for x, y in corners]
    return Polygon([Point(corner.x + 18, corner.y + 20) for corner in turned])


@pytest.mark.parametrize("degrees", [0, 17, 45, 90])
def test_touching_buildings_block_sight_at_their_seam(degrees):
    ends = box(18, 10, 19, 30, degrees).corners
    side_by_side = Ground(36.0, [box(14, 18, 18, 22, degrees), box(18, 18, 22, 22, degrees)])
    corner_to_corner = Ground(36.0, [box(14, 16, 18, 20, degrees), box(18, 20, 22, 24, degrees)])
    for ground in (side_by_side, corner_to_corner):
        assert not ground.is_in_sight(ends[0], ends[3])


@pytest.mark.parametrize("degrees", [0, 11, 30])
@pytest.mark.parametrize(("millimetres", "passes"), [(31, True), (29, False)])
@pytest.mark.parametrize("gap_is", ["an alley", "between corners"])
def test_a_30_mm_base_passes_a_31_mm_gap_and_not_a_29_mm_one(degrees, millimetres, passes, gap_is):
    gap = millimetres / 25.4
    if gap_is == "an alley":
        walls = [box(-20, 18, 18, 22, degrees), box(18 + gap, 18, 60, 22, degrees)]
    else:
        step = gap / math.sqrt(2)
        walls = [box(-20, 18, 18, 20, degrees), box(18 + step, 20 + step, 60, 23, degrees)]
    graph = VisibilityGraph(Ground(36.0, walls), SMALL)
    path = shortest_path(graph, Point(8.0, 34.0), Disc(Point(30.0, 6.0), 0.0), [])
    assert (path is not None) == passes


def test_repeated_contact_never_tunnels():
    dice = random.Random(1)
    at = [15.0, 20.0]
    for _ in range(60):
        table = acting(at)
        nudged = [[at[0] + 0.0008, at[1]]]
        pushed = table.state.preview(0, "cautious", {"through": [[16.4, 20 + dice.uniform(-1, 1)]]})
        try:
            table.do("cautious", nudged if dice.random() < 0.8 else pushed["value"])
        except backroom.IllegalAction:
            continue
        at = table.model("A1")["at"]
        assert at[0] <= 16 - SMALL + TOLERANCE
    assert at[0] >= 16 - SMALL


@pytest.mark.statistics
def test_the_largest_map_keeps_the_distances_to_only_a_few_hundred_goals():
    graph = read_docks(largest_map_game(2).content["docks"]).graph(SMALL)
    goals = [Point(1 + number / 100, 4) for number in range(500)]
    first = graph.distances_to(goals[0])
    assert graph.distances_to(goals[0]) is first
    for goal in goals:
        graph.distances_to(goal)
    again = graph.distances_to(goals[0])
    assert again == first
    assert again is not first
