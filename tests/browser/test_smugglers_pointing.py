"""Pointing at a piece in Smugglers does the obvious thing, with a mouse or a finger."""

import pytest
from playwright.sync_api import expect

from tests.games.smugglers.scripted import BANK, BASES, Table, acting
from tests.support.browser import DESKTOP, answer, pixel_of
from tests.support.layout import SCREENS, device, keep_screenshot, open_panel, out_of_view
from tests.support.smugglers import (
    camera_at_rest,
    drag,
    figure,
    finger,
    open_decision,
    pixel_of_piece,
    scripted_table,
    tap,
)

SMALL_PHONE = device(SCREENS["small phone"])
CORACLE = [18, 0.8]
CHEST = 0.9
"""How far above its base a figure is usually touched, in inches."""


def click(page, place):
    page.mouse.click(*pixel_of(page, place))


def drag_by_mouse(page, place):
    drag(page, "A1", place)


def drag_by_finger(page, place):
    touch, start, end = finger(page), pixel_of_piece(page, "A1"), pixel_of(page, place)
    touch("Start", start)
    touch("Move", [(one + other) / 2 for one, other in zip(start, end, strict=True)])
    touch("Move", end)
    touch("End")


def carried(table):
    return [it["contraband"] for it in table.read()["view"]["smugglers"][:2]]


def confirm(page, table, moves=1):
    answer(page, "confirm").click()
    return table.wait_until(lambda it: it["moves"] == moves)["view"]


@pytest.mark.parametrize(
    ("screen", "point_at"),
    [(DESKTOP, click), (DESKTOP, drag_by_mouse), (SMALL_PHONE, tap), (SMALL_PHONE, drag_by_finger)],
    ids=["click", "drag by mouse", "tap", "drag by finger"],
)
def test_a_carrier_hands_over_picks_up_delivers_and_throws(new_page, server, screen, point_at):
    page = new_page(screen)
    summary = page.locator(".summary")

    def begin(position):
        table = scripted_table(server, position)
        open_decision(page, table)
        return table

    position = acting((18, 9.5), {"A2": (21, 11)}, board={"loose_contraband": [[15.0, 11.0]]})
    table = begin(position)
    point_at(page, [21.2, 11 - CHEST])
    expect(summary).to_contain_text("2.2 in, hands 1 to A2")
    expect(page.get_by_label("Hand to A2")).to_be_checked()
    confirm(page, table)
    assert carried(table) == [0, 2]

    table = begin(position)
    point_at(page, [15.1, 11.1])
    expect(summary).to_contain_text("picks up 1")
    confirm(page, table)
    assert carried(table) == [2, 1]

    table = begin(position)
    assert out_of_view(page, ".hull") == []
    point_at(page, CORACLE)
    expect(summary).to_contain_text("Stash: 5.9 in, throws aboard, delivers 1")
    assert confirm(page, table, moves=2)["delivered"] == [1, 0]

    throwing = acting((18, BANK + 1), {"A2": (21, 6)}).do("stash", [])
    for place, left in (([21, 6 - CHEST], [0, 2]), (CORACLE, [0, 1])):
        table = begin(throwing)
        point_at(page, place)
        if point_at in (drag_by_mouse, drag_by_finger):
            expect(summary).to_contain_text("Throw it ")
            answer(page, "confirm").click()
        view = table.wait_until(lambda it: it["moves"])["view"]
        assert (carried(table), view["contraband"]) == (left, [])


def test_a_hand_over_can_be_declined_or_made_on_the_way(new_page, server):
    table = scripted_table(server, acting(others={"A2": (13, 30)}))
    page = open_decision(new_page(SMALL_PHONE), table)
    summary, box = page.locator(".summary"), page.get_by_label("Hand to A2")
    tap(page, [13, 30])
    expect(summary).to_contain_text("1.8 in, hands 1 to A2")
    box.tap()
    expect(summary).to_contain_text("1.8 in, out of sight")
    box.tap()
    expect(summary).to_contain_text("hands 1 to A2")
    page.get_by_role("button", name="Waypoint").tap()
    tap(page, [9, 28])
    expect(summary).to_contain_text("5.3 in, hands 1 to A2")
    confirm(page, table)
    assert carried(table) == [0, 2]


def test_a_drag_that_passes_over_the_coracle_is_still_a_move(new_page, server):
    table = scripted_table(server, acting((18, 9)))
    page = open_decision(new_page(SMALL_PHONE), table)
    touch, way = finger(page), page.locator(".ways [aria-pressed=true] .short")
    touch("Start", pixel_of_piece(page, "A1"))
    touch("Move", pixel_of(page, CORACLE))
    expect(way).to_have_text("Stash")
    touch("Move", pixel_of(page, [21, 9]))
    touch("End")
    expect(way).to_have_text("Move")
    view = confirm(page, table)
    assert (view["step"], view["delivered"]) == ("activate", [0, 0])


