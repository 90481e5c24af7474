"""At every kind of decision in The Auxiliary Units, what matters is in view on every screen."""

import random

import pytest
from playwright.sync_api import expect

from backroom.core.state import bare_position
from tests.browser.test_accessibility import AXE, FINDINGS
from tests.support.auxiliary import PLAYERS, crowded_positions, nearly_over
from tests.support.browser import OPEN_ANSWER, open_answers, open_as
from tests.support.layout import (
    SCREENS,
    TELEVISION,
    device,
    keep_screenshot,
    open_panel,
    out_of_view,
    resize,
)
from tests.support.server import Table, stored_table

SMALL_PHONE = SCREENS["small phone"]
OTHER_SCREENS = {
    "default": [(360, 496), (640, 360), (667, 340), (1024, 700)],
    "revised": [(360, 690), (375, 553), (768, 950), (1366, 670)],
}
"""By preset. The first leaves the board what a guided game does; the rest are near a breakpoint."""
STANDINGS = (".faction .score", ".track")
CITY = (".area", "#controls > *")
OFFERS = (".offer .card-button",)
MISSION = (".encounter > *",)
SUBJECTS = {
    "place_cell": CITY,
    "operate": (".area.acting",),
    "spread_propaganda": (".area.propaganda",),
    "keep_card": (*OFFERS, ".hand-summary"),
    "reveal_item": MISSION + OFFERS,
    "approach": MISSION + OFFERS,
    "avoid_enemies": MISSION + OFFERS,
    "modify_roll": MISSION + OFFERS,
    "assign_hit": MISSION,
    "press_on": MISSION,
    ("act_at_location", "plain"): (".area.acting",),
    "act_at_location": OFFERS,
    ("comply", "sleep"): CITY,
    "comply": (*OFFERS, ".condition"),
}
SMALLEST_TARGET = 39.5
TOO_SMALL = """(all, least) => all.filter((each) => {
  const { width, height } = each.getBoundingClientRect();
  return Math.min(width, height) < least;
}).map((each) => `too small: ${each.dataset.action}`)"""
SPILLING = """(parts, frame) => parts.filter((part) => {
  const [inner, outer] = [part, part.closest(frame)].map((each) => each.getBoundingClientRect());
  const isTooWide = !part.matches(".spot") && part.scrollWidth > part.clientWidth + 1;
  return inner.width > 0 && (isTooWide || inner.top < outer.top - 1
    || inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1);
}).map((part) => `spills out of ${frame}: ${part.textContent}`)"""


@pytest.fixture(autouse=True)
def long_names(monkeypatch):
    sit = Table.sit
    monkeypatch.setattr(
        Table, "sit", lambda it, seat, name: sit(it, seat, f"{name} of Walthamstow")
    )


def spilling(page, parts, frame):
    return page.locator(parts).evaluate_all(SPILLING, frame)


def cut_off_cards(page):
    return spilling(page, ".card .card-name, #board .card-text", ".card")


def open_decision(page, server, game, state):
    table = stored_table(server, game, state, ["human"] * PLAYERS)
    open_as(page, table, state.to_act()[0])
    page.wait_for_selector(OPEN_ANSWER)
    for dismiss in page.locator("#recap button").all():
        dismiss.click()
    return table


def layout_faults(page, subjects):
    return [
        *out_of_view(page, "#prompt", ".legal", *STANDINGS, *subjects),
        *page.locator(".legal").evaluate_all(TOO_SMALL, SMALLEST_TARGET),
        *spilling(page, ".spot", ".area"),
        *spilling(page, ".choice > :is(.label, .note)", ".choice"),
        *cut_off_cards(page),
    ]


def test_every_kind_of_decision_is_in_view_with_all_its_answers(new_page, server):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    page = new_page(device(SMALL_PHONE) | {"reduced_motion": "reduce", "bypass_csp": True})
    positions, faults = crowded_positions(), {}
    for number, ((step, form), (game, state)) in enumerate(positions.items()):
        open_decision(page, server, game, state)
        assert set(open_answers(page)) == {it.id for it in state.actions(state.to_act()[0])}
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        for size in reversed(SCREENS.values()):
            resize(page, size)
            faults[step, form, size] = layout_faults(
                page, SUBJECTS.get((step, form), SUBJECTS[step])
            )
            keep_screenshot(page, f"auxiliary-{step}-{form}")
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
        faults[step, form, "axe"] = page.evaluate(FINDINGS)
    found = [f"{where}: {fault}" for where, listed in faults.items() for fault in listed]
    assert not found, "\n".join(found)
    assert {step for step, _ in positions} == set(bare_position(state).steps())


def test_the_city_fits_the_screens_between_and_fills_a_television(new_page, server):
    page = new_page(device(SMALL_PHONE) | {"reduced_motion": "reduce"})
    for preset, sizes in OTHER_SCREENS.items():
        table = open_decision(page, server, *crowded_positions()["place_cell", preset])
        for size in sizes:
            resize(page, size)
            keep_screenshot(page, "auxiliary-between")
            assert layout_faults(page, CITY) == [], size

    television = new_page(device(TELEVISION))
    television.goto(f"{server.url}/tables/{table.id}")
    television.wait_for_selector(".city")
    assert out_of_view(television, ".area", *STANDINGS) == []
    keep_screenshot(television, "auxiliary-spectator")
    city = television.locator(".city").bounding_box()
    assert min(city["width"] / TELEVISION[0], city["height"] / TELEVISION[1]) > 2 / 3
    assert television.locator(".hand").count() == 0


def test_a_replay_that_shows_everything_names_each_hand_and_each_card(new_page, server):
    game, state = nearly_over()
    table = stored_table(server, game, state, ["human"] * PLAYERS)
    table.play_on(random.Random(0))
    move = state.moves_made * 2 // 3
    views = table.request("GET", f"/replay/{move}?eyes=all").json()["views"]
    assert min(len(view["hand"]) for view in views) > 2
    page = new_page()
    resize(page, SCREENS["laptop"])
    page.goto(f"{server.url}/replays/{table.id}#move={move}&eyes=all")
    hands = page.locator(".hand")
    expect(hands.locator("h2")).to_have_text([seat["name"] for seat in table.read()["seats"]])
    for hand, view in zip(hands.all(), views, strict=True):
        expect(hand.locator(".card-name")).to_have_text(view["hand"])
    assert out_of_view(page, ".hand h2", ".hand .card-chip", ".auxiliary") == []
    keep_screenshot(page, "auxiliary-replay")

    resize(page, SMALL_PHONE)
    assert out_of_view(page, ".auxiliary", "text=Play on from here") == []
    keep_screenshot(page, "auxiliary-replay")
    open_panel(page, "Hands")
    keep_screenshot(page, "auxiliary-replay-hands")
    assert spilling(page, ".hand .card-name", ".card-chip") == []
    assert spilling(page, ".hand .card-chip", ".hand") == []
