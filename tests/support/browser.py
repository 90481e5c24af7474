"""Drives the pages as a person would."""

import json
import os
import shutil

DESKTOP = {"viewport": {"width": 1366, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
"""The headless shell draws the same pages, and opens one in half the time."""
OPEN_ANSWER = ".legal:not([aria-disabled=true])"


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), *PROGRAMS]
    return next(filter(None, map(shutil.which, names)), None)


def set_up_table(
    page,
    url,
    seats,
    names=(),
    preset=None,
    pace="Instant",
    game="The Auxiliary Units",
    options=None,
    waits_for_host=False,
):
    """Fill in the home page's form. `seats` are the labels of its menus.

    Unless it `waits_for_host`, a table with friends starts once they have all sat down.
    """
    page.goto(url)
    page.get_by_role("article", name=game).get_by_role("button", name="Set up a game").click()
    page.get_by_label("Players", exact=True).select_option(str(len(seats)))
    for number, seat in enumerate(seats, start=1):
        page.get_by_label(f"Seat {number}", exact=True).select_option(label=seat)
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Name for seat {number}").fill(name)
    if "Friend, by link" in seats and not waits_for_host:
        page.get_by_label("Start as soon as").check()
    if preset == "Revised":
        page.get_by_role("radio", name=preset).check()
    elif preset:
        page.get_by_label("Preset").select_option(label=preset)
    for label, value in (options or {}).items():
        page.get_by_text("Options", exact=True).click()
        page.get_by_label(label).select_option(value)
    page.get_by_label("Pace", exact=True).select_option(label=pace)
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/tables/*")


def open_answers(page):
    """The ids of the actions that are lit up."""
    return page.locator(OPEN_ANSWER).evaluate_all("all => all.map(one => one.dataset.action)")


def answer(page, action_id):
    return page.locator(f'{OPEN_ANSWER}[data-action="{action_id}"]').last


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def open_as(page, table, seat, url=None):
    """Open a table whose seat was taken over HTTP."""
    held = json.dumps([[seat, table.tokens[seat]]])
    page.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.goto(f"{url or table.server.url}/tables/{table.id}")
    return page


def tokens_held(page, table_id):
    """By seat."""
    return dict(json.loads(page.evaluate(f"localStorage.getItem('backroom.table.{table_id}')")))


def pixel_of(page, point):
    """Where a place on a map, in its own units, is on the screen."""
    script = "(map, [x, y]) => { const at = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());"
    return page.locator("svg.map").evaluate(script + " return [at.x, at.y]; }", point)


def lose_next_reply(page, pattern):
    """The next such request reaches the server, but its reply never comes back."""

    def swallow(route):
        route.fetch()
        route.abort()

    page.route(pattern, swallow, times=1)
