"""At every step of 20.6 Miles, on every screen, the scene and the controls are all in view."""

import pytest
from playwright.sync_api import expect

from backroom.core.state import bare_position
from tests.browser.test_accessibility import AXE, FINDINGS
from tests.support.browser import open_as
from tests.support.layout import SCREENS, TELEVISION, device, keep_screenshot, out_of_view, resize
from tests.support.miles_stories import crowded_positions, first_position, table_at
from tests.support.server import stored_table

STRIP = (
    ".strip :is(.headline, .cast li, .standings, .pile, .total, .supporter, .bid-card, .footing)"
)
ANSWERS = "#controls button"
PARTS = (STRIP, ANSWERS, ".story", ".asides")
SHORTEN_STORY = """() => document.querySelectorAll(".story > :nth-last-child(n + 15)")
  .forEach((paragraph) => paragraph.remove())"""
"""axe is slow over a long story, and the paragraphs are all of a few kinds."""
SMALLEST_TARGET_PX = 40
BESIDE_A_GUIDE = (360, 496)
"""What is left of a small phone in a guided game."""
STILL = {"reduced_motion": "reduce", "bypass_csp": True}
"""axe itself sets inline styles, which the pages' policy forbids."""


@pytest.fixture(scope="module")
def positions():
    """By name: a game, a state, and the seat that is asked."""
    found = {}
    for players, steps in ((5, None), (2, ("play_scene", "bid"))):
        game, crowded = crowded_positions(players, range(4))
        found |= {f"{step} for {players}": (game, *crowded[step]) for step in steps or crowded}
    return found


def open_position(page, server, position):
    game, state, seat = position
    table = stored_table(server, game, state, ["human"] * game.players)
    open_as(page, table, seat)
    expect(page.locator("#prompt-panel.your-move")).to_be_visible()
    return table


def serious_findings(page):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    return page.evaluate(FINDINGS)


def test_every_step_fits_every_screen(new_page, server, positions):
    _, state, _ = positions["bid for 2"]
    assert {name.split()[0] for name in positions} == set(bare_position(state).steps())
    page, faults = new_page(STILL), {}
    for number, (name, position) in enumerate(positions.items()):
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        open_position(page, server, position)
        for screen, size in SCREENS.items():
            resize(page, size)
            found = out_of_view(page, ", ".join(["#prompt", *PARTS]))
            heights = page.locator(ANSWERS).evaluate_all("all => all.map(it => it.offsetHeight)")
            faults[name, screen] = found + ["small"] * (min(heights) < SMALLEST_TARGET_PX)
            keep_screenshot(page, f"miles-{name}")
        resize(page, BESIDE_A_GUIDE)
        faults[name, "guided"] = out_of_view(page, *PARTS)
        page.evaluate(SHORTEN_STORY)
        faults[name, "axe"] = serious_findings(page)
    assert [(where, found) for where, found in faults.items() if found] == []


def test_a_small_phone_shows_the_rivals_points_while_bidding(new_page, server):
    table = table_at(server, "bid", players=2)
    page = open_as(new_page(device(SCREENS["small phone"])), table, 1)
    points = [part["points"] for part in table.read()["view"]["scene"]["parts"]]
    expect(page.locator(".total")).to_have_text([f"{each} Scene Points" for each in points])
    assert out_of_view(page, ".total", '[data-action^="bid"]') == []


def test_a_small_phone_shows_the_call_its_stakes_and_every_tag_and_bring_in(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(device(SCREENS["small phone"])), table, 0)
    actions = table.read(0)["decision"]["actions"]
    assert {action["id"].split(":")[0] for action in actions} == {"ready", "character", "tag"}
    expect(page.locator(".headline")).to_contain_text(actions[0]["value"])
    assert out_of_view(page, ".headline", *(f'[data-action="{it["id"]}"]' for it in actions)) == []


def test_more_statuses_to_aim_at_than_fit_are_listed_in_full(new_page, server):
    position = first_position(5, lambda view, it: view["step"] == "choose_target" and len(it) > 6)
    page = new_page(device(SCREENS["small phone"]))
    table = open_position(page, server, position)
    page.get_by_role("button", name="Aim at a Status…").click()
    _, state, seat = position
    aims = [action.label for action in state.actions(seat) if action.id.startswith("aim")]
    expect(page.locator("dialog .legal .label")).to_have_text(aims)
    page.locator("dialog .legal").last.click()
    expect(page.locator(".piles")).to_be_visible()
    assert table.read()["view"]["scene"]["is_aimed"]


