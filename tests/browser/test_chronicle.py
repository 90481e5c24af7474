"""Downloading a story's chronicle, and reading it on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.games.miles.scripted import NORTH
from tests.support.browser import PHONE, open_as, overflows_sideways
from tests.support.chronicles import betrayed, resigned, text_of_pdf
from tests.support.resigning import table_of


def finished(server, **more):
    story = betrayed().do(NORTH, "narrate", value="W" * 200)
    return table_of(server, resigned(story).state.record(), **more)


def downloaded(page, form):
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Your story, as {form}").click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def test_the_end_screen_offers_three_forms_with_or_without_the_bookkeeping(new_page, server):
    page = open_as(new_page(PHONE), finished(server), NORTH)
    name, pdf = downloaded(page, "a PDF")
    assert (name, "The lantern is lit." in text_of_pdf(pdf)) == ("chronicle.pdf", True)
    assert b"Back shortly" not in downloaded(page, "Markdown")[1]
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Keep the story").click()
    page.get_by_label("With the bookkeeping").check()
    assert b"Back shortly" in downloaded(page, "Markdown")[1]


def test_an_uploaded_records_replay_offers_a_page_that_unfolds_on_a_phone(new_page, server):
    page, reader = new_page(PHONE), new_page(PHONE)
    page.goto(f"{server.url}/replays/{finished(server, is_upload=True).id}")
    page.get_by_role("button", name="Keep the story").click()
    reader.set_content(downloaded(page, "a page")[1].decode())
    expect(reader.get_by_text("The lantern is lit.")).to_be_visible()
    expect(reader.get_by_text("Back shortly")).to_be_hidden()
    reader.get_by_text("Table talk").click()
    expect(reader.get_by_text("Back shortly")).to_be_visible()
    assert not overflows_sideways(reader)


def test_a_download_that_fails_says_why_and_can_be_tried_again(new_page, server):
    page = open_as(new_page(), finished(server), NORTH)
    page.route("**/exports/*", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Your story, as Markdown").click()
    problem = page.get_by_role("region", name="Keep the story").get_by_role("alert")
    expect(problem).to_contain_text("cannot be reached")
    assert downloaded(page, "Markdown")[0] == "chronicle.md"
    expect(problem).to_be_empty()
