"""Framing, the Contest, its aftermath, and the endings."""

import pytest

from tests.games.miles.scripted import EAST, HEADS, NORTH, SOUTH, TAILS, WEST, story

WEAK = [4, 1, 1, 3, 2, 1]


def worked_case(**options):
    table = story(
        debts=[(SOUTH, NORTH, "big"), (SOUTH, EAST, "small"), (WEST, NORTH, "big")],
        leaders={EAST: WEAK, SOUTH: [4, 2, 1, 3, 1, 1]},
        statuses={(EAST, 0): ["wanted"]},
        **options,
    )
    table.frame(calls=["2:big"]).do(NORTH, "tag:0").do(EAST, "tag:0")
    table.do(WEST, "step_in", value="character:1")
    assert table.points() == [5, 4, 3, 1]
    table.contest({SOUTH: "target", WEST: "framer"})
    assert table.view()["scene"]["contests"] == [[6, 7, EAST]]
    return table


def test_the_worked_case():
    table = worked_case().do(EAST, "status", value="captive")
    assert table.choices(EAST) == ["raise:stealth", "raise:network"]
    table.do(EAST, "raise:network").do(SOUTH, "erase:small").go_on()
    assert table.victories() == [0, 1, 0, 0]
    assert (table.character(EAST)["statuses"], table.character(EAST)["attributes"][2]) == ([], 2)
    assert table.character(NORTH)["statuses"] == ["captive"]
    assert (table.tagged(EAST), table.tagged(NORTH)) == ([False, False], [True, False])
    assert table.debts() == [(SOUTH, NORTH, "big"), (WEST, NORTH, "big")]
    assert (table.step, table.asked) == ("choose_target", [EAST])


STANDING = [(SOUTH, NORTH, "big"), (SOUTH, EAST, "small"), (WEST, NORTH, "big")]
RESCUE, HELP = (EAST, SOUTH, "big"), (EAST, SOUTH, "small")


def test_m12_m13_the_worked_case_had_south_chosen_to_accrue():
    assert worked_case().finish().do(SOUTH, "accrue").debts() == [RESCUE, HELP, *STANDING]


def test_m12_a_double_agent_who_always_accrues_is_not_asked():
    assert worked_case(double_agent="always_accrues").finish().debts() == [RESCUE, HELP, *STANDING]


def test_m13_the_rescue_debt_may_replace_the_rest():
    table = worked_case(rescue_debt="replaces").finish().do(SOUTH, "accrue")
    assert table.debts() == [RESCUE, *STANDING]


@pytest.mark.parametrize(
    ("ruling", "left"), [("adds", []), ("replaces", [(SOUTH, NORTH, "small")])]
)
def test_m13_rescuing_the_framer(ruling, left):
    table = story(
        debts=[(SOUTH, NORTH, "small")], statuses={(NORTH, 0): ["ill"]}, rescue_debt=ruling
    )
    assert table.frame().contest({SOUTH: "framer"}).finish().debts() == [
        (NORTH, SOUTH, "big"),
        *left,
    ]


TO_FRAMER, TO_TARGET = (SOUTH, NORTH, "small"), (SOUTH, EAST, "small")
FROM_FRAMER = (NORTH, SOUTH, "big")


def loyal_double_agent(statuses=("ill",), **options):
    table = story(3, debts=[TO_FRAMER, TO_TARGET], statuses={(NORTH, 0): [*statuses]}, **options)
    return table.frame(calls=["2:small"]).contest({SOUTH: "framer"}).reward()


@pytest.mark.parametrize("ruling", ["adds", "replaces"])
@pytest.mark.parametrize(
    ("choice", "debts"),
    [("erase:small", [TO_TARGET]), ("accrue", [FROM_FRAMER, TO_FRAMER, TO_TARGET])],
)
def test_m12_a_double_agent_who_rescues_the_framer_repays_or_is_owed(ruling, choice, debts):
    table = loyal_double_agent(rescue_debt=ruling)
    assert [action.label for action in table.state.actions(SOUTH)] == [
        "Erase your small debt to Organization 0",
        "Be owed a big debt by Organization 0",
    ]
    assert table.do(SOUTH, choice).debts() == debts


def test_m12_one_who_always_accrues_is_owed_for_rescuing_the_framer():
    table = loyal_double_agent(double_agent="always_accrues")
    assert table.debts() == [FROM_FRAMER, TO_FRAMER, TO_TARGET]


