"""What a smuggler may do while it touches an enemy."""

import pytest

from backroom.games.smugglers.geometry.sizes import MEDIUM
from tests.games.smugglers.scripted import BANK, BASES, acting

either_enemy = pytest.mark.parametrize("enemy", ["B1", "W1"])


def engaged(enemy="B1", at=(18, 5), **more):
    """By the water, and within a throw of the Coracle."""
    return acting(at, {enemy: (at[0] + BASES, at[1])}, **more)


@either_enemy
@pytest.mark.parametrize("way", ["cautious", "hide", "walk"])
def test_c7_s10_it_may_leave_in_the_cautious_ways_or_take_them_standing_still(enemy, way):
    assert engaged(enemy).do(way, [[15, 5]]).model("A1")["engaged_with"] == []
    assert engaged(enemy).do(way, []).model("A1")["engaged_with"] == [enemy]


@either_enemy
def test_c7_s16_it_may_neither_move_normally_nor_haul(enemy):
    table = engaged(enemy, (18, BANK), board={"coracles": [[[18.0, 3 - MEDIUM], False]]})
    assert table.inputs() == ["cautious", "hide", "walk", "stash", "noise", "diversion"]
    for action, value in (("move", []), ("haul", -1)):
        assert "To leave, an engaged model must Move Cautiously" in table.refusal(action, value)


@either_enemy
@pytest.mark.parametrize("way", ["stash", "noise"])
@pytest.mark.parametrize("path", [[[17, 5]], [[17, 5], [18, 5]], [[18, 5], [17.9991, 5]]])
def test_s10_the_other_special_actions_do_not_move_it_at_all(enemy, way, path):
    assert "A1 is engaged, and must stand still to" in engaged(enemy).refusal(way, path)


@either_enemy
def test_s10_it_may_stash_the_goods_on_the_spot(enemy):
    table = engaged(enemy).do("stash", [[18, 5]]).do("throw:coracle:1")
    assert (table.view()["delivered"], table.model("A1")["engaged_with"]) == ([1, 0], [enemy])


@either_enemy
def test_s10_it_may_make_some_noise_on_the_spot(enemy):
    assert engaged(enemy).do("noise", []).model("A1")["markers"] == ["spotted"]


@either_enemy
def test_s10_it_may_whistle_unless_it_is_spotted(enemy):
    table = engaged(enemy, coracle_wariness=0).do("whistle:1")
    assert table.view()["coracles"][0]["at"] == pytest.approx([18, 3 - MEDIUM])
    spotted = acting({"at": (18, 5), "spotted": True}, {enemy: (18 + BASES, 5)})
    assert "A Spotted smuggler cannot Whistle" in spotted.refusal("whistle:1")


@either_enemy
def test_s10_it_may_make_a_diversion(enemy):
    table = engaged(enemy).do("diversion", {"marker": 2, "to": [10, 10]})
    assert table.view()["markers"][1] == [10, 10]


@either_enemy
@pytest.mark.parametrize("rules", [{"engaged_actions": "cautious_only"}, {"version": 1}], ids=str)
def test_s10_by_its_switch_and_in_version_1_it_has_only_the_cautious_ways(enemy, rules):
    table = engaged(enemy, **rules)
    assert table.inputs() == ["cautious", "hide", "walk"]
    for action in ("move", "noise", "stash", "diversion", "whistle:1"):
        assert "An engaged model may only Move Cautiously" in table.refusal(action)
    assert table.do("walk", []).model("A1")["engaged_with"] == [enemy]
