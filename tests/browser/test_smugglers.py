"""Smugglers, played through its pages."""

import math
import time

import pytest
from playwright.sync_api import expect

from tests.games.smugglers.scripted import BANK, BASES, COMBAT, Table, acting
from tests.support.browser import (
    OPEN_ANSWER,
    PHONE,
    answer,
    open_answers,
    open_as,
    overflows_sideways,
    pixel_of,
    set_up_table,
)
from tests.support.layout import SCREENS, device, keep_screenshot, out_of_view
from tests.support.smugglers import (
    camera_at_rest,
    drag,
    figure,
    finger,
    open_decision,
    resize,
    scripted_table,
    tap,
    window_on_map,
)

ENDING = "dialog.ending"
SMALL_PHONE = device(SCREENS["small phone"])
RECORD_ANIMATIONS = """window.animated = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
  animated.push(`${this.closest("[data-name]")?.dataset.name} ${this.classList[0]}`);
  return animate.apply(this, given);
};"""
HOLD_SLOW_BEATS = """window.beats = [];
const later = setTimeout;
window.setTimeout = (end, ms) => [1200, 2400].includes(ms) ? beats.push(end) : later(end, ms);"""
"""At the slow pace, each event then stays on show until the test ends it."""
RECORD_WINDOWS = """(map) => {
  window.windows = [];
  const note = () => windows.push(map.getAttribute("viewBox").split(" ").map(Number));
  new MutationObserver(note).observe(map, { attributeFilter: ["viewBox"] });
}"""


def test_a_whole_game_against_a_bot_with_pointer_drags(new_page, server):
    page = new_page()
    set_up_table(page, server.url, ["Person on this device", "Bot: heuristic"], game="Smugglers")
    address = page.url.replace("/tables/", "/api/tables/")
    drags = 0
    deadline = time.monotonic() + 500
    while not page.locator(ENDING).count():
        assert time.monotonic() < deadline
        page.wait_for_selector(f"{OPEN_ANSWER}, {ENDING}")
        table = server.http.get(address).json()
        view = table["view"]
        if table["outcome"] or page.locator("#play").get_attribute("data-moves") != str(
            table["moves"]
        ):
            continue
        if view["step"] != "act":
            answers = open_answers(page)
            choice = next(
                (id for id in answers if not id.startswith(("ready:ahead", "throw:A"))), None
            )
            if choice:
                answer(page, choice).click()
                if choice.startswith("ready"):
                    answer(page, "confirm").click()
            continue
        model = next(it for it in view["smugglers"] if it["name"] == view["activated"][0])
        if (
            model["contraband"]
            and model["at"]
            and model["at"][1] < 11
            and not model["engaged_with"]
        ):
            page.get_by_role("button", name="Stash the Goods", exact=True).click()
        drag(page, model["name"], [18, 4])
        page.wait_for_selector(f"{OPEN_ANSWER}[data-action=confirm], .summary.error")
        answer(page, "pass" if page.locator(".summary.error").count() else "confirm").click()
        drags += 1
    assert drags >= 8
    expect(page.locator(f"{ENDING} .scores")).to_contain_text("Delivered")


def acting_at(server, models, pace="instant"):
    return scripted_table(server, Table(models).activate("A1"), pace)


def place_of(table, name):
    return next(it["at"] for it in table.read()["view"]["smugglers"] if it["name"] == name)


def test_a_move_by_touch_on_a_phone_with_a_waypoint_and_a_second_thought(new_page, server):
    table = acting_at(server, {"A1": (14, 23), "W1": (24, 16)})
    page = open_decision(new_page(PHONE), table)
    page.touchscreen.tap(*pixel_of(page, [12, 23]))
    expect(page.locator(".summary")).to_contain_text("2.0 in")
    page.get_by_role("button", name="Waypoint").tap()
    page.touchscreen.tap(*pixel_of(page, [12, 26]))
    expect(page.locator(".summary")).to_contain_text("5.0 in")
    page.get_by_role("button", name="Take back").tap()
    expect(page.locator(".summary")).to_contain_text("2.0 in")
    page.touchscreen.tap(*pixel_of(page, [12, 16]))
    expect(page.locator(".summary")).to_contain_text("6.0 in")
    expect(page.locator(".summary")).to_contain_text("to be spotted")
    assert (table.read()["moves"], overflows_sideways(page)) == (0, False)
    answer(page, "confirm").tap()
    table.wait_until(lambda table: table["moves"] == 1)
    assert math.dist(place_of(table, "A1"), (12, 19)) < 0.15


