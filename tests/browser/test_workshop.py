"""A designer's loop, with no terminal."""

import openpyxl
import pymupdf
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, page, press  # noqa: F401 (fixtures)
from tests.support.auxiliary import A_REPORT, SHORT_TRACK, UNFAIR
from tests.support.browser import OPEN_ANSWER, answer
from tests.support.server import ServerProcess, Table

SLOW = 180_000
CARD = "Carrier Pigeon"


def open_workshop(tab, server, game):
    tab.goto(server.url)
    tab.get_by_role("article", name=game).get_by_role("link", name="Workshop").click()
    expect(tab.locator("#faults")).to_have_text("No faults.", timeout=SLOW)


def save_as(tab, name):
    tab.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    tab.get_by_role("dialog").get_by_role("button", name="Save").click()


def play(tab):
    tab.get_by_label("Seat 2", exact=True).select_option("heuristic")
    tab.get_by_label("Pace").select_option("instant")
    press(tab, "Open the table")
    tab.wait_for_url("**/tables/*", timeout=SLOW)


def test_upload_mend_compare_play_and_print(page, audit, tmp_path):  # noqa: F811
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        open_workshop(page, server, "Auxiliary")
        with page.expect_download() as download:
            press(page, "Download a workbook")
        download.value.save_as(tmp_path / "cards.xlsx")
        book = openpyxl.load_workbook(tmp_path / "cards.xlsx")
        book["training"].delete_rows(3, 20)
        for cell, value in (
            ("A2", CARD.replace(" ", "\n")),
            ("B2", 20),
            ("C2", "lowr"),
            ("D2", 12),
        ):
            book["training"][cell] = value
        book.save(tmp_path / "cards.xlsx")
        page.locator("#uses input[type=file]").set_input_files(tmp_path / "cards.xlsx")

        expect(page.locator("#faults")).to_contain_text("Did you mean 'lower'?")
        press(page, "Training, row 2, effect")
        audit("fault")
        page.locator(":focus").select_option("lower")
        expect(page.locator(".preview")).to_contain_text("Lower a roll by 12.")
        press(page, "Delete row 2")
        press(page, "Undo")
        expect(page.get_by_label("Row 2, Name")).to_have_value(CARD)
        page.reload()
        expect(page.get_by_text("Changed, and not yet saved.")).to_be_visible()
        page.get_by_label("Row 3, Name").focus()
        audit("grid")
        for tab in ("Options", "Guide"):
            press(page, tab)
            audit(tab.lower())

        press(page, "Compare…")
        save_as(page, "Pigeons")
        expect(page.get_by_role("row", name=CARD)).to_be_visible()
        page.get_by_label("Games").fill("12")
        audit("compare")
        press(page, "Play both with bots")
        expect(page.locator(".job")).to_contain_text("Bots are not people", timeout=SLOW)
        press(page, "Print…")
        press(page, "Make the kit")
        with page.expect_download(timeout=SLOW) as download:
            page.get_by_role("link", name="Download the PDF").click(timeout=SLOW)
        assert any(
            CARD in each.get_text() for each in pymupdf.open(download.value.path(), filetype="pdf")
        )
        audit("jobs")

        press(page, "Play…")
        play(page)
        answer(page, "place:training").click()
        answer(page, "draw").click()
        offer = page.locator(".offer", has=page.locator(f'[data-action="keep:{CARD}"]')).first
        expect(offer).to_contain_text("Lower a roll by 12.")


