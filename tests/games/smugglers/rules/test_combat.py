"""Talking, arrests and fights."""

import pytest

from tests.games.smugglers.scripted import BASES, COMBAT, DOWN, UP, Table

LEFT, RIGHT, ABOVE = (10 - BASES, 30), (10 + BASES, 30), (10, 30 - BASES)
UNCHECKED = {"no_trouble": True}


def stopped(smuggler=None, **more):
    """A1 is Spotted, and W1 has engaged it."""
    table = Table({"A1": {"at": (10, 30), **(smuggler or {})}, "W1": RIGHT}, **more)
    return table.combat(spotting=[1, 1, 1])


def talked(own, watch, **more):
    """With 1 Erac and 2 Oran, against the Watch's Erac and Oran."""
    return stopped(**more).do("talk:W1:1", stones=[*own, *watch])


def test_s9_talking_is_optional_and_the_smuggler_picks_the_mix():
    assert stopped().choices() == [*(f"talk:W1:{erac}" for erac in range(4)), "pass"]
    assert stopped().do("pass").view()["step"] == "choose_stones"


def test_nonchalant_walk_adds_a_stone():
    assert "talk:W1:4" in stopped({"nonchalant": True}).choices()


def test_a_blow_from_the_watch_holds_the_smuggler_and_does_no_harm():
    table = talked([UP, DOWN, DOWN], [UP, DOWN])
    assert (table.view()["step"], table.model("A1")["markers"]) == ("choose_stones", ["spotted"])


def test_a_plain_release_keeps_spotted_and_allows_one_inch_out_of_contact():
    table = talked([UP, UP, DOWN], [UP, UP])
    assert "the move allows 1." in table.refusal("step_away", [[8.9, 30]])
    assert "clear of every Watch" in table.refusal("step_away", [])
    table.do("step_away", [[9, 30]])
    assert (table.model("A1")["markers"], table.happened("arrest")) == (["spotted"], [])


def charmed(**more):
    return talked([UP, DOWN, DOWN], [DOWN, DOWN], **more)


@pytest.mark.parametrize(
    ("answer", "marker"), [("no_trouble", "no_trouble"), ("stay_spotted", "spotted")]
)
def test_s9_one_who_lands_a_blow_unhit_may_swap_spotted_for_no_trouble_and_is_let_go(
    answer, marker
):
    table = charmed()
    assert table.choices() == ["no_trouble", "stay_spotted"]
    assert "takes No Trouble or stays Spotted" in table.refusal("step_away", [[9, 30]])
    table.do(answer).do("step_away", [[9, 30]])
    assert (table.model("A1")["markers"], table.happened("arrest")) == ([marker], [])


def test_s9_one_who_has_no_spotted_marker_to_keep_is_not_asked():
    table = Table({"A1": {"at": (10, 30), **UNCHECKED}, "W1": RIGHT}).combat()
    table.do("talk:W1:1", stones=[UP, DOWN, DOWN, DOWN, DOWN])
    assert (table.view()["step"], table.model("A1")["markers"]) == ("step_away", ["no_trouble"])


def test_s9_in_version_1_no_trouble_cannot_be_declined():
    table = charmed(version=1)
    assert (table.view()["step"], table.model("A1")["markers"]) == ("step_away", ["no_trouble"])


def test_s9_only_a_smuggler_with_no_contraband_recasts_once_and_only_its_own_stones():
    table = talked([DOWN] * 3, [UP, DOWN], smuggler={"contraband": 0})
    assert table.view()["talk"]["casts"] == [[1, 2, 0, 0], [1, 1, 1, 0]]
    table.do("recast", stones=[UP, UP, DOWN]).do("no_trouble")
    assert (table.view()["step"], table.model("A1")["markers"]) == ("step_away", ["no_trouble"])
    kept = talked([DOWN] * 3, [UP, DOWN], smuggler={"contraband": 0}).do("keep")
    assert kept.view()["step"] == "choose_stones"


def test_s9_with_no_step_that_clears_every_watch_it_stays_engaged():
    corner = (BASES / 2, 36 - BASES / 2)
    models = {"A1": {"at": corner, **UNCHECKED}, "W1": (corner[0] + BASES, corner[1])}
    table = Table({**models, "W2": (corner[0], corner[1] - BASES)}).combat()
    assert table.do("talk:W2:0", stones=[UP] * 5).choices() == ["pass"]
    assert table.do("pass").happened("arrest") == [{"model": "W1"}]