def test_the_throw_after_a_move_is_made_once_and_can_be_taken_back(new_page, server):
    position = Table({"A1": (18, 9), "A2": (20, 9)}).activate("A1", "A2")
    table = scripted_table(server, position, "fast")
    page = open_decision(new_page(SMALL_PHONE), table)
    tap(page, CORACLE)
    assert confirm(page, table, moves=2)["delivered"] == [1, 0]
    expect(page.locator("#prompt")).to_contain_text("Move A2")
    page.get_by_role("button", name="Undo").tap()
    answer(page, "pass").filter(has_text="Keep").tap()
    assert table.wait_until(lambda it: it["moves"] == 4)["view"]["delivered"] == [0, 0]


def test_a_throw_at_a_friend_out_of_range_is_refused_and_not_dropped_short(new_page, server):
    table = scripted_table(server, acting(others={"A2": (14.6, 30)}).do("stash", []))
    page = open_decision(new_page(SMALL_PHONE), table)
    tap(page, [14.6, 30])
    expect(page.locator(".summary")).to_have_text("A throw reaches 3 inches from the base.")
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()


def test_a_tap_on_the_lit_coracle_throws_even_where_the_thrower_stands_in_front(new_page, server):
    by_the_bank = {"coracles": [[[18.0, 2.2], False]]}
    table = scripted_table(server, acting((18, BANK + 0.1), board=by_the_bank).do("stash", []))
    tap(open_decision(new_page(SMALL_PHONE), table), [18, 2.85])
    assert table.wait_until(lambda it: it["moves"])["view"]["delivered"] == [1, 0]


def test_an_engaged_smuggler_reads_what_a_whistle_would_do_before_making_it(new_page, server):
    rivals = {"B1": (18, BANK), "B2": (18 + BASES, BANK + 2)}
    table = scripted_table(server, acting((18, BANK + 2), rivals))
    page = open_decision(new_page(SMALL_PHONE), table)
    summary = page.locator(".summary")
    page.get_by_role("button", name="Make Some Noise", exact=True).tap()
    tap(page, [15, 8])
    expect(summary).to_contain_text("Noise on the spot: stays engaged with B2, must stand still")
    page.get_by_role("button", name="Take back").tap()
    answer(page, "whistle:1").tap()
    expect(summary).to_have_text("Whistle: the Coracle moves 1.4 in, B1 delivers 1.")
    assert confirm(page, table)["delivered"] == [0, 1]


def test_no_trouble_can_be_declined_and_a_step_away_aimed_behind_the_figure(new_page, server):
    talker = {"at": (10, 30), "spotted": True, "no_trouble": True}
    position = Table({"A1": talker, "W1": (10 + BASES, 30)}).combat()
    table = scripted_table(server, position.do("talk:W1:1", stones=[2, 2, 2, 1, 1]))
    page = open_decision(new_page(SMALL_PHONE), table)
    keep_screenshot(page, "smugglers-no-trouble")
    assert out_of_view(page, ".figure.in-talk", ".legal") == []
    expect(page.locator(".choice.quiet")).to_contain_text("Stay Spotted")
    answer(page, "stay_spotted").tap()
    expect(page.locator(".ready-move").first).to_contain_text("Step away")
    tap(page, [10, 30 - CHEST])
    expect(page.locator(".summary")).to_contain_text("0.9 in, breaks away from W1")
    assert "spotted" in confirm(page, table, moves=2)["smugglers"][0]["markers"]


NUMBERS = {
    "Stevedore": "Move 5 Attack 3 Support 2 Tough 4+",
    "Bargehand": "Move 5 Attack 4 Support 1 Tough 3+",
    "City Watch": "Move d6 Attack 3 Support 1 Tough 4+",
}


