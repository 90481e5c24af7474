"""A download that the server refuses is a sentence on the page."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import PHONE, open_as
from tests.support.deleting import finished, seated
from tests.support.server import Server


def test_a_kit_over_the_limit_says_so_in_its_dialog(new_page, tmp_path):
    with Server(tmp_path / "tables.db", "--limit", "kit_pieces=5") as server:
        table = seated(server)
        page = open_as(new_page(PHONE), table, 0)
        expect(page.locator("#board *").first).to_be_attached()
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Print this game").click()
        page.get_by_role("link", name="On A4 paper").click()
        refusal = table.request("GET", "/kit").json()["detail"]
        expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(refusal)
        assert page.context.pages == [page]


def test_a_record_that_does_not_come_says_why_and_can_be_tried_again(new_page, server):
    table = finished(seated(server))
    page = open_as(new_page(PHONE), table, 0)
    page.route("**/record", lambda route: route.abort(), times=1)
    link = page.get_by_role("link", name="Download the record")
    link.click()
    failure = page.get_by_role("dialog", name="Not downloaded")
    expect(failure).to_contain_text("cannot be reached")
    failure.get_by_role("button", name="Close").click()
    with page.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == f"auxiliary-{table.id[:8]}.json"
    record = json.loads(Path(download.value.path()).read_bytes())
    assert record == table.request("GET", "/record").json()