def test_docks_are_drawn_checked_and_played_on(page, audit, tmp_path):  # noqa: F811
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        open_workshop(page, server, "Smugglers")
        press(page, "Docks")
        press(page, "Add crates")
        press(page, "Turn right")
        plan = page.locator(".docks-plan")

        def drag(thing, x, y):
            plan.scroll_into_view_if_needed()
            box, start = plan.bounding_box(), thing.bounding_box()
            page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
            page.mouse.down()
            page.mouse.move(box["x"] + box["width"] * x / 36, box["y"] + box["height"] * y / 36)
            page.mouse.up()

        drag(plan.locator(".chosen"), 3, 2)
        expect(page.locator("#faults")).to_contain_text("stands in the river", timeout=SLOW)
        audit("docks")
        drag(plan.locator(".chosen"), 18, 33)
        expect(page.locator("#faults")).to_have_text("No faults.", timeout=SLOW)
        plan.get_by_role("button", name="marker 1,").press("ArrowLeft")
        expect(page.get_by_label("Row 3, Points")).to_have_value("8.5 19.8")

        press(page, "Play…")
        save_as(page, "Crowded quay")
        play(page)
        table = Table(server, page.url.rpartition("/")[2])
        added = table.request("GET", "/reference").json()["content"]["docks"]["buildings"][-1]
        assert len({x for x, _ in added["corners"]}) == 4, "It is turned."
        assert all(abs(x - 18) < 1.5 and abs(y - 33) < 1.5 for x, y in added["corners"])
        moves = table.read()["moves"]
        page.locator(OPEN_ANSWER).first.dispatch_event("click")
        assert table.wait_until(lambda seen: seen["moves"] > moves)


def test_on_a_shared_server_the_page_asks_for_the_key(new_page, tmp_path):
    with ServerProcess(
        f"sqlite:///{tmp_path}/tables.db", "--public-url", "https://club.example/"
    ) as server:
        tab = new_page()
        tab.goto(f"{server.url}/workshop/miles")
        tab.get_by_label("Key").fill("a guess")
        press(tab, "Open")
        expect(tab.get_by_text("That is not the host's key.")).to_be_visible()
        tab.get_by_label("Key").fill(server.greeting.split()[-1])
        press(tab, "Open")
        expect(tab.locator("#faults")).to_have_text("No faults.")


def test_a_sheet_of_prose_shows_its_cells_whole_and_can_be_changed(new_page, server):
    tab = new_page()
    open_workshop(tab, server, "20.6 Miles")
    is_cut = "all => all.filter(it => it.scrollHeight > it.clientHeight + 1).map(it => it.value)"
    for sheet, cell in [("Lines", "Row 2, Text"), ("Scenes", "Row 2, What")]:
        press(tab, sheet)
        expect(tab.get_by_label(cell, exact=True)).to_be_in_viewport(ratio=1)
        assert tab.locator("tbody tr:nth-child(-n + 3) textarea").evaluate_all(is_cut) == []
    tab.get_by_label(cell, exact=True).fill("{nobody} knocks.")
    expect(tab.get_by_label(cell, exact=True)).to_have_attribute("aria-invalid", "true")
    expect(tab.locator("#faults")).to_contain_text("nobody")


def test_one_click_makes_a_cure_a_version_and_drops_no_unsaved_work(page, audit, tmp_path):  # noqa: F811
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        unfair = {"name": "Unfair", "options": UNFAIR, "content": SHORT_TRACK}
        server.http.post("/api/workshop/auxiliary/versions", json=unfair)
        open_workshop(page, server, "Auxiliary")
        versions = page.get_by_label("Version", exact=True)
        versions.select_option(label="Unfair")
        expect(page.get_by_role("button", name="Delete…")).to_be_visible()
        press(page, "Report…")
        page.get_by_label("Games").fill(str(A_REPORT["games"]))
        press(page, "Make the report")
        seats = page.locator(".job li", has_text="the second seat is too strong")
        expect(seats).to_contain_text("Cure: change", timeout=SLOW)
        audit("cure")

        page.get_by_label("Row 2, Name").fill("Half typed")
        page.get_by_label("Row 2, Name").blur()
        expect(page.get_by_text("Changed, and not yet saved.")).to_be_visible()
        seats.get_by_role("button", name="Make this a version").click()
        expect(seats).to_contain_text("Your unsaved changes are still open.", timeout=SLOW)
        expect(page.get_by_label("Row 2, Name")).to_have_value("Half typed")

        press(page, "Start again")
        press(page, "Drop them")
        expect(page.get_by_text("Changed, and not yet saved.")).to_be_hidden()
        page.reload()
        seats.get_by_role("button", name="Make this a version").click()
        expect(seats).to_contain_text("Saved as", timeout=SLOW)
        expect(versions.locator("option:checked")).to_contain_text("Unfair with")
        expect(versions.locator("option", has_text="Unfair with")).to_have_count(1)
