"""With two tabs, a colleague, a fault or no connection, a designer loses nothing."""

import json
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import press
from tests.browser.test_workshop import SLOW, open_workshop, save_as
from tests.support.pictures import picture, shows
from tests.support.server import ServerProcess, eventually

WORKSHOP = "/api/workshop/auxiliary"
UNSAVED = "Changed, and not yet saved."


@pytest.fixture
def tab(new_page, server):
    opened = new_page({"viewport": {"width": 1280, "height": 800}})
    open_workshop(opened, server, "Auxiliary")
    return opened


def cell(tab, row, column):
    return tab.get_by_label(f"Row {row}, {column}", exact=True)


def sheet(tab, name):
    tab.locator("#tabs").get_by_role("button", name=name).click()


def another_tab(tab):
    other = tab.context.new_page()
    other.goto(tab.url)
    return other


def choose(tab, version):
    tab.get_by_label("Version", exact=True).select_option(label=version)


def upload(tab, **files):
    kinds = {"csv": "text/csv", "png": "image/png"}
    tab.locator("#uses input[type=file]").set_input_files(
        [
            {"name": name.replace("_", "."), "mimeType": kinds[name[-3:]], "buffer": data}
            for name, data in files.items()
        ]
    )


def test_a_stale_save_is_caught_and_the_history_brings_back_what_it_followed(tab, new_page, server):
    cell(tab, 2, "Name").fill("First")
    press(tab, "Save…")
    save_as(tab, "Shared")
    expect(tab.get_by_text("Save 1.")).to_be_visible()
    colleague = new_page()
    open_workshop(colleague, server, "Auxiliary")
    choose(colleague, "Shared")
    expect(cell(colleague, 2, "Name")).to_have_value("First")
    for each, name in [(colleague, "Theirs"), (tab, "Mine")]:
        cell(each, 2, "Name").fill(name)
        press(each, "Save…")
        save_as(each, "Shared")
        expect(colleague.get_by_text("Save 2.")).to_be_visible()
    dialog = tab.get_by_role("dialog")
    expect(dialog).to_contain_text("has been saved again since you opened it")
    expect(dialog.get_by_role("row", name="Theirs").last).to_contain_text("added")
    dialog.get_by_label("Save mine after theirs").check()
    press(dialog, "Save")
    expect(tab.get_by_text("Save 3.")).to_be_visible()
    press(tab, "History…")
    press(tab.get_by_role("listitem").filter(has_text="Save 2"), "Bring it back")
    expect(cell(tab, 2, "Name")).to_have_value("Theirs")
    press(tab, "Undo")
    expect(cell(tab, 2, "Name")).to_have_value("Mine")


def test_a_version_is_not_deleted_by_one_who_has_not_seen_its_latest_save(tab, server):
    press(tab, "Save…")
    save_as(tab, "Doomed")
    expect(tab.get_by_text("Save 1.")).to_be_visible()
    version = tab.get_by_label("Version", exact=True).input_value()
    later = {"name": "Doomed", "replaces": version, "options": {"end_bonus": 9}}
    server.http.post(f"{WORKSHOP}/versions", json=later).raise_for_status()
    press(tab, "Delete…")
    press(tab, "Delete")
    expect(tab.get_by_role("dialog")).to_contain_text("Nothing was deleted.")
    tab.keyboard.press("Escape")
    press(tab, "Start again")
    expect(tab.get_by_text("Save 2.")).to_be_visible()
    press(tab, "Delete…")
    press(tab, "Delete")
    expect(tab.get_by_label("Version", exact=True)).to_have_value("default")
    assert server.http.get(f"{WORKSHOP}/versions/{version}").status_code == 404


def test_no_tab_can_erase_anothers_unsaved_work(tab):
    cell(tab, 2, "Name").fill("First tab")
    second = another_tab(tab)
    expect(cell(second, 2, "Name")).to_have_value("First tab")
    choose(second, "Short game")
    press(second, "Drop them")
    expect(second.get_by_text(UNSAVED)).to_be_hidden()
    cell(second, 2, "Name").fill("Second tab")
    for each, name in [(tab, "First tab"), (second, "Second tab")]:
        each.reload()
        expect(cell(each, 2, "Name")).to_have_value(name)
    third = another_tab(tab)
    for each in (tab, second):
        each.close()
    expect(cell(third, 2, "Name")).to_have_value("Second tab")
    press(third, "Open them")
    expect(cell(third, 2, "Name")).to_have_value("First tab")
    expect(third.locator("#drafts")).to_contain_text("unsaved changes to Short game")


def test_unsaved_work_that_an_earlier_release_kept_is_taken_up(new_page, server):
    old = {"baseId": "short", "options": {"cells": "7"}, "content": {}, "isEdited": True}
    tab = new_page()
    tab.goto(server.url)
    tab.evaluate("it => localStorage.setItem('backroom.workshop.auxiliary', it)", json.dumps(old))
    open_workshop(tab, server, "Auxiliary")
    sheet(tab, "Options")
    expect(tab.get_by_label(re.compile("^Cells"))).to_have_value("7")


