"""Smugglers, played through its pages."""

import math
import time

import pytest
from playwright.sync_api import expect

from tests.games.smugglers.scripted import BASES, Table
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
from tests.support.server import stored_table

ENDING = "dialog.ending"


def drag(page, piece, to):
    box = page.locator(f'[data-piece="{piece}"] :is(.base, path)').first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(*pixel_of(page, to), steps=4)
    page.mouse.up()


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
    position = Table(models).activate("A1")
    state = position.game.new(seed=1)
    saved = position.state.save() | {"moves_made": 0}
    return stored_table(server, position.game, state, pace=pace, saved=saved)


def place_of(table, name):
    return next(it["at"] for it in table.read()["view"]["smugglers"] if it["name"] == name)


def test_a_move_by_touch_on_a_phone_with_a_waypoint_and_a_second_thought(new_page, server):
    table = acting_at(server, {"A1": (14, 23), "W1": (24, 16)})
    page = open_as(new_page(PHONE), table, 0)
    expect(page.locator(".reach polygon").first).to_be_attached()
    page.touchscreen.tap(*pixel_of(page, [12, 23]))
    page.get_by_role("button", name="Waypoint").tap()
    page.touchscreen.tap(*pixel_of(page, [12, 26]))
    expect(page.locator(".summary")).to_contain_text("5.0 in")
    page.get_by_role("button", name="Take back").tap()
    expect(page.locator(".summary")).to_contain_text("2.0 in")
    page.touchscreen.tap(*pixel_of(page, [12, 14]))
    expect(page.locator(".summary")).to_contain_text("6.0 in")
    expect(page.locator(".summary")).to_contain_text("to be spotted")
    assert (table.read()["moves"], overflows_sideways(page)) == (0, False)
    answer(page, "confirm").tap()
    table.wait_until(lambda table: table["moves"] == 1)
    assert math.dist(place_of(table, "A1"), (12, 19)) < 0.15


def test_a_move_by_keyboard(new_page, server):
    table = acting_at(server, {"A1": (18, 15), "W1": (18, 24)})
    page = open_as(new_page(), table, 0)
    focused = page.locator(":focus")
    expect(focused).to_have_text("Move towards the Coracle: 6.0 in, out of sight, 0% to be spotted")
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
    page = open_as(new_page(), acting_at(server, {"A1": (10, 24), "W1": (10, 24 - 3 * BASES)}), 0)
    expect(page.locator(".sight").first).to_be_attached()

    def frame():
        return [float(it) for it in page.locator(".map").get_attribute("viewBox").split()]

    whole = frame()
    page.mouse.move(*pixel_of(page, [28, 10]))
    page.mouse.wheel(0, -600)
    expect(page.locator(".map")).not_to_have_attribute("viewBox", "0 0 36 38.6")
    zoomed = frame()
    page.mouse.down()
    page.mouse.move(*pixel_of(page, [31, 10]), steps=3)
    page.mouse.up()
    assert zoomed[2] < whole[2] / 2
    assert frame()[0] == pytest.approx(zoomed[0] - 3, abs=0.2)
    page.get_by_label("Watch range").uncheck()
    expect(page.locator(".lanterns")).to_be_hidden()


def test_two_fingers_zoom(new_page, server):
    page = open_as(new_page(PHONE), acting_at(server, {"A1": (10, 24)}), 1)
    expect(page.locator(".map")).to_have_attribute("viewBox", "0 0 36 38.6")
    screen = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": 195 + side * spread, "y": 280} for side in (-1, 1) if spread]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert float(page.locator(".map").get_attribute("viewBox").split()[2]) == pytest.approx(
        18, abs=1
    )