@pytest.mark.parametrize("width", [360, 1020, 1366])
def test_a_move_takes_the_keyboards_focus_at_any_width(new_page, server, width):
    table = acting_at(server, {"A1": (18, 15), "W1": (18, 24)})
    page = open_as(new_page({"viewport": {"width": width, "height": 720}}), table, 0)
    focused = page.locator(":focus")
    label = "Move towards the Coracle: 6.0 in, out of sight, 0% to be spotted"
    expect(focused).to_contain_text(label)
    assert out_of_view(page, ":focus") == []
    page.keyboard.press("Enter")
    expect(focused).to_have_text("Confirm")
    page.keyboard.press("Enter")
    table.wait_until(lambda table: table["moves"] == 1)
    assert place_of(table, "A1") == pytest.approx([18, 9])


def test_the_length_that_is_shown_is_the_length_that_is_moved(new_page, server):
    table = acting_at(server, {"A1": (15, 19.5)})
    page = open_as(new_page(), table, 0)
    expect(page.locator(".reach polygon").first).to_be_attached()
    drag(page, "A1", [18, 17])
    expect(answer(page, "confirm")).to_be_visible()
    shown = page.locator(".summary").inner_text().split(",")[0]
    answer(page, "confirm").click()
    expect(page.get_by_role("log")).to_contain_text(f"A1 moves {shown}.")
    assert len(table.read(after=0)["events"][0]["data"]["path"]) > 2


def test_a_marker_is_dragged_for_a_diversion(new_page, server):
    table = acting_at(server, {"A1": (10, 24)})
    page = open_as(new_page(), table, 0)
    page.get_by_role("button", name="Diversion", exact=True).click()
    drag(page, "marker-5", [9, 30])
    answer(page, "confirm").click()
    assert math.dist(table.wait_until(lambda it: it["moves"])["view"]["markers"][5], (9, 30)) < 0.15


def test_pan_zoom_and_overlays(new_page, server):
    table = acting_at(server, {"A1": (10, 24), "W1": (10, 24 - 3 * BASES)})
    page = open_decision(new_page(), table)
    expect(page.locator(".sight").first).to_be_attached()
    whole = window_on_map(page)
    page.mouse.move(*pixel_of(page, [24, 10]))
    page.mouse.wheel(0, -600)
    expect(page.get_by_role("button", name="Follow the action")).to_be_visible()
    zoomed = window_on_map(page)
    page.mouse.down()
    page.mouse.move(*pixel_of(page, [27, 10]), steps=3)
    page.mouse.up()
    assert zoomed[2] < whole[2] / 2
    assert window_on_map(page)[0] == pytest.approx(zoomed[0] - 3, abs=0.2)
    page.get_by_role("button", name="Key to the map").click()
    page.get_by_label("Watch range").uncheck()
    expect(page.locator(".lanterns")).to_be_hidden()


def test_two_fingers_zoom(new_page, server):
    page = open_decision(new_page(PHONE), acting_at(server, {"A1": (10, 24)}))
    before, touch = window_on_map(page), finger(page)
    for kind, spread in [("Start", 30), ("Move", 45), ("Move", 60)]:
        touch(kind, (195 - spread, 150), (195 + spread, 150))
    touch("End")
    assert window_on_map(page)[2] == pytest.approx(before[2] / 2, abs=0.5)


def test_a_drag_of_four_inches_plans_four_whatever_happens_meanwhile(new_page, server):
    position = acting((10, 26), board={"loose_contraband": [[11.5, 26.0]]})
    table = scripted_table(server, position)
    page = open_decision(new_page(SMALL_PHONE), table)
    before, box, touch = window_on_map(page), page.locator(".map").bounding_box(), finger(page)
    by_the_head = [pixel_of(page, [10.2 + inches, 24.8]) for inches in range(5)]
    touch("Start", by_the_head[0])
    touch("Move", by_the_head[2])
    expect(page.get_by_label("Pick up")).to_be_checked()
    assert (window_on_map(page), page.locator(".map").bounding_box()) == (before, box)

    table.post("/chat", 1, text="Hurry up")
    table.post("/moves", 1, action="concede", value=True)
    expect(answer(page, "play_on")).to_be_visible()
    table.play(0, "play_on")
    expect(page.locator(".summary")).to_contain_text("2.0 in")
    resize(page, (360, 520))
    touch("Move", by_the_head[3])
    touch("Move", by_the_head[4])
    expect(page.locator(".summary")).to_contain_text("4.0 in, picks up 1")
    assert window_on_map(page)[:3] == before[:3]
    touch("End")
    answer(page, "confirm").tap()
    table.wait_until(lambda it: not it["view"]["contraband"])
    assert place_of(table, "A1") == pytest.approx([14, 26], abs=0.01)


