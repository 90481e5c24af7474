"""A designer changes the game itself from menus, and meets the changes everywhere."""

import pymupdf
import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, page, press  # noqa: F401 (fixtures)
from tests.browser.test_workshop import SLOW, open_workshop, play, save_as
from tests.support.browser import answer, open_as, overflows_sideways
from tests.support.layout import SCREENS, device, keep_screenshot, out_of_view, resize
from tests.support.server import ServerProcess, Table

POWER = "As each turn begins, gain 2 influence."
RULE = "When you reconnoitre safely here, gain 4 influence."
CARD = "Recruit for free. Each rival loses 1 influence for each active cell it has."


def cell(tab, row, column):
    return tab.get_by_label(f"Row {row}, {column}", exact=True)


def open_sheet(tab, name):
    tab.locator("#tabs").get_by_role("button", name=name).click()


def build(tab, row, *steps):
    """Adds these steps to a row, and leaves the dialog open."""
    tab.get_by_role("button", name=f"Row {row}, effects").click()
    for step in steps:
        press(tab, "Add a sentence")
        for name, value in step.items():
            field = tab.locator("fieldset").last.locator(f'[name="{name}"]')
            field.fill(str(value)) if isinstance(value, int) else field.select_option(label=value)
    return tab.get_by_role("dialog")


def has_no_faults(tab):
    expect(tab.locator("#faults")).to_have_attribute("aria-busy", "false", timeout=SLOW)
    expect(tab.locator("#faults")).to_contain_text("No faults")


def design(tab, audit):  # noqa: F811
    open_sheet(tab, "Factions")
    for row in (5, 4):
        press(tab, f"Delete row {row}")
    dialog = build(tab, 2, {"does": "gain influence", "when": "turn begins", "amount": 2})
    expect(dialog).to_contain_text(POWER, timeout=SLOW)
    audit("power")
    press(tab, "Close")

    open_sheet(tab, "Locations")
    press(tab, "Add a row")
    cell(tab, 6, "Name").fill("Tilbury Docks")
    cell(tab, 6, "Picture").select_option("docks")
    dialog = build(tab, 6, {"does": "gain influence", "when": "reconnoitred", "amount": 4})
    expect(dialog).to_contain_text(RULE, timeout=SLOW)
    press(tab, "Close")
    expect(tab.locator("#faults")).to_contain_text("No mission is for the Tilbury Docks yet.")
    open_sheet(tab, "Intelligence")
    cell(tab, 2, "Location").select_option(label="Tilbury Docks")

    open_sheet(tab, "Procurement")
    press(tab, "Add a row")
    cell(tab, 18, "Name").fill("General Strike")
    cell(tab, 18, "Copies").fill("50")
    rivals = {"does": "lose influence", "whom": "rivals", "for_each": "active cells"}
    dialog = build(tab, 18, {"does": "recruit"}, rivals)
    expect(dialog).to_contain_text(CARD, timeout=SLOW)
    audit("two-steps")
    press(tab, "Close")
    has_no_faults(tab)


def draw_the_card(tab):
    """50 of the deck's 86 cards are it, so it comes in a turn or two."""
    while True:
        places = answer(tab, "place:procurement").or_(answer(tab, "keep:General Strike"))
        open_answers = tab.locator("[data-action]:not([aria-disabled=true])")
        expect(open_answers.first).to_be_visible(timeout=SLOW)
        if answer(tab, "keep:General Strike").count():
            return tab.locator(".offer", has_text="General Strike").first
        (places if places.count() else open_answers).first.click()


def test_a_power_a_location_and_a_card_reach_table_report_and_kit(page, audit, tmp_path):  # noqa: F811
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        open_workshop(page, server, "Auxiliary")
        design(page, audit)

        press(page, "Report…")
        save_as(page, "Tilbury")
        page.get_by_label("Games").fill("40")
        press(page, "Make the report")
        with page.expect_download(timeout=SLOW) as download:
            page.get_by_role("link", name="Save it").click(timeout=SLOW)
        report = download.value.path().read_text("utf-8")
        assert "Wins of each faction" in report
        for name in ("Crown Loyalists", "Tilbury Docks, spot 1", "General Strike"):
            assert name in report

        press(page, "Print…")
        press(page, "Make the kit")
        with page.expect_download(timeout=SLOW) as download:
            page.get_by_role("link", name="Download the PDF").click(timeout=SLOW)
        pdf = pymupdf.open(download.value.path(), filetype="pdf")
        pages = [" ".join(each.get_text().split()) for each in pdf]
        assert any("Faction Crown Loyalists " + POWER in text for text in pages)
        assert any("Special operations" in text and RULE in text for text in pages)
        assert any("General Strike " + CARD in text for text in pages)

        press(page, "Play…")
        play(page)
        log = page.locator("#log")
        expect(log).to_contain_text("uses the power of the Crown Loyalists.")
        press(page, "Tilbury Docks")
        expect(page.get_by_role("dialog")).to_contain_text(RULE)
        press(page, "Close")
        audit("fifth-location")
        answer(page, "place:tilbury_docks").click()
        answer(page, "reconnoitre").click()
        expect(log).to_contain_text("reconnoitres the Tilbury Docks")
        offer = draw_the_card(page)
        expect(offer).to_contain_text(CARD)
        offer.locator("[data-action]").click()
        expect(log).to_contain_text("keeps and at once plays General Strike.")


