"""Moves, special actions, Contraband and the Coracle."""

import pytest

from backroom.games.smugglers.geometry.sizes import MEDIUM, SMALL, TINY
from tests.games.smugglers.scripted import BANK, BASES, Table, acting

# Paths


@pytest.mark.parametrize(
    ("way", "inches", "markers"),
    [
        ("move", 6, []),
        ("cautious", 3, []),
        ("noise", 6, ["spotted"]),
        ("hide", 3, ["hidden"]),
        ("walk", 3, ["nonchalant"]),
        ("stash", 6, []),
    ],
)
def test_c6_c7_each_way_of_moving_has_its_allowance_and_its_marker(way, inches, markers):
    table = acting()
    assert f"the move allows {inches}." in table.refusal(way, [[11, 30], [11, 30.99 - inches]])
    assert table.do(way, [[11, 30], [11, 31 - inches]]).is_at("A1", 11, 31 - inches)
    assert table.model("A1")["markers"] == markers


@pytest.mark.parametrize(
    ("start", "path", "reason"),
    [
        ((15, 20), [[21, 20]], "cross a building"),
        ((15, 20), [[15.5, 20]], "cross a building"),
        ((15, 19), [[17, 17.2]], "cross a building"),
        ((5, 5), [[5, 3.5]], "enter the water"),
        ((2, 30), [[0.5, 30]], "table's edge"),
        ((2, 34), [[2, 37], [2, 35]], "table's edge"),
        ((5, 30), [[5, "north"]], "must be a number"),
        ((5, 30), [[5, True]], "must be a number"),
        ((5, 30), [[5, float("nan")]], "finite numbers"),
        ((5, 30), [[5, 10**400]], "far off the table"),
        ((5, 30), [[5]], "A point is"),
        ((5, 30), "left", "A path is a list"),
        ((5, 30), {"paht": []}, "Did you mean 'path'"),
        ((5, 30), [[5, 30]] * 10_000, "at most 200 points, not 10000"),
    ],
    ids=range(14),
)
def test_an_illegal_path_is_refused_with_its_reason_and_changes_nothing(start, path, reason):
    assert reason in acting(start).refusal("move", path)


def test_a_path_that_is_barely_too_long_is_not_rounded_to_the_allowance():
    refusal = acting().refusal("move", [[10, 23.997]])
    assert refusal == "The path is 6.003 inches long, and the move allows 6."


def test_c6_a_base_may_pass_a_friend_but_not_end_on_it_or_cross_an_enemy():
    table = acting(others={"A2": (10, 28), "B1": (12, 30), "W1": (8, 30)})
    assert "not end on one" in table.refusal("move", [[10, 27]])
    assert "B1 is in the way" in table.refusal("move", [[14, 30]])
    assert "W1 is in the way" in table.refusal("move", [[6, 30]])
    assert table.do("move", [[10, 26]]).is_at("A1", 10, 26)


def test_s4_entering_is_measured_from_the_edge_with_any_action_that_moves():
    table = Table().activate("A1")
    assert table.inputs() == ["move", "cautious", "stash", "hide", "walk", "noise"]
    assert "only an action that moves" in table.refusal("diversion", {})
    assert "the move allows 6." in table.refusal("move", [[7, 29.99 + SMALL]])
    assert "wholly on the table" in table.refusal("move", [[7, 35.5]])
    assert "may not cross the table's edge" in table.refusal("move", [[0, 36 + SMALL], [2, 34]])
    assert table.do("hide", [[7, 33 + SMALL]]).model("A1")["markers"] == ["hidden"]


SHORT_MOVES = [
    ("move", {"spotted_move": 1}),
    ("cautious", {"spotted_move": 1}),
    ("hide", {"hide_move": 1}),
    ("walk", {"walk_move": 0}),
    ("stash", {"stash_move": 0}),
    ("noise", {"noise_move": 1}),
]
JUST_INSIDE = 36 - SMALL


@pytest.mark.parametrize(("way", "options"), SHORT_MOVES)
def test_s28_a_move_that_is_too_short_to_enter_gets_just_inside_the_edge(way, options):
    table = Table({"A1": {"spotted": True}}, **options).activate("A1")
    assert "the move allows 1.18" in table.refusal(way, [[7, JUST_INSIDE - 0.01]])
    assert table.do(way, [[7, JUST_INSIDE]]).is_at("A1", 7, JUST_INSIDE)


def test_s28_gives_nothing_more_to_a_smuggler_on_the_table():
    table = acting({"at": (7, JUST_INSIDE), "spotted": True}, spotted_move=1)
    assert "the move allows 1." in table.refusal("move", [[7, JUST_INSIDE - 1.1]])