def test_the_camera_glides_after_a_rival_but_not_against_a_pan(new_page, server):
    crew = {"A1": (4, 32), "A2": (6, 32), "A3": (8, 32)}
    table = scripted_table(server, Table(crew).activate("A1", "A2", "A3"), "fast")
    page = open_as(new_page(SMALL_PHONE), table, 1)
    page.wait_for_selector(figure("A1"))
    camera_at_rest(page)
    assert out_of_view(page, figure("A1")) == []
    touch = finger(page)
    touch("Start", (300, 200))
    touch("Move", (20, 340))
    touch("End")
    panned = window_on_map(page)
    table.send(0, table.read(0)["decision"]["id"], "move", value=[[4, 26]])
    expect(page.locator("#play")).to_have_attribute("data-moves", "1")
    camera_at_rest(page)
    assert window_on_map(page) == panned
    assert out_of_view(page, figure("A1")) != []

    page.locator(".map").evaluate(RECORD_WINDOWS)
    page.get_by_role("button", name="Follow the action").tap()
    expect(page.get_by_role("button", name="Show the whole table")).to_be_visible()
    assert out_of_view(page, figure("A1"), figure("A2")) == []
    lefts = [left for left, *_ in page.evaluate("windows")]
    assert lefts == sorted(lefts, reverse=True)
    assert page.evaluate("windows.length") > 1


def test_the_camera_follows_the_watch_who_walk(new_page, server):
    corners = {"W1": (3, 7), "W2": (33, 33)}
    position = Table(corners | {"B1": (3, 33)}, board={"bag": [COMBAT] * 2})
    table = scripted_table(server, position, "slow")
    page = new_page(SMALL_PHONE)
    page.add_init_script(RECORD_ANIMATIONS + HOLD_SLOW_BEATS)
    open_as(page, table, 1).wait_for_selector(figure("W1"))
    camera_at_rest(page)
    table.play(0, "pass")
    for watch in corners:
        while not page.locator(f"{figure(watch)}.acting").count():
            page.wait_for_function("() => beats.length > 0")
            if not page.locator(f"{figure(watch)}.acting").count():
                page.evaluate("beats.shift()()")
        assert out_of_view(page, figure(watch)) == []
        keep_screenshot(page, f"smugglers-watch-{watch}")
        assert window_on_map(page)[2] < 20
    assert {"W1 figure", "W1 leg", "W2 leg", "undefined map"} <= set(page.evaluate("animated"))


def test_a_fight_is_framed_closely_with_those_in_it_marked(new_page, server):
    unchecked = {"no_trouble": True}
    models = {"A1": {"at": (10, 30), **unchecked}, "B1": (10 + BASES, 30), "B2": (10, 30 - BASES)}
    position = Table(models | {"A2": (30, 8)}).combat()
    table = scripted_table(server, position.do("attack:A1:B1"))
    for seat in (0, 1):
        page = open_decision(new_page(SMALL_PHONE), table, seat)
        for marked, names in ((".tag.in-fight", ["A1", "B1"]), (".tag.supporting", ["B2"])):
            expect(page.locator(f"{marked} .plate + text")).to_have_text(names)
        assert out_of_view(page, ".figure.in-fight", ".encounter.fight") == []
        assert window_on_map(page)[2] < 10


def test_a_player_whose_last_smuggler_falls_sees_it_fall_and_is_told(new_page, server):
    gone = {name: {"is_removed": True} for name in ("A2", "A3", "A4")}
    position = Table(
        {"A1": (10, 30), "W1": (10 + BASES, 30), "B1": (30, 8), **gone}, watch_instinct="3,0"
    )
    position.combat(spotting=[1, 1, 1]).do("pass")
    page = new_page(SMALL_PHONE)
    page.add_init_script(RECORD_ANIMATIONS)
    # The table's dice are real, and A1 falls in about two fights of three.
    for _ in range(30):
        table = scripted_table(server, position)
        open_decision(page, table)
        table.play(0, "stones:2")
        if table.read()["view"]["smugglers"][0]["removed"]:
            break
    expect(page.locator("#controls")).to_contain_text("Your last smuggler has fallen.")
    assert "A1 body" in page.evaluate("animated")
    expect(page.locator(figure("A1"))).to_have_css("opacity", "0")