@pytest.fixture
def phone(new_page, server):
    tab = new_page(device(SCREENS["small phone"]))
    open_workshop(tab, server, "Auxiliary")
    return tab


def test_sentences_and_missions_follow_a_new_name_and_go_with_a_deleted_row(phone):
    open_sheet(phone, "Locations")
    build(phone, 2, {"does": "harder enemies", "amount": 2})
    assert not overflows_sideways(phone)
    keep_screenshot(phone, "builder-on-a-phone")
    press(phone, "Close")
    name = cell(phone, 2, "Name")
    name.fill("")
    name.press_sequentially("Internment Camp Annexe")  # on the way, it is another's name
    has_no_faults(phone)
    expect(phone.locator(".preview")).to_contain_text(
        "Every enemy's number is 2 lower (harder) here."
    )
    open_sheet(phone, "Intelligence")
    expect(cell(phone, 2, "Location")).to_have_value("internment_camp_annexe")
    expect(cell(phone, 8, "Location")).to_have_value("internment_camp")

    press(phone, "Undo")
    expect(cell(phone, 2, "Location")).to_have_value("airport")
    open_sheet(phone, "Locations")
    press(phone, "Delete row 2")
    expect(phone.locator("#faults")).to_contain_text("There is no Airport, so these are left out")
    open_sheet(phone, "Effects")
    expect(phone.locator(".cells tbody tr")).to_have_count(0)


def test_the_menus_offer_only_what_fits_and_half_a_sentence_survives_a_reload(phone):
    open_sheet(phone, "Training")
    press(phone, "Add a row")
    phone.get_by_role("button", name="Row 12, effects").click()
    expect(phone.locator(".cells > .hint")).to_have_text("First give this row a name of its own.")
    phone.keyboard.type("Nerve")
    dialog = build(phone, 12, {"does": "lower roll", "for_each": "wounded cells"})
    assert "lower track" not in dialog.locator('[name="does"] option').all_inner_texts()
    dialog.locator('[name="does"]').select_option(label="shrug off")
    expect(dialog.locator('[name="amount"], [name="for_each"]')).to_have_count(0)
    expect(dialog).to_contain_text("Take no harm from a failed roll.", timeout=SLOW)

    dialog.locator('[name="if"]').select_option(label="sleepers")
    dialog.locator('[name="at_least"]').fill("3")
    dialog.locator('[name="below"]').fill("2")
    expect(dialog).to_contain_text("It could never apply", timeout=SLOW)
    phone.reload()
    press(phone, "Effects, row 2, below")
    expect(cell(phone, 2, "Below")).to_be_focused()


@pytest.mark.parametrize("count", [2, 3, 5, 6])
def test_any_number_of_locations_is_in_view_on_every_screen(new_page, server, count):
    names = ["Airport", "The Old Kent Road Market", "constructor", "area", "St Pancras", "Tower"]
    locations = [{"name": name, "spots": 1 + at % 4} for at, name in enumerate(names[:count])]
    version = {"name": f"{count} places", "content": {"locations": locations}}
    saved = server.http.post("/api/workshop/auxiliary/versions", json=version).json()
    route = f"/api/workshop/auxiliary/versions/{saved['id']}/tables"
    table = Table(server, server.http.post(route, json={"seats": ["human"] * 4}).json()["id"])
    table.seat_everyone(["human"] * 4)
    tab = open_as(new_page(device(SCREENS["small phone"])), table, 0)
    expect(answer(tab, "place:airport")).to_be_visible()
    for size in SCREENS.values():
        resize(tab, size)
        keep_screenshot(tab, f"{count}-locations")
        assert out_of_view(tab, ".area", ".spot.legal") == [], size


@pytest.mark.parametrize("slip", ["Free Press", ""], ids=["a namesake", "no name"])
def test_a_power_stays_with_its_faction_through_a_slip_in_its_name(phone, slip):
    phone.get_by_label("Version", exact=True).select_option(label="Revised")
    open_sheet(phone, "Factions")
    expect(phone.get_by_role("button", name="Row 2, effects")).to_contain_text("1 sentence")
    cell(phone, 2, "Name").fill(slip)
    open_sheet(phone, "Effects")
    open_sheet(phone, "Factions")
    cell(phone, 2, "Name").fill("Royals")
    has_no_faults(phone)
    open_sheet(phone, "Effects")
    expect(cell(phone, 2, "Belongs to")).to_have_value("Royals")
    expect(cell(phone, 5, "Belongs to")).to_have_value("Free Press")


def test_an_empty_builder_fits_a_phone_and_a_blank_sentence_is_dropped(phone):
    open_sheet(phone, "Factions")
    build(phone, 2)
    assert out_of_view(phone, "dialog header button", ".sentences > button") == []
    press(phone, "Add a sentence")
    press(phone, "Close")
    expect(phone.get_by_role("button", name="Row 2, effects")).to_contain_text("Add…")
    has_no_faults(phone)


def test_a_double_click_deletes_one_row(new_page, server):
    tab = new_page()
    open_workshop(tab, server, "Auxiliary")
    open_sheet(tab, "Locations")
    tab.get_by_role("button", name="Delete row 2").dblclick()
    expect(tab.locator(".cells tbody tr")).to_have_count(3)