@pytest.mark.parametrize(("way", "options"), SHORT_MOVES)
def test_s28_in_version_1_such_a_move_cannot_enter(way, options):
    table = Table({"A1": {"spotted": True}}, version=1, **options).activate("A1")
    assert "The path is 1.18 inches long" in table.refusal(way, [[7, JUST_INSIDE]])


def test_s7_s24_a_smuggler_engages_a_watch_by_ending_in_contact():
    table = acting(others={"W1": (10, 26)})
    assert table.do("move", [[10, 26 + BASES]]).model("W1")["engaged_with"] == ["A1"]
    table = acting(others={"W1": (10 + BASES, 27)})
    assert table.do("move", [[10, 25]]).model("W1")["engaged_with"] == []


def test_s18_with_crew_fights_off_rivals_block_but_do_not_engage():
    table = acting(others={"B1": (10 + BASES, 30)}, crew_fights="off")
    assert "B1 is in the way" in table.refusal("move", [[14, 30]])
    assert table.do("pass", bag=[-1]).view()["step"] == "activate"


# Contraband


def test_s11_touching_tokens_picks_them_up_to_a_limit_of_two():
    table = acting(board={"loose_contraband": [[10 + SMALL + TINY, 28.0], [10.0, 27.0]]})
    assert table.do("move", [[10, 25]]).model("A1")["contraband"] == 2
    assert table.view()["contraband"] == [[10, 27]]


def test_s11_s27_a_token_may_be_left_lying_and_ones_own_dropped():
    table = acting(board={"loose_contraband": [[10.0, 27.0]]})
    table.do("move", {"path": [[10, 25]], "pick_up": False, "drop": 1})
    assert (table.model("A1")["contraband"], table.view()["contraband"]) == (
        0,
        [[10, 27], [10, 30]],
    )


def test_s11_contraband_is_handed_to_a_friend_with_room_on_the_way_past():
    friends = {"A2": (11, 27), "A3": {"at": (9, 27), "contraband": 2}, "A4": (14, 27), "B1": (5, 5)}
    table = acting(others=friends)
    for name, reason in [
        ("A3", "A3 can carry no more than 2."),
        ("A4", "must touch A4"),
        ("B1", "not a friend"),
    ]:
        assert reason in table.refusal("move", {"path": [[10, 25]], "give_to": [name]})
    assert "left to hand over" in table.refusal(
        "move", {"path": [[10, 25]], "give_to": ["A2"], "drop": 1}
    )
    table.do("move", {"path": [[10, 25]], "give_to": ["A2"]})
    assert [table.model(name)["contraband"] for name in ("A1", "A2")] == [0, 2]


@pytest.mark.parametrize(("version", "carried"), [(2, 2), (1, 1)])
def test_s11_handing_over_makes_room_for_a_token_that_is_still_touched(version, carried):
    lying = {"loose_contraband": [[9.5, 30.0]]}
    full = {"at": (10, 30), "contraband": 2}
    table = acting(full, {"A2": (10 + BASES, 30)}, board=lying, version=version)
    assert table.do("move", {"path": [], "give_to": ["A2"]}).model("A1")["contraband"] == carried


def test_s11_but_not_for_a_token_that_has_been_left_behind():
    lying = {"loose_contraband": [[9.5, 30.0]]}
    table = acting({"at": (10, 30), "contraband": 2}, {"A2": (11, 26)}, board=lying)
    table.do("move", {"path": [[10, 25]], "give_to": ["A2"]})
    assert (table.model("A1")["contraband"], table.view()["contraband"]) == (1, [[9.5, 30]])


def test_s11_a_token_may_be_fetched_and_brought_back_to_a_friend_who_was_touched_before():
    errand = {"path": [[10, 28], [10, 30]], "give_to": ["A2"]}
    empty, friend = {"at": (10, 30), "contraband": 0}, {"A2": (10 + BASES, 30)}
    lying = {"loose_contraband": [[10.0, 27.5]]}
    assert acting(empty, friend, board=lying).do("move", errand).model("A2")["contraband"] == 2
    old = acting(empty, friend, board=lying, version=1)
    assert "left to hand over" in old.refusal("move", errand)


def throwing(at, **more):
    return acting(at, **more).do("stash", [])


IN_RANGE = 2 * MEDIUM + 3 + SMALL


def test_s12_s13_s23_a_throw_from_the_bank_delivers_one_token():
    assert "reaches 3 inches" in throwing((18, IN_RANGE + 0.01)).refusal("throw:coracle:1")
    table = throwing({"at": (18, IN_RANGE), "contraband": 2}).do("throw:coracle:1")
    assert (table.view()["delivered"], table.model("A1")["contraband"]) == ([1, 0], 1)