def test_a_bound_ally_is_told_why_and_what_a_rescue_would_bring(new_page, server):
    def may_erase_either_or_rescue(_, actions):
        note = actions[0].detail.get("note", "")
        return len(actions) == 1 and ", or erase" in note and "If they win" in note

    page = new_page(device(SCREENS["small phone"]))
    open_position(page, server, first_position(3, may_erase_either_or_rescue))
    expect(page.locator("#controls .hint")).to_contain_text("you must back the Framer")
    expect(page.locator("#controls .legal small")).to_have_text(
        "You would erase your small or big debt to them. "
        "If they win, you would also be owed a big debt by them."
    )
    assert out_of_view(page, "#controls .hint", ANSWERS) == []
    keep_screenshot(page, "miles-bound-ally")


FORMS = {
    "sheet": ("make_sheets", ["Write your own sheets…"]),
    "debts": ("owe_debts", ["Choose your own debts…"]),
    "setting": ("set_scene", ["Write your own scene…"]),
    "contest": ("play_scene", ["Own stakes…"]),
    "status": ("give_status", ["Write your own…"]),
    "narrate": ("introduce", ["Narrate…"]),
    "reword": ("introduce", ["Out of turn…", "Change the words on your sheets"]),
    "object": (None, ["Out of turn…", "Object"]),
}
KEYBOARDS = {"small phone": 270, "phone": 380, "phone on its side": 160}
"""The height that each leaves."""
FIELD = "dialog :is(input, textarea):focus"
SET_VISIBLE_HEIGHT = "px => document.documentElement.style.setProperty('--visible-height', px)"


@pytest.mark.parametrize("name", FORMS)
def test_a_form_takes_a_phones_screen_and_survives_its_keyboard(new_page, server, positions, name):
    """Android's browsers may shrink the page for the keyboard. Safari only covers it."""
    step, buttons = FORMS[name]
    page = new_page(device(SCREENS["phone"]) | STILL)
    position = positions.get(f"{step} for 5")
    open_position(page, server, position or first_position(5, lambda it, _: len(it["claims"]) > 2))
    for button in buttons:
        page.get_by_role("button", name=button, exact=True).click()
    dialog = page.locator("dialog.writing")
    assert serious_findings(page) == []
    for screen, left in KEYBOARDS.items():
        width, height = SCREENS[screen]
        resize(page, (width, height))
        expect(dialog).to_have_css("height", f"{height}px")
        assert dialog.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
        keep_screenshot(page, f"miles-form-{name}")
        dialog.locator("input:visible, textarea:visible").last.focus()
        resize(page, (width, left))
        expect(dialog).to_have_css("height", f"{left}px")
        keep_screenshot(page, f"miles-form-{name}")
        assert out_of_view(page, FIELD, "dialog .primary") == [], screen
        resize(page, (width, height))
        expect(dialog).to_have_css("height", f"{height}px")
        page.evaluate(SET_VISIBLE_HEIGHT, f"{left}px")
        button = dialog.locator(".primary").bounding_box()
        assert button["y"] + button["height"] <= left, screen
    resize(page, SCREENS["laptop"])
    assert out_of_view(page, "dialog .primary") == []


def test_a_television_and_a_replay_show_the_scene_and_its_secrets_only_after_the_game(
    new_page, server, positions
):
    game, state, _ = positions["reveal_side for 5"]
    table = stored_table(server, game, state, ["human"] * 5)
    page = new_page(device(TELEVISION))
    page.goto(f"{server.url}/tables/{table.id}")
    expect(page.locator(".between .supporter")).not_to_have_count(0)
    assert out_of_view(page, STRIP, ".story", ".sheet summary", ".debt-web") == []
    expect(page.locator(".leaning, .asides, .passage button")).to_have_count(0)
    keep_screenshot(page, "miles-television")

    replay = f"{server.url}/replays/{table.id}#move={table.read()['moves']}"
    page.goto(replay)
    expect(page.locator(".between .supporter")).not_to_have_count(0)
    expect(page.locator(".leaning")).to_have_count(0)
    for seat in range(4):
        table.post("/resign", seat)
    page.reload()
    expect(page.locator(".leaning")).not_to_have_count(0)
    for size in SCREENS.values():
        resize(page, size)
        assert out_of_view(page, STRIP, ".story") == []
        keep_screenshot(page, "miles-replay")
