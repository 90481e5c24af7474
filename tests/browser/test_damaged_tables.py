"""What a player sees of a table that is damaged, and then restored."""

from playwright.sync_api import expect

from backroom.table.packing import DAMAGED
from tests.support.browser import PHONE, open_as, overflows_sideways
from tests.support.command import run
from tests.support.damage import damage_the_position
from tests.support.layout import keep_screenshot
from tests.support.server import Server

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def test_its_page_and_my_tables_say_so_and_the_seat_outlasts_it(new_page, tmp_path):
    file = tmp_path / "tables.db"
    with Server(file) as server:
        sound, unlucky = server.open_table(), server.open_table()
        page = open_as(open_as(new_page(SMALL_PHONE), sound, 0), unlucky, 0)
        run("backup", tmp_path / "good.backup", "--db", file)
        expect(page.locator("#board *").first).to_be_attached()
        page.get_by_role("button", name="Menu").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        damage_the_position(file, unlucky.id)
        unlucky.request("GET", "/replay")
        expect(page.get_by_role("heading", name=DAMAGED)).to_be_visible()
        expect(page.get_by_role("button")).to_have_text(["Rules", "Try again"])
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("heading", name=DAMAGED)).to_be_visible()
        keep_screenshot(page, "damaged-table")
        assert not overflows_sideways(page)

        page.get_by_role("link", name="Go to the home page").click()
        expect(page.get_by_text(DAMAGED)).to_have_count(1)
        expect(page.get_by_text("Your turn")).to_have_count(1)
        page.get_by_text(DAMAGED).scroll_into_view_if_needed()
        keep_screenshot(page, "damaged-in-my-tables")
        run("restore", tmp_path / "good.backup", "--db", file)
        page.reload()
        expect(page.get_by_text("Your turn")).to_have_count(2)


def test_its_replay_can_be_tried_again(new_page, tmp_path):
    file = tmp_path / "tables.db"
    with Server(file) as server:
        table, page = server.open_table(), new_page(SMALL_PHONE)
        run("backup", tmp_path / "good.backup", "--db", file)
        damage_the_position(file, table.id)
        page.goto(f"{server.url}/replays/{table.id}")
        expect(page.get_by_role("heading", name=DAMAGED)).to_be_visible()
        run("restore", tmp_path / "good.backup", "--db", file)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#play[data-moves]")).to_be_visible()
