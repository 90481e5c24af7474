"""The set-up form's menus of presets, and the options under them, do not undo each other."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import overflows_sideways
from tests.support.layout import SCREENS, device, keep_screenshot

LARGER_FORCES = ("Forces", "Larger forces")
WIDE_TABLE = ("Table width", "Wide table")
REVISED = ("Edition", "Revised")


@pytest.fixture
def form(server, new_page):
    page = new_page(device(SCREENS["small phone"]))
    page.goto(server.url)
    smugglers = page.get_by_role("article", name="Smugglers")
    smugglers.get_by_role("button", name="Set up a game").click()
    return page


def choose(page, *choices):
    for menu, choice in choices:
        if menu == "Edition":
            page.get_by_role("radio", name=choice).check()
        else:
            page.get_by_label(menu, exact=True).select_option(label=choice)


def open_table(page, server):
    """The new table's options, number of profiles and map."""
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/tables/*")
    table = server.http.get(f"/api/tables/{page.url.rsplit('/', 1)[1]}/reference").json()
    return table["options"], len(table["content"]["profiles"]), table["content"]["docks"]


@pytest.mark.parametrize(
    "choices",
    [(LARGER_FORCES, WIDE_TABLE, REVISED), (REVISED, WIDE_TABLE, LARGER_FORCES)],
    ids=["forces first", "width first"],
)
def test_rules_forces_and_width_are_chosen_separately(form, server, choices):
    choose(form, *choices)
    assert not overflows_sideways(form)
    keep_screenshot(form, "smugglers-presets")
    options, profiles, docks = open_table(form, server)
    assert (options["points"], options["spotted_move"], options["coracles"]) == (60, 3, 2)
    assert (profiles, docks["width"]) == (4, 60)
    form.get_by_role("button", name="Rules", exact=True).click()
    bargehand = form.get_by_role("row", name="Bargehand Movement 5, Attack 4")
    bargehand.scroll_into_view_if_needed()
    expect(bargehand).to_be_in_viewport(ratio=0.99)
    keep_screenshot(form, "smugglers-profiles")


def test_a_menu_undoes_only_its_own_choice(form, server):
    form.get_by_text("Options", exact=True).click()
    choose(form, ("Map", "Customs yard"), WIDE_TABLE, REVISED, LARGER_FORCES)
    form.get_by_role("button", name="Open the table").click()
    expect(form.get_by_role("alert").filter(has_text="is 3 feet wide")).to_be_visible()
    expect(form.get_by_label("Map", exact=True)).to_have_attribute("aria-invalid", "true")

    choose(form, ("Table width", "Standard"), ("Edition", "As written"))
    options, profiles, docks = open_table(form, server)
    assert (options["points"], options["spotted_move"], options["coracles"]) == (60, "no_limit", 1)
    assert (profiles, docks["name"]) == (4, "Customs Yard")


def test_the_editions_stand_side_by_side_and_a_variant_is_of_the_rules_as_written(server, new_page):
    page = new_page(device(SCREENS["small phone"]))
    page.goto(server.url)
    page.get_by_role("article", name="Auxiliary").get_by_role("button", name="Set up").click()
    cards = page.get_by_role("radiogroup", name="Edition").locator("label")
    expect(cards).to_contain_text(["The rulebook's own rules", "Factions have powers"])
    assert cards.first.bounding_box()["y"] == cards.last.bounding_box()["y"]
    choose(page, REVISED, ("Preset", "Short game"))
    expect(page.get_by_role("radio", name="As written")).to_be_checked()
    choose(page, REVISED)
    expect(page.get_by_label("Preset", exact=True)).to_have_value("")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/tables/*")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Revised. Our own edition.")