def test_a_faulty_option_leads_to_its_field_and_empties_no_sheet(tab):
    rows = tab.locator("tbody tr").count()
    sheet(tab, "Options")
    tab.get_by_label("End bonus").fill("99")
    tab.reload()
    expect(tab.locator("tbody tr")).to_have_count(rows)
    press(tab, "Add a row")
    expect(tab.locator("tbody tr")).to_have_count(rows + 1)
    press(tab, "Options, end bonus")
    expect(tab.get_by_label("End bonus")).to_be_focused()
    expect(tab.get_by_label("End bonus")).to_have_attribute("aria-invalid", "true")


def test_an_upload_is_one_change_with_its_own_row_numbers_and_can_be_downloaded_faulty(
    tab, tmp_path
):
    enemies = b"My enemies\n\nname,copies,number,enemy_type,flavour\n"
    enemies += b"Dog,9,15,patrols,\n\nCat,lots,9,patrols,\n"
    upload(tab, enemy_csv=enemies, track_csv=b"players,length,red_lines\n2,9,", dog_png=picture())
    press(tab, "Enemy, row 6, copies")
    expect(cell(tab, 6, "Copies")).to_be_focused()
    cell(tab, 4, "Number").fill("7")
    expect(tab.locator(".preview")).to_contain_text("roll below 7")
    expect(tab.locator(".preview img")).to_have_js_property("naturalWidth", 300)
    assert shows(tab.locator(".preview").screenshot())
    with tab.expect_download() as download:
        press(tab, "Download a workbook")
    download.value.save_as(tmp_path / "cards.xlsx")
    assert openpyxl.load_workbook(tmp_path / "cards.xlsx")["enemy"]["B3"].value == "lots"
    press(tab, "Undo")
    press(tab, "Undo")
    expect(tab.get_by_role("button", name="Undo")).to_be_disabled()
    expect(tab.locator("#faults")).to_have_text("No faults.")
    expect(tab.locator("#tabs .changed")).to_have_count(0)


def hold_up(tab, pattern):
    """Such requests wait. The function that is returned lets the next one go."""
    held = []

    def hold(route):
        held.append(route)

    tab.route(pattern, hold)
    return lambda: eventually(lambda: held).pop().continue_()


def test_what_is_typed_during_a_slow_save_is_kept_for_the_next(tab):
    let_it_arrive = hold_up(tab, "**/versions")
    cell(tab, 2, "Name").fill("Saved")
    press(tab, "Save…")
    save_as(tab, "Slow")
    tab.keyboard.press("Escape")
    cell(tab, 3, "Name").fill("Typed meanwhile")
    let_it_arrive()
    expect(tab.get_by_role("button", name="History…")).to_be_visible()
    expect(tab.get_by_text(UNSAVED)).to_be_visible()
    expect(cell(tab, 3, "Name")).to_be_focused()
    press(tab, "Save…")
    save_as(tab, "Slow")
    let_it_arrive()
    expect(tab.get_by_text("Save 2.")).to_be_visible()
    expect(cell(tab, 3, "Name")).to_have_value("Typed meanwhile")


def test_what_is_typed_while_another_version_loads_stays_open(tab):
    expect(cell(tab, 2, "Name")).to_be_visible()
    let_it_arrive = hold_up(tab, "**/versions/revised")
    choose(tab, "Revised")
    cell(tab, 2, "Name").fill("Typed meanwhile")
    let_it_arrive()
    expect(tab.get_by_text("so yours stays open")).to_be_visible()
    expect(tab.get_by_label("Version", exact=True)).to_have_value("default")
    tab.reload()
    expect(cell(tab, 2, "Name")).to_have_value("Typed meanwhile")


def add_picture(tab, row):
    cell(tab, row, "Name").focus()
    file = {"name": "bird.png", "mimeType": "image/png", "buffer": picture()}
    tab.locator(".preview input[type=file]").set_input_files(file)


def test_a_slow_picture_goes_to_its_own_card_or_to_none(tab):
    let_it_arrive = hold_up(tab, "**/pictures")
    add_picture(tab, 3)
    press(tab, "Delete row 3")
    let_it_arrive()
    expect(tab.get_by_text("bird.png was not added, since its card has been")).to_be_visible()
    expect(cell(tab, 3, "Image")).to_have_value("")

    add_picture(tab, 3)
    cell(tab, 3, "Name").fill("Renamed")
    press(tab, "Delete row 2")
    cell(tab, 4, "Name").focus()
    let_it_arrive()
    expect(cell(tab, 2, "Image")).to_have_value("bird.png")
    expect(cell(tab, 2, "Name")).to_have_value("Renamed")
    expect(cell(tab, 4, "Name")).to_be_focused()
    expect(cell(tab, 3, "Image")).to_have_value("")


def test_a_picture_that_cannot_be_sent_says_so_and_changes_nothing(tab):
    expect(cell(tab, 2, "Name")).to_be_visible()
    tab.context.set_offline(True)
    add_picture(tab, 2)
    expect(tab.get_by_text("bird.png: The server cannot be reached")).to_be_visible()
    expect(tab.get_by_text(UNSAVED)).to_be_hidden()
    tab.context.set_offline(False)
    add_picture(tab, 2)
    expect(another_tab(tab).locator(".preview img")).to_have_js_property("naturalWidth", 300)


