"""A playtest's notes and answers, with two tabs, lost replies and a designer who rewords."""

import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import press
from tests.browser.test_playtests import pin
from tests.browser.test_workshop import open_workshop
from tests.support.browser import PHONE, lose_next_reply, open_as
from tests.support.layout import keep_screenshot
from tests.table.workshop.test_playtests import Playtest, begun
from tests.table.workshop.test_workshop import save

QUESTIONS = [
    {"text": "How much fun?", "kind": "scale"},
    {"text": "Best moment?", "kind": "words"},
    {"text": "What would you change?", "kind": "words"},
]


@pytest.fixture
def playtest(server):
    playtest = Playtest(server)
    [usual] = [it["questions"] for it in playtest.change().json() if it["id"] == playtest.id]
    playtest.change(questions=QUESTIONS)
    yield playtest
    playtest.change(questions=usual)  # the server's next playtest begins with them


@pytest.fixture
def table(playtest):
    return begun(playtest)


@pytest.fixture
def tab(new_page, table):
    return open_as(new_page(PHONE), table, 0)


def open_notes(tab):
    tab.get_by_role("button", name="Note", exact=True).click()
    return tab.get_by_label("In your own words")


def open_questions(tab):
    open_notes(tab)
    press(tab, "We are stopping early…")
    expect(tab.get_by_role("button", name="Send to the designer")).to_be_visible()


def send(tab):
    press(tab, "Send to the designer")
    expect(tab.get_by_text("Thank you.")).to_be_visible()


def sent(table):
    return table.request("GET", "/feedback", 0).json()


def answers(table):
    return {it["text"]: it["answer"] for it in sent(table)["answers"]}


def test_a_form_that_was_left_open_keeps_what_was_sent_from_elsewhere(tab, table):
    open_questions(tab)
    elsewhere = zip(QUESTIONS, (4, "The raid.", "The track."), strict=True)
    table.post("/feedback/answers", 0, answers=[it | {"answer": said} for it, said in elsewhere])
    tab.get_by_label("What would you change?").fill("The dice.")
    press(tab, "Send to the designer")
    expect(tab.get_by_text("Check them, and send again.")).to_be_visible()
    expect(tab.get_by_label("What would you change?")).to_have_value("The track.\nThe dice.")
    send(tab)
    assert list(answers(table).values()) == [4, "The raid.", "The track.\nThe dice."]


def test_what_was_written_under_a_reworded_question_can_still_be_changed(tab, table, playtest):
    table.post("/feedback/answers", 0, answers=[QUESTIONS[1] | {"answer": "None."}])
    open_questions(tab)
    tab.get_by_label("What would you change?").fill("Half typ")
    playtest.change(questions=[QUESTIONS[0], {"text": "And why?", "kind": "words"}])
    tab.reload()
    open_questions(tab)
    expect(tab.get_by_text("The designer has changed the questions")).to_be_visible()
    expect(tab.get_by_label("What would you change?")).to_have_value("Half typ")
    expect(tab.get_by_label("Best moment?")).to_have_value("None.")
    keep_screenshot(tab, "playtest-earlier-questions")
    tab.get_by_label("Best moment?").fill("")
    send(tab)
    assert answers(table) == {"What would you change?": "Half typ"}


def test_a_second_tabs_note_does_not_replace_the_first(tab, table):
    words = open_notes(tab)
    words.fill("Begun here")
    other = tab.context.new_page()
    other.goto(tab.url)
    pin(other, None, "Begun here, and ended there.")
    expect(words).to_have_value("")
    words.fill("Another thought.")
    press(tab, "Pin the note")
    expect(tab.get_by_role("dialog")).to_be_hidden()
    notes = [it["words"] for it in sent(table)["notes"]]
    assert notes == ["Begun here, and ended there.", "Another thought."]


def test_a_note_that_is_taken_back_joins_what_is_typed_though_the_reply_is_lost(tab, table):
    pin(tab, "Dull", "A long note.")
    words = open_notes(tab)
    words.fill("x")
    lose_next_reply(tab, "**/feedback/notes/*")
    press(tab, "Take back")
    expect(tab.get_by_text("Your notes cannot be shown.")).to_be_visible()
    expect(words).to_have_value("x\nA long note.")
    assert sent(table)["notes"] == []


def test_a_long_note_leaves_most_of_the_replays_board_in_view(tab, table):
    table.post("/resign", 0)
    link = urlencode({"move": 1, "note": "This rule confuses us all. " * 40})
    replay = tab.context.new_page()
    replay.goto(f"{table.server.url}/replays/{table.id}#{link}")
    note = replay.locator("#advice")
    expect(note).to_contain_text("This rule confuses")
    keep_screenshot(replay, "playtest-long-note")
    assert note.bounding_box()["height"] < replay.locator("#board").bounding_box()["height"] / 2
    press(replay, "Hide")
    expect(note).to_be_empty()


def test_a_closed_link_is_not_handed_out_until_it_is_open_again(new_page, server):
    name = f"Closed {time.time_ns()}"
    playtest = Playtest(server, version=save(server, name, {}).json()["id"])
    playtest.change(is_open=False)
    page = new_page(PHONE)
    open_workshop(page, server, "Auxiliary")
    page.get_by_label("Version", exact=True).select_option(label=name)
    expect(page.get_by_text("Save 1.")).to_be_visible()
    press(page, "Playtest…")
    expect(page.get_by_text("its link is closed")).to_be_visible()
    expect(page.get_by_label("Playtest link")).to_have_count(0)
    keep_screenshot(page, "playtest-closed")
    press(page, "Open the link again")
    assert page.get_by_label("Playtest link").input_value().endswith(playtest.id)
    assert playtest.open().is_success


def test_a_grid_that_is_scrolled_sideways_still_says_whose_cell_it_is(new_page, server):
    page = new_page(PHONE)
    open_workshop(page, server, "Auxiliary")
    page.locator("#tabs").get_by_role("button", name="Training").click()
    row = page.locator(".cells tbody tr").nth(2)
    row.locator('[name="amount"]').click()
    name = row.locator('[name="name"]').input_value()
    expect(page.locator(".cells > .hint")).to_contain_text(f"Amount of {name}:")
    keep_screenshot(page, "workshop-grid-scrolled")
    expect(row.locator("th")).to_be_in_viewport()