def test_any_models_profile_is_one_tap_away_whatever_is_being_asked(new_page, server):
    table = server.open_table(game="smugglers", preset="larger_forces", pace="instant")
    for seat, profile in enumerate(["Stevedore", "Bargehand"]):
        table.play(seat, f"enlist:{profile}")
        table.play(seat, "pass")
    seat = table.read()["waiting_for"][0]["seat"]
    profiles = {"A1": "Stevedore", "B1": "Bargehand", "W2": "City Watch"}
    own, rival = ("A1", "B1") if seat == 0 else ("B1", "A1")
    page = open_decision(new_page(SMALL_PHONE), table, seat)
    card = page.locator(".map-card.entry")
    expect(page.locator(".smuggler-tile .profile")).to_have_text(profiles[own])

    def look_at(*names):
        page.get_by_role("button", name="Show the whole table").tap()
        for name in names:
            camera_at_rest(page)
            expect(page.locator(".tap-shield")).to_have_count(0)
            box = page.locator(figure(name)).bounding_box()
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(card).to_contain_text(f"{name}, {profiles[name]}")
            expect(card).to_contain_text(NUMBERS[profiles[name]])
            assert out_of_view(page, ".map-card.entry", figure(name)) == []
            keep_screenshot(page, "smugglers-card")
            card.tap()
            expect(card).to_have_count(0)

    look_at(rival, "W2")
    answer(page, f"activate:{own}").tap()
    page.wait_for_selector(".reach polygon", state="attached")
    look_at(own, rival)
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
    page.get_by_role("button", name="Follow the action").tap()
    look_at("W2")

    crews = open_panel(page, "Crews")
    for name, profile in profiles.items():
        expect(crews.locator(".entry", has_text=f"{name}, {profile}")).to_contain_text(
            NUMBERS[profile]
        )
    every_profile = ["Riverfolk Crew", "Wharf Runner", "Stevedore", "Bargehand", "City Watch"]
    expect(crews.get_by_role("rowheader")).to_have_text(every_profile)


def test_a_force_too_small_to_win_is_warned_and_is_not_the_gold_answer(new_page, server):
    table = server.open_table(game="smugglers", preset="larger_forces", pace="instant")
    table.play(0, "enlist:Bargehand")
    page = open_decision(new_page(SMALL_PHONE), table)
    keep_screenshot(page, "smugglers-small-force")
    expect(page.locator(".choice.quiet")).to_contain_text("you have 1, and need up to 3")
    assert out_of_view(page, ".profile-tile", ".choice.quiet") == []


def test_the_move_that_delivers_comes_first_and_the_coracles_label_can_be_tapped(new_page, server):
    table = scripted_table(server, acting((18, 9), {"W1": (6, 12)}))
    page = open_decision(new_page(SMALL_PHONE), table)
    expect(page.locator(".ready-move").first).to_contain_text("Stash the Goods to throw aboard")
    box = page.locator(".coracle .caption").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    expect(page.locator(".summary")).to_contain_text("throws aboard, delivers 1")
    keep_screenshot(page, "smugglers-coracle-label")
    assert confirm(page, table, moves=2)["delivered"] == [1, 0]


def test_moves_that_change_nothing_or_repeat_another_are_left_out(new_page, server):
    position = acting((18, BANK), {"W1": (18, 12)})
    assert any(it.detail.get("is_idle") for it in position.state.actions(0))
    page = open_decision(new_page(SMALL_PHONE), scripted_table(server, position))
    shown = page.locator(".ready-move").all_text_contents()
    assert shown
    assert [it for it in shown if "changes nothing" in it] == []

    position = acting({"at": (14, 10), "spotted": True}, {"W1": (16, 10)})
    offered = {(it.detail.get("heading"), str(it.value)) for it in position.state.actions(0)}
    assert len(offered) > len(dict(offered))
    page = open_decision(page, scripted_table(server, position))
    headings = page.locator(".ready-move b").all_text_contents()
    assert len(headings) == len(set(headings))


def test_a_card_keeps_off_the_figure_to_be_moved_and_goes_with_the_next_action(new_page, server):
    table = scripted_table(server, Table({"A1": (9, 30)}).activate("A2"))
    page = open_decision(new_page(SMALL_PHONE), table)
    keep_screenshot(page, "smugglers-entering")
    tap(page, [9, 30])
    expect(page.locator(".map-card.entry")).to_contain_text("A1")
    keep_screenshot(page, "smugglers-card-aside")
    card, mover = (page.locator(it).bounding_box() for it in (".map-card", figure("A2")))
    assert card["y"] + card["height"] < mover["y"]
    page.get_by_role("button", name="Take back").tap()
    expect(page.locator(".map-card")).to_have_count(0)


def test_a_long_summary_and_a_ranges_label_by_the_edge_are_whole(new_page, server):
    in_file = {"W1": (1, 30 - BASES), "A2": (1, 30 + BASES), "A3": (1, 30 + 2 * BASES)}
    page = open_decision(new_page(SMALL_PHONE), scripted_table(server, acting((1, 30), in_file)))
    summary, label = page.locator(".summary"), page.get_by_text("activates a friend")
    drag(page, "A1", [1, 35])
    expect(summary).to_contain_text("blocked by A2")
    keep_screenshot(page, "smugglers-blocked")
    assert summary.evaluate("(it) => it.scrollHeight - it.clientHeight") <= 1
    open_decision(page, scripted_table(server, acting((1, 33))))
    box = label.evaluate(
        "(it) => { const { x, y, height } = it.getBBox(); return [x, y + height] }"
    )
    assert box[0] >= 0
    assert box[1] <= 36