def test_tapping_the_lit_coracle_throws_the_goods_aboard(new_page, server):
    table = scripted_table(server, acting((18, BANK + 1)).do("stash", []), "fast")
    page = new_page(SMALL_PHONE)
    page.add_init_script(RECORD_ANIMATIONS)
    open_decision(page, table)
    tap(page, table.read()["view"]["coracles"][0]["at"])
    expect(page.locator(".crew").first).to_contain_text("1/2")
    assert {"thrown token", "A1 arm"} <= set(page.evaluate("animated"))


def test_a_diversion_takes_a_marker_and_then_a_place(new_page, server):
    table = acting_at(server, {"A1": (6, 30)})
    page = open_decision(new_page(SMALL_PHONE), table)
    summary, confirm = page.locator(".summary"), page.get_by_role("button", name="Confirm")
    page.get_by_role("button", name="Diversion", exact=True).tap()
    expect(page.locator(".marker.choosable")).to_have_text(["1", "5", "6"])
    tap(page, [9, 25])
    expect(summary).to_contain_text("Drag a lit marker, or tap it and then a place.")
    expect(page.locator(".ghost")).to_have_count(0)
    page.get_by_role("button", name="Show the whole table").tap()
    tap(page, [22.5, 12])
    expect(summary).to_contain_text("Marker 3 is too far away: it cannot end within 12 inches")
    tap(page, [13.5, 28])
    expect(summary).to_contain_text("Tap where marker 6 should go")
    expect(confirm).to_be_disabled()
    tap(page, [13.5, 32])
    expect(summary).to_contain_text("Marker 6 moves 4.")
    confirm.tap()
    moved = table.wait_until(lambda it: it["moves"])["view"]["markers"][5]
    assert math.dist(moved, (13.5, 32)) < 0.2


def test_hide_is_planned_on_the_spot_until_a_place_is_tapped(new_page, server):
    # A2 has still to act, so no Combat Counter can follow the move.
    position = Table({"A1": (10, 26), "A2": (7, 27), "W1": (10, 16)}).activate("A1", "A2")
    table = scripted_table(server, position)
    page = open_decision(new_page(SMALL_PHONE), table)
    page.get_by_role("button", name="Hide", exact=True).tap()
    expect(page.locator(".summary")).to_contain_text("Hide on the spot: in sight")
    tap(page, [12, 26])
    expect(page.locator(".summary")).to_contain_text("2.0 in")
    tap(page, [10.3, 26.2])
    expect(page.locator(".summary")).to_contain_text("Hide on the spot")
    answer(page, "confirm").tap()
    smuggler = table.wait_until(lambda it: it["moves"])["view"]["smugglers"][0]
    assert (smuggler["at"], smuggler["markers"]) == ([10, 26], ["hidden"])


def test_the_ready_made_move_that_a_hint_suggests_is_in_view_with_its_path(new_page, server):
    page = open_decision(new_page(SMALL_PHONE), acting_at(server, {"A1": (18, 11), "W1": (6, 12)}))
    page.locator(".ready-move").last.scroll_into_view_if_needed()
    page.get_by_role("button", name="Hint", exact=True).tap()
    expect(page.locator("[data-hinted]")).to_contain_text("Stash the Goods")
    assert out_of_view(page, "[data-hinted]") == []
    assert page.locator(".suggested").get_attribute("points").startswith("18,11 ")


def test_the_most_direct_and_the_safest_ready_made_moves_are_both_in_view(new_page, server):
    position = acting((10, 26), {"W1": (4, 14)})
    chances = [it.detail.get("chance_spotted", 1) for it in position.state.actions(0)]
    assert min(chances) < min(chances[:2])
    page = open_decision(new_page(SMALL_PHONE), scripted_table(server, position))
    keep_screenshot(page, "smugglers-ready")
    assert out_of_view(page, ".ready-move:first-child", ".ready-move:nth-child(2) .risk") == []
    expect(page.locator(".ready-move").first).to_contain_text("Move towards the Coracle")
    expect(page.locator(".risk").nth(1)).to_have_text(f"{min(chances):.0%}")


def test_a_chance_of_five_in_eight_reads_the_same_on_a_move_and_in_its_summary(new_page, server):
    page = open_decision(new_page(SMALL_PHONE), acting_at(server, {"A1": (18, 14), "W1": (7.3, 8)}))
    page.locator(".ready-move").first.tap()
    expect(page.locator(".risk").first).to_have_text("63%")
    expect(page.locator(".summary")).to_contain_text("63% to be spotted")