def test_s12_a_throw_goes_to_open_ground_or_a_friend_with_room():
    table = throwing((15, 20), others={"A2": (15, 17), "A3": {"at": (13, 20), "contraband": 2}})
    assert "A3 can carry no more" in table.refusal("throw:A3")
    assert "must land on open ground" in table.refusal("throw", [17, 20])
    assert "must land on open ground" in table.refusal("throw", [13, 20])
    assert "through a building" in throwing((15.3, 19)).refusal("throw", [17.5, 17.4])
    assert "reaches 3 inches" in table.refusal("throw", [15, 23.01 + SMALL + TINY])
    assert "into the water" in throwing((5, 4)).refusal("throw", [5, 3])
    assert table.do("throw:A2").model("A2")["contraband"] == 2
    assert throwing((15, 20)).do("throw", [15, 23 + SMALL + TINY]).model("A1")["contraband"] == 0


def alongside(x=18.0):
    return {"coracles": [[[x, 3 - MEDIUM], False]]}


def test_s13_touching_the_coracle_delivers_and_the_winning_token_ends_the_game_at_once():
    table = acting({"at": (18, 7), "contraband": 2}, board={**alongside(), "delivered": [1, 1]})
    outcome = table.do("move", [[18, BANK]]).state.outcome()
    assert (outcome.winners, outcome.scores) == ([0], [2, 1])
    assert (table.model("A1")["contraband"], table.state.to_act()) == (1, [])


def test_s13_a_token_that_is_picked_up_is_delivered_on_touching_the_coracle_again():
    board = {**alongside(), "loose_contraband": [[19.5, 3.5]]}
    table = acting({"at": (18, 5), "contraband": 0}, board=board)
    assert table.do("move", [[18, BANK], [19, BANK], [18, BANK], [18, 5]]).view()["delivered"] == [
        1,
        0,
    ]


def test_s23_a_beached_coracle_takes_nothing_until_it_is_whistled_for():
    table = throwing((18, 5), coracle_start="beached")
    assert "A beached Coracle takes nothing" in table.refusal("throw:coracle:1")
    table = acting((18, 5), coracle_start="beached").do("whistle:1")
    assert table.view()["coracles"] == [{"at": [18, pytest.approx(3 - MEDIUM)], "beached": False}]


# Diversion, Whistle, hauling and Hook


def test_s14_a_diversion_moves_a_marker_six_inches_to_reachable_ground_within_twelve():
    table = acting((12, 24))
    assert "up to 6 inches" in table.refusal("diversion", {"marker": 1, "to": [9, 26.01]})
    assert "within 12 inches" in table.refusal("diversion", {"marker": 4, "to": [26, 20]})
    assert "No Watch could walk" in table.refusal("diversion", {"marker": 2, "to": [16, 17.45]})
    assert "from 1 to 6, not 7." in table.refusal("diversion", {"marker": 7, "to": [9, 26]})
    assert table.do("diversion", {"marker": 4, "to": [21, 20]}).view()["markers"][3] == [21, 20]


def test_whistling_needs_an_unspotted_smuggler_within_three_inches_of_the_water():
    assert "whistle:1" in acting((5, BANK + 3)).choices()
    assert "within 3 inches of the water" in acting((5, BANK + 3.01)).refusal("whistle:1")
    spotted = acting({"at": (5, 5), "spotted": True})
    assert "A Spotted smuggler cannot Whistle" in spotted.refusal("whistle:1")


def coracle_x(table):
    return table.view()["coracles"][0]["at"][0]


def test_s15_the_coracle_comes_three_inches_and_stays_in_the_river():
    table = acting((5, 6), board=alongside()).do("whistle:1")
    assert table.view()["coracles"][0]["at"] == pytest.approx([15, 3 - MEDIUM])


def test_s15_the_coracle_stops_nine_inches_from_a_watch_and_if_nearer_only_moves_away():
    table = acting((5, 6), {"W1": (6, BANK)}, board=alongside()).do("whistle:1")
    clearance = ((coracle_x(table) - 6) ** 2 + (SMALL + MEDIUM) ** 2) ** 0.5 - SMALL - MEDIUM
    assert clearance == pytest.approx(9)
    near = {"W1": (14, 8)}
    assert coracle_x(acting((5, 6), near, board=alongside()).do("whistle:1")) == 18
    assert coracle_x(acting((30, 6), near, board=alongside()).do("whistle:1")) == 21


def test_s13_a_coracle_that_is_whistled_into_contact_takes_the_goods():
    assert acting((18, BANK)).do("whistle:1").view()["delivered"] == [1, 0]


HAULER = {"at": (18, BANK), "contraband": 0}