def test_on_a_laptop_a_row_can_be_added_and_its_flavour_read(tab):
    expect(tab.get_by_role("button", name="Add a row")).to_be_in_viewport(ratio=1)
    assert cell(tab, 2, "Flavour").bounding_box()["width"] > 300


def test_the_preview_has_the_printed_cards_shape_and_its_locations_colour(tab, server):
    sheet(tab, "Intelligence")
    card = tab.locator(".preview .card")
    expect(card).to_contain_text("Airport")
    box = card.bounding_box()
    assert box["width"] / box["height"] == pytest.approx(57 / 82, abs=0.005)
    art = server.http.get("/static/games/auxiliary/web/art.json").json()
    colour = tuple(bytes.fromhex(art["colours"]["location-0"][1:]))
    expect(card.locator(".card-heading")).to_have_css("background-color", f"rgb{colour}")


def test_jobs_are_in_every_tab_and_cannot_be_cancelled_by_a_dropped_connection(new_page, tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        for _ in range(2):
            job = {"kind": "compare", "games": 1_000_000}
            server.http.post(f"{WORKSHOP}/versions/short/jobs", json=job)
        tab = new_page()
        open_workshop(tab, server, "Auxiliary")
        expect(tab.locator(".job")).to_have_count(2)
        tab.context.set_offline(True)
        expect(tab.locator(".job").first).to_contain_text("The job goes on without this page.")
        expect(tab.get_by_role("button", name="Cancel")).to_have_count(0)
        cell(tab, 2, "Amount").fill("9")
        expect(tab.locator("#refusal")).to_contain_text("cannot be reached")
        tab.context.set_offline(False)
        expect(tab.locator(".preview")).to_contain_text("Lower a roll by 9.", timeout=SLOW)
        expect(tab.locator("#refusal")).to_be_empty()
        for left in (1, 0):
            press(tab, "Cancel")
            expect(tab.locator(".job")).to_have_count(left)
        job = {"kind": "compare", "games": 4}
        server.http.post(f"{WORKSHOP}/versions/short/jobs", json=job)
        expect(tab.locator(".job")).to_contain_text("How many turns a game lasts.", timeout=SLOW)
        press(tab.locator(".job"), "Close")
        expect(tab.locator(".job")).to_have_count(0)
        tab.reload()
        press(tab, "Results…")
        press(tab, "Show")
        with tab.expect_download() as download:
            tab.get_by_role("link", name="Save it as a workbook").click()
        assert download.value.suggested_filename == "auxiliary-short-game-comparison.xlsx"


def test_the_report_form_for_20_6_miles_offers_the_number_that_its_reports_use(new_page, server):
    tab = new_page()
    open_workshop(tab, server, "20.6 Miles")
    press(tab, "Report…")
    expect(tab.get_by_label("Players")).to_have_value("4")


def test_the_docks_mark_their_faults_and_keep_what_is_drawn_within_reach(new_page, server):
    tab = new_page()
    open_workshop(tab, server, "Smugglers")
    sheet(tab, "Docks")
    plan = tab.locator(".docks-plan")
    points = tab.locator("tbody tr:last-child [name=points]")
    for kind in ("warehouse", "house", "crates"):
        press(tab, f"Add {kind}")
    overlaps = """plan => [...plan.querySelectorAll("g > polygon")].slice(-3).flatMap(added =>
      [...added.points,
       ...[added.getBBox()].map(it => ({ x: it.x + it.width / 2, y: it.y + it.height / 2 }))]
        .flatMap(({ x, y }) => [...plan.querySelectorAll("g > polygon")]
          .filter(other => other !== added && other.isPointInFill(new DOMPoint(x, y))))).length"""
    assert plan.evaluate(overlaps) == 0
    points.fill("40 10; 43 10; 43 12; 40 12")
    expect(plan.locator("g.faulty")).to_have_attribute("aria-label", re.compile("not wholly on"))
    expect(plan.locator("g.faulty")).to_be_in_viewport()
    box = plan.locator("g.faulty").bounding_box()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.mouse.down()
    tab.mouse.move(box["x"] + 500, box["y"] + box["height"] / 2)
    tab.mouse.up()
    expect(points).to_have_value("33 10; 36 10; 36 12; 33 12")
    press(tab, "Start again")
    press(tab, "Drop them")
    expect(tab.get_by_text(UNSAVED)).to_be_hidden()
    expect(tab.locator("#faults")).to_have_text("No faults.", timeout=SLOW)

    plan.get_by_role("button", name="marker 2,").click()
    press(tab, "Remove")
    expect(tab.locator("#faults")).to_contain_text("needs 6 markers", timeout=SLOW)
    plan.get_by_role("button", name="marker 1,").click()
    press(tab, "Add marker")
    expect(tab.locator("tbody tr:last-child [name=name]")).to_have_value("2")
    points.fill("13,5 12,2")
    expect(tab.locator("#faults")).to_have_text("No faults.", timeout=SLOW)