def test_s5_players_alternate_from_the_last_counter_and_all_talk_comes_before_arrests():
    places = {"A1": (5, 10), "A2": (5, 14), "B1": (5, 18), "B2": (5, 22)}
    models = {name: {"at": at, **UNCHECKED} for name, at in places.items()}
    models["A2"]["at"], models["B2"]["at"] = (5 + 2 * BASES, 10), (5 + 2 * BASES, 18)
    table = Table({**models, "W1": (5 + BASES, 10), "W2": (5 + BASES, 18)}).do("pass").combat()
    talkers = [table.view()["talker"]] + [table.do("pass").view()["talker"] for _ in range(4)]
    assert talkers == ["B1", "A1", "B2", "A2", None]
    assert [side["model"] for side in table.view()["fight"]] == ["W1", "A1"]


def suspect(a1, b1, **more):
    """Whom W1 attacks, of the two that it touches. With No Trouble, neither is checked."""
    models = {"W1": (10, 30), "A1": {"at": LEFT, **a1}, "B1": {"at": RIGHT, **b1}}
    for name in ("A1", "B1"):
        models[name] |= UNCHECKED
    return Table(models, **more).combat().do("pass").do("pass").view()["fight"][1]["model"]


SPOTTED, EMPTY = {"spotted": True}, {"contraband": 0}


@pytest.mark.parametrize(
    ("a1", "b1", "arrested"),
    [
        (EMPTY, SPOTTED, "B1"),
        ({}, SPOTTED | EMPTY, "B1"),
        (SPOTTED | EMPTY, SPOTTED, "B1"),
        (EMPTY, {}, "B1"),
        (SPOTTED, SPOTTED | {"contraband": 2}, "A1"),
        (EMPTY, EMPTY, "A1"),
    ],
)
def test_s25_it_arrests_the_spotted_then_a_carrier_then_the_earlier_seat(a1, b1, arrested):
    assert suspect(a1, b1) == arrested


def test_s25_in_version_1_it_arrests_the_earlier_seat():
    assert suspect(EMPTY, SPOTTED, version=1) == "A1"


def arrest(**more):
    return stopped(**more).do("pass")


@pytest.mark.parametrize(("instinct", "erac"), [("2,1", 2), ("(1, 2)", 1), ("3,0", 3)])
def test_s8_the_watch_attacks_by_instinct(instinct, erac):
    table = arrest(watch_instinct=instinct).do("stones:1", stones=[DOWN] * 5)
    assert table.happened("fight")[0]["casts"] == [[erac, 3 - erac, 0, 0], [1, 1, 0, 0]]


def test_c9_c10_oran_cancels_erac_and_each_blow_that_is_left_needs_a_save():
    table = arrest().do("stones:0", stones=[UP, UP, DOWN, UP, DOWN], saves=[5])
    assert not table.model("A1")["removed"]
    table = arrest().do("stones:0", stones=[UP, UP, DOWN, DOWN, DOWN], saves=[6, 4])
    assert (table.model("A1")["removed"], table.view()["contraband"]) == (True, [[10, 30]])


def test_c9_blows_land_together_and_s4_killing_a_watch_marks_the_whole_crew():
    table = arrest().do("stones:2", stones=[UP, DOWN, DOWN, UP, DOWN], saves=[3, 1])
    assert [table.model(name)["removed"] for name in ("W1", "A1")] == [True, True]
    assert [table.model(name)["markers"] for name in ("A2", "B1")] == [["spotted"], []]


def test_the_watch_saves_on_four():
    table = arrest().do("stones:2", stones=[DOWN, DOWN, DOWN, UP, DOWN], saves=[4])
    assert not table.model("W1")["removed"]


def test_s20_everyone_loses_when_no_smuggler_remains():
    gone = {name + str(number): {"is_removed": True} for name in "AB" for number in range(1, 5)}
    table = Table({**gone, "A1": {"at": (10, 30), **UNCHECKED}, "W1": RIGHT}).combat().do("pass")
    outcome = table.do("stones:0", stones=[UP, DOWN, DOWN, DOWN, DOWN], saves=[1]).state.outcome()
    assert (outcome.winners, outcome.finished) == ([], True)


