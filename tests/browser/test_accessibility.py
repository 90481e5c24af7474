"""axe-core on every screen, in light mode on a desktop and in dark mode on a phone."""

import os
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, answer, open_as, overflows_sideways, set_up_table
from tests.support.games import GAMES
from tests.support.layout import open_panel

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DEVICES = {"light": DESKTOP | {"color_scheme": "light"}, "dark": PHONE | {"color_scheme": "dark"}}
FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""
HAS_CAUGHT_UP = "moves => Number(document.querySelector('#play')?.dataset.moves) >= moves"
"""The page may be further on, because bots narrate while a person is being asked."""


@pytest.fixture(params=DEVICES)
def page(request, new_page):
    """axe itself sets inline styles, which the pages' policy forbids."""
    return new_page(DEVICES[request.param] | {"reduced_motion": "reduce", "bypass_csp": True})


@pytest.fixture
def audit(page, request):
    """Set SCREENSHOTS to a folder to keep a picture of each screen."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    found = {}

    def audit_screen(name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
        found[name] = page.evaluate(FINDINGS) + ["overflow"] * overflows_sideways(page)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{request.node.callspec.id}-{name}.png")

    yield audit_screen
    assert {name: faults for name, faults in found.items() if faults} == {}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def audit_dialog(page, audit, *buttons):
    for name in buttons:
        press(page, name)
    expect(page.locator("dialog[open]")).to_have_count(1)
    audit(buttons[-1].split()[0].strip("…").lower())
    page.keyboard.press("Escape")


def test_the_screens_around_a_game(page, audit, server):
    table = server.open_table(["human"] * 3, absence_seconds=1, pace="instant")
    table.play(0, "place:airport")
    table.post("/chat", 2, text="Are you still there?")
    table.wait_until(lambda table: table["attendance"]["absent"])
    table.post("/seats/1/bot", 2)
    table.wait_until(lambda table: table["attendance"]["absent"] == [2])
    open_as(page, table, 0)
    expect(page.locator("#recap h2")).to_be_attached()
    page.locator(".ask-recap").dispatch_event("click")
    expect(page.locator("#recap h2")).to_be_visible()
    audit("absence")
    for buttons in (["Menu"], ["Menu", "Use my seat on another device"], ["Menu", "Resign…"]):
        audit_dialog(page, audit, *buttons)
    for title in ("Log", "Talk"):
        open_panel(page, title)
        audit(title.lower())

    page.goto(server.url)
    expect(page.locator("#my-tables li")).to_have_count(1)
    audit("home")
    press(page, "Set up a game")
    page.get_by_text("Options", exact=True).click()
    audit("setup")
    set_up_table(page, server.url, ["Person on this device", "Friend, by link"])
    expect(page.get_by_label("Table link")).to_be_visible()
    audit("lobby")
    press(page, "Share this device…")
    page.get_by_label("Their name").fill("Friend")
    audit("sharing")
    press(page, "Seat them here")
    expect(page.locator(".pass")).to_be_visible()
    audit("pass")
    page.goto(f"{server.url}/tables/0")
    expect(page.get_by_text("no such table")).to_be_visible()
    audit("missing")


@pytest.mark.parametrize("game", GAMES)
def test_each_step_of_a_game_then_its_ending_and_replay(page, audit, server, game):
    table = server.open_table(["human", "heuristic", "heuristic"], game=game, pace="instant")
    open_as(page, table, 0)
    dice, steps = random.Random(1), set()
    for _ in range(70):
        seen = table.wait_until(lambda table: table["decision"] or table["outcome"], seat=0)
        if seen["outcome"]:
            break
        if seen["view"]["step"] not in steps:
            steps.add(seen["view"]["step"])
            page.wait_for_function(HAS_CAUGHT_UP, arg=seen["moves"])
            expect(page.locator("#prompt-panel.your-move")).to_be_visible()
            audit(seen["view"]["step"])
            if len(steps) == 2 and len(seen["decision"]["actions"]) > 1:
                press(page, "Hint")
                expect(page.get_by_role("button", name="Play it")).to_be_visible()
                audit("hint")
        actions = seen["decision"]["actions"]
        table.send(
            0,
            seen["decision"]["id"],
            dice.choice([it for it in actions if it["id"] != "decline"] or actions)["id"],
        )
    assert len(steps) > 1
    table.post("/resign", 0)
    expect(page.locator("dialog.ending")).to_be_visible(timeout=60_000)
    audit("ending")
    page.keyboard.press("Escape")
    audit_dialog(page, audit, "Rules")
    page.goto(f"{server.url}/replays/{table.id}#move=40")
    expect(page.locator("#play")).to_have_attribute("data-moves", "40")
    audit("replay")
    press(page, "Play on from here")
    expect(page.locator("dialog[open]")).to_have_count(1)
    audit("fork")


def test_moves_are_announced_and_the_systems_settings_are_respected(new_page, server):
    backgrounds, animations = set(), []
    for scheme, motion in (("light", "no-preference"), ("dark", "reduce")):
        table = server.open_table()
        page = open_as(
            new_page(DESKTOP | {"color_scheme": scheme, "reduced_motion": motion}), table, 0
        )
        answer(page, "place:airport").click()
        expect(page.get_by_role("log")).to_contain_text("Player 1 sends a cell to the Airport.")
        expect(
            page.get_by_role("status").filter(has_text="Player 2 must place a cell.")
        ).to_be_visible()
        style = "(node, name) => getComputedStyle(node)[name]"
        backgrounds.add(page.locator("#prompt-panel").evaluate(style, "backgroundColor"))
        animations.append(page.locator(".track-marker").evaluate(style, "transitionProperty"))
    assert (len(backgrounds), animations) == (2, ["left", "none"])