def test_m12_a_loyal_double_agent_just_repays_if_it_is_no_rescue_or_under_version_1():
    assert loyal_double_agent(statuses=()).debts() == [TO_TARGET]
    assert loyal_double_agent(rules_version=1).debts() == [TO_TARGET]


def test_m13_there_is_no_big_debt_for_backing_a_loser_or_a_supporting_character():
    lost = story(statuses={(EAST, 0): ["ill"]}, leaders={EAST: WEAK, SOUTH: WEAK})
    assert lost.frame().contest({SOUTH: "target", WEST: "framer"}).finish().debts() == [HELP]
    helper = story(statuses={(EAST, 1): ["ill"]}).frame("aim:1:1")
    assert helper.contest({SOUTH: "target"}).finish().debts() == [HELP]


def test_m3_the_two_attributes_differ():
    table = story().do(NORTH, "target:1", "character:0", "ready:0").do(EAST, "character:0")
    assert len(table.choices(NORTH)) == 15
    assert "two different Attributes" in table.refusal(NORTH, "attributes:stealth+stealth")


@pytest.mark.parametrize(("limit", "second"), [(1, False), (2, True)])
def test_m4_assets_in_one_scene(limit, second):
    table = story(assets_per_scene=limit).frame().do(NORTH, "tag:0")
    assert (table.points()[NORTH], "tag:1" in table.choices(NORTH)) == (5, second)


def test_an_asset_stays_tagged_until_its_owner_has_been_a_target():
    table = story().frame().do(NORTH, "tag:0").contest(coin=[HEADS]).finish().frame("target:0")
    assert "tag:0" not in table.choices(NORTH)
    assert table.contest(caller=EAST).finish().tagged(NORTH) == [False, False]


def test_m5_the_targets_own_debt_cannot_be_called_in():
    table = story(debts=[(EAST, NORTH, "big"), (SOUTH, NORTH, "small")])
    assert table.do(NORTH, "target:1", "character:0", "ready:0").choices(NORTH) == [
        "call:2:small",
        "pass",
    ]


def test_a_big_debt_brings_the_leader_and_for_a_small_one_the_debtor_chooses():
    table = story(debts=[(SOUTH, NORTH, "big"), (WEST, NORTH, "small")])
    table.frame(calls=["2:big", "3:small"], sent={SOUTH: 1, WEST: 2})
    assert [part["present"] for part in table.view()["scene"]["parts"]] == [[0], [0], [0], [2]]


def test_the_framer_may_aim_only_at_a_character_with_a_status():
    table = story(statuses={(EAST, 2): ["captive"]})
    assert table.choices(NORTH) == ["target:1", "aim:1:2", "target:2", "target:3"]
    assert table.frame("aim:1:2").view()["scene"]["parts"][EAST]["present"] == [2]
    assert "character:0" not in table.choices(EAST)


def test_m8_points_follow_the_active_character_and_a_leader_who_steps_in_is_active():
    table = story().frame(own=1)
    assert [table.points()[NORTH], table.do(NORTH, "character:2").points()[NORTH]] == [1, 1]
    assert table.do(NORTH, "active:2").view()["scene"]["parts"][NORTH]["present"] == [2, 1]
    assert table.do(NORTH, "character:0").points()[NORTH] == 4


def test_m9_either_principal_calls_the_contest_and_the_others_get_a_last_chance():
    table = story().frame()
    assert table.asked == [NORTH, EAST]
    table.do(EAST, "contest", value="the letter")
    assert (table.asked, table.view()["scene"]["stakes"]) == ([NORTH, SOUTH, WEST], "the letter")
    assert table.do(WEST, "character:0", "tag:1", "pass").points()[WEST] == 5
    assert "step_in" not in table.everyone("pass").asides(WEST)


def choosing_sides():
    table = story(debts=[(SOUTH, NORTH, "big")]).frame(calls=["2:big"])
    return table.do(NORTH, "contest", value="").do(WEST, "character:0").everyone("pass")


def test_m10_nobody_is_neutral_and_a_bound_ally_is_asked_too():
    table = choosing_sides()
    assert [table.choices(SOUTH), table.choices(WEST)] == [
        ["side:framer"],
        ["side:framer", "side:target"],
    ]
    assert "must back the Framer" in table.refusal(SOUTH, "side:target")
    assert "be owed a small debt by Organization 1" in table.state.actions(WEST)[1].detail["note"]