@pytest.mark.parametrize(("fallen", "is_last"), [(["A2", "A3", "A4"], True), (["A2", "A3"], False)])
def test_the_log_says_when_a_players_last_smuggler_falls(fallen, is_last):
    gone = {name: {"is_removed": True} for name in fallen}
    table = Table({**gone, "A1": {"at": (10, 30), **UNCHECKED}, "W1": RIGHT}).combat().do("pass")
    table.do("stones:0", stones=[UP, DOWN, DOWN, DOWN, DOWN], saves=[1])
    [save] = [event for event in table.events if event.kind == "save"]
    assert (list(save.words[-2:]) == [0, "'s last smuggler."]) == is_last


def sides(table):
    return [(side["model"], side["supporters"], side["stones"]) for side in table.view()["fight"]]


def test_c11_s8_supporters_touch_the_same_enemy_and_the_watchs_add_erac():
    models = {"A1": (10, 30), "A2": (10 + 2 * BASES, 30)}
    models = {name: {"at": at, **UNCHECKED} for name, at in models.items()}
    table = Table({**models, "W1": RIGHT, "W2": LEFT}).combat().do("pass").do("pass")
    assert sides(table) == [("W1", ["W2"], 4), ("A1", ["A2"], 3)]
    table.do("stones:0", stones=[DOWN] * 7)
    assert table.happened("fight")[0]["casts"][0][:2] == [3, 1]
    assert (len(table.happened("fight")), table.view()["step"]) == (1, "activate")


def test_c11_a_friend_who_touches_another_enemy_does_not_support():
    models = {"A1": (10, 30), "B1": RIGHT, "A2": (10 + 2 * BASES, 30), "B2": (10 + 3 * BASES, 30)}
    assert sides(Table(models).combat().do("attack:A1:B1")) == [("A1", [], 2), ("B1", [], 2)]


def test_c11_a_model_fights_once_in_a_phase_but_always_defends_itself():
    table = Table({"A1": (10, 30), "B1": RIGHT, "B2": LEFT, "A2": (10 - 2 * BASES, 30)})
    table.combat().do("attack:A1:B1").do("stones:1").do("stones:1", stones=[DOWN] * 4)
    assert table.choices() == ["attack:B2:A1", "attack:B2:A2", "pass"]
    assert sides(table.do("attack:B2:A1"))[1] == ("A1", ["A2"], 3)


def test_c8_a_side_casts_at_most_six_stones():
    models = {"A1": {"at": (10, 30), **UNCHECKED}, "W1": RIGHT, "W2": LEFT, "W3": ABOVE}
    assert sides(Table(models, watch_support=2).combat().do("pass"))[0] == ("W1", ["W2", "W3"], 6)


def duel():
    return Table({"A1": (10, 30), "B1": RIGHT}).combat().do("attack:A1:B1")


def test_c8_s18_rivals_choose_their_stones_at_once_and_in_secret():
    one, other = duel().do("stones:0", seat=1), duel().do("stones:2", seat=1)
    assert one.state.to_act() == [0]
    for seat in (0, None):
        assert one.view(seat) == other.view(seat)
    assert one.state.decision(0).to_json() == other.state.decision(0).to_json()
    assert [event.to_json() for event in one.events] == [event.to_json() for event in other.events]
    assert other.do("stones:0", stones=[DOWN, DOWN, UP, DOWN], saves=[1]).model("A1")["removed"]


def test_s26_holding_back_starts_no_fight_and_the_rival_is_asked_next():
    table = Table({"A1": (10, 30), "B1": RIGHT}).combat()
    assert [table.asked, table.do("pass").asked] == [0, 1]
    assert table.do("pass", bag=[COMBAT]).view()["step"] == "start_fight"


def test_s5_a_player_may_attack_the_watch_which_defends_by_instinct():
    models = {"A1": {"at": (10, 30), **UNCHECKED}, "W1": RIGHT}
    table = Table(models, watch_acts="once_a_turn").combat().do("attack:A1:W1")
    table.do("stones:2", stones=[UP, UP, DOWN, DOWN, UP], saves=[1])
    assert (table.model("W1")["removed"], table.model("A2")["markers"]) == (True, ["spotted"])