def test_s16_one_smuggler_hauls_the_coracle_three_inches():
    assert "must be touching it" in acting((18, 5), board=alongside()).refusal("haul", 1)
    table = acting(HAULER, {"A2": (18, BANK + BASES)}, board=alongside())
    assert "hauled 3 inches" in table.refusal("haul", 3.1)
    assert (coracle_x(table.do("haul", -3)), table.is_at("A1", 15, BANK)) == (15, True)


def test_s16_with_a_touching_friend_on_the_same_counter_it_is_six():
    table = Table({"A1": HAULER, "A2": (18, BANK + BASES)}, board=alongside()).activate("A1", "A2")
    assert coracle_x(table.do("haul", 6)) == 24
    assert (table.is_at("A2", 24, BANK + BASES), table.asked) == (True, 1)


@pytest.mark.parametrize("inches", [1, 12])
@pytest.mark.parametrize(
    ("option", "crew"), [("haul_alone", ["A1"]), ("haul_together", ["A1", "A2"])]
)
def test_the_options_set_how_far_the_coracle_is_hauled(option, crew, inches):
    models = {"A1": HAULER, "A2": (18, BANK + BASES)}
    table = Table(models, board=alongside(), **{option: inches}).activate(*crew)
    assert f"hauled {inches} inch" in table.refusal("haul", inches + 0.1)
    assert coracle_x(table.do("haul", inches)) == 18 + inches


@pytest.mark.parametrize(("spotted", "inches"), [("A1", 2), ("A2", 3)])
def test_s16_from_version_2_a_spotted_hauler_is_slowed_as_on_any_move(spotted, inches):
    models = {"A1": HAULER, "A2": {"at": (18, BANK + BASES)}}
    models[spotted] = models[spotted] | {"spotted": True}
    table, old = (
        Table(models, board=alongside(), spotted_move=2, version=version).activate("A1", "A2")
        for version in (2, 1)
    )
    assert f"hauled {inches} inches" in table.refusal("haul", inches + 0.1)
    assert coracle_x(table.do("haul", inches)) == 18 + inches
    assert coracle_x(old.do("haul", 6)) == 24


def test_s16_the_nine_inch_limit_holds_for_hauling():
    table = acting(HAULER, {"W1": (30, BANK)}, board=alongside())
    assert "keeps 9 inches from the Watch" in table.refusal("haul", 3)


def hooking(at=(10, 30), **more):
    return acting(at, abilities="on", **more).do("move", [])


def test_s17_hook_is_off_unless_abilities_are_on_and_follows_only_a_normal_move():
    others = {"B1": (12 + BASES, 30)}
    assert acting(others=others).do("move", []).asked == 1
    assert acting(others=others, abilities="on").do("cautious", []).asked == 1
    assert hooking(others={"B1": (12.01 + BASES, 30)}).asked == 1


def test_s17_hook_pulls_a_model_a_token_or_the_coracle_into_contact():
    assert hooking(others={"B1": (12 + BASES, 30)}).do("hook:B1").is_at("B1", 10 + BASES, 30)
    table = hooking(board={"loose_contraband": [[10.0, 28.0]]}).do("hook:contraband:1")
    assert (table.model("A1")["contraband"], table.view()["contraband"]) == (2, [])
    assert hooking((18, BANK)).do("hook:coracle:1").view()["delivered"] == [1, 0]


# Previews


def test_a_preview_bends_round_corners_stops_at_the_limit_and_is_accepted_as_it_stands():
    table = acting((15, 21), {"W1": (25, 10)})
    answer = table.state.preview(0, "move", {"through": [[25, 19.5]]})
    assert len(answer["path"]) > 2
    assert answer["length"] == pytest.approx(6)
    table.do("move", answer["value"])
    assert table.model("A1")["at"] == answer["path"][-1]
    assert table.model("A1")["chance_spotted"] == answer["chance_spotted"]


def test_a_preview_goes_through_waypoints_and_into_contact_with_an_enemy_pointed_at():
    table = acting(others={"B1": (12, 27)})
    answer = table.state.preview(0, "move", {"through": [[12, 30], [12, 27.1]]})
    assert answer["path"] == [[10, 30], [12, 30], [12, pytest.approx(27 + BASES)]]
    assert "engages B1" in answer["summary"]


def test_an_enemy_at_the_entry_edge_is_met_from_the_side():
    table = Table({"B1": (10, 35.4)}).activate("A1")
    answer = table.state.preview(0, "move", {"through": [[10, 35.4]]})
    assert answer["length"] < 2.5
    assert table.do("move", answer["value"]).model("A1")["engaged_with"] == ["B1"]


def test_ready_made_moves_are_named_by_purpose_with_their_risk():
    labels = [action.label for action in acting((18, 15), {"W1": (18, 24)}).state.actions(0)]
    assert "Move towards the Coracle: 6.0 in, out of sight, 0% to be spotted" in labels
    assert len(labels) < 16