def test_m10_sides_are_secret_and_locked_and_revealed_from_the_framers_left():
    one, other = (
        choosing_sides().do(WEST, f"side:{side}").do(SOUTH, "side:framer")
        for side in ("framer", "target")
    )
    assert one.asked == [SOUTH]
    for table in (one, other):
        table.do(SOUTH, "reveal")
    assert all(one.view(seat) == other.view(seat) for seat in (NORTH, EAST, SOUTH, None))
    assert one.view()["scene"]["piles"] == [8, 5]
    assert [table.do(WEST, "reveal").asked for table in (one, other)] == [[NORTH], [EAST]]


@pytest.mark.parametrize(("coin", "winner"), [(HEADS, NORTH), (TAILS, EAST)])
def test_a_tie_goes_to_the_coin(coin, winner):
    assert story().frame().do(NORTH, "tag:0").contest(coin=[coin]).asked == [winner]


BOTH = [(SOUTH, NORTH, "big"), (SOUTH, NORTH, "small")]


def test_m11_a_supporter_of_the_framer_erases_a_debt_win_or_lose_and_big_only_with_the_leader():
    table = story(debts=BOTH).frame().contest({SOUTH: "framer", WEST: "target"}).finish()
    assert table.do(SOUTH, "erase:big").debts() == [(EAST, WEST, "small"), (SOUTH, NORTH, "small")]
    table = story(debts=BOTH).frame().do(SOUTH, "step_in", value="character:1")
    assert table.contest({SOUTH: "framer"}, coin=[HEADS]).finish().debts() == [
        (SOUTH, NORTH, "big")
    ]


def test_statuses_add_up_and_nobody_is_killed():
    table = story(statuses={(NORTH, 0): ["wanted"]}).frame().contest()
    assert "cannot be killed" in table.refusal(EAST, "status", "Killed")
    assert table.finish("injured").character(NORTH)["statuses"] == ["wanted", "injured"]


def test_m19_only_characters_present_on_the_winning_side_lose_their_statuses():
    marked = {(seat, index): ["ill"] for seat in range(4) for index in (0, 1)}
    table = story(statuses=marked).frame().contest({SOUTH: "target", WEST: "framer"})
    assert [bool(table.character(*who)["statuses"]) for who in marked] == [1, 1, 0, 1, 0, 1, 1, 1]


def test_m14_the_winner_must_raise_an_attribute_that_is_below_four():
    table = story(leaders={EAST: [1, 4, 3, 1, 1, 2]}).frame().contest().do(EAST, "pass")
    assert table.choices(EAST) == ["raise:network"]
    table = story(leaders={EAST: [1, 4, 4, 1, 1, 2]}).frame().contest().do(EAST, "pass")
    assert table.step == "between_scenes"


def test_no_ending_applies_until_everyone_has_framed():
    table = story(victories={EAST: 9}, played=2).frame().contest().finish()
    assert (table.step, "propose_ending" in table.asides(NORTH)) == ("choose_target", False)


@pytest.mark.parametrize("minutes", [2, 10])
def test_an_epilogue_advises_as_many_minutes_as_the_option_says(minutes):
    table = story(victories={EAST: 3, WEST: 4}, played=3, epilogue_minutes=minutes)
    [done] = table.frame().contest().finish().state.actions(NORTH)
    assert done.detail["note"] == f"Take about {minutes} minutes."


def test_m2_m16_victories_end_the_story_and_the_epilogues_go_in_turn():
    table = story(victories={EAST: 3, WEST: 4}, played=3).frame().contest().finish()
    assert (table.step, table.asked) == ("epilogue", [NORTH])
    outcome = table.everyone("done").state.outcome()
    assert (outcome.winners, outcome.scores) == ([EAST, WEST], [0, 4, 0, 4])


@pytest.mark.parametrize(
    ("ruling", "played", "status", "step"),
    [
        ("as_written", 3, "captive", "epilogue"),
        ("as_written", 3, None, "choose_target"),
        ("after_two_rounds", 3, "captive", "choose_target"),
        ("after_two_rounds", 7, "captive", "epilogue"),
    ],
)
def test_m15_the_story_ends_when_at_most_one_leader_is_free(ruling, played, status, step):
    table = story(
        statuses={(SOUTH, 0): ["ill"], (WEST, 0): ["ill"]}, played=played, status_ending=ruling
    )
    assert table.frame().contest().finish(status).step == step


def test_the_story_ends_by_agreement_only_if_it_is_unanimous():
    table = (
        story(played=4)
        .do(SOUTH, "propose_ending", value=True)
        .do(NORTH, "agree")
        .do(WEST, "play_on")
    )
    assert (table.step, table.asked) == ("choose_target", [NORTH])
    assert table.do(WEST, "propose_ending", value=True).everyone("agree").step == "epilogue"
