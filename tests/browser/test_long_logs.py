"""A page starts with the end of a long log, and fetches the rest without moving what is read."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, open_as, overflows_sideways
from tests.support.miles_stories import long_story

PASSAGES = 130
CAN_BE_CUT_OFF = """
const Real = WebSocket;
window.WebSocket = class extends Real {
  constructor(address) {
    super(window.isCutOff ? address.replace("updates", "nowhere") : address);
    window.socket = this;
  }
};
"""


def numbers_in(rows):
    return [int(re.search(r"\d+", text)[0]) for text in rows.all_text_contents()]


def show_earlier(button, rows):
    """Returns the row that was at the top, and where it still is."""
    button.click(trial=True)  # which does any scrolling that the click would
    top = rows.filter(has_text=rows.first.text_content()[:14])
    place, drawn = top.bounding_box()["y"], rows.count()
    button.click()
    expect(rows).not_to_have_count(drawn)
    assert abs(top.bounding_box()["y"] - place) < 2
    return top, place


def test_a_long_story_is_read_back_through_a_strike_and_a_long_absence(new_page, server):
    table, page = long_story(server, PASSAGES), new_page()
    first_move = table.read()["moves"] - PASSAGES + 1
    page.add_init_script(CAN_BE_CUT_OFF)
    sizes = []
    page.on("websocket", lambda it: it.on("framereceived", lambda text: sizes.append(len(text))))
    open_as(page, table, 0)
    passages = page.locator(".passage p")
    earlier = page.get_by_role("button", name="Earlier in the story")
    expect(passages.last).to_contain_text(f"Passage {PASSAGES - 1}.")
    draft = page.get_by_label("Narrate, in character")
    draft.fill("Half a thought")

    page.route("**/log?*", lambda route: route.abort(), times=1)
    earlier.click()
    expect(page.locator(".story").get_by_role("alert")).to_contain_text("cannot be reached")
    expect(earlier).to_be_in_viewport(ratio=1)
    show_earlier(earlier, passages)
    being_read, place = show_earlier(earlier, passages)
    start = numbers_in(passages)[0]
    assert not overflows_sideways(page)

    struck = start + 1
    table.post("/strikes", 1, move=first_move + struck)
    expect(passages.filter(has_text=f"Passage {struck}.")).to_have_count(0)
    assert abs(being_read.bounding_box()["y"] - place) < 2

    page.evaluate("window.isCutOff = true; window.socket.close()")
    for number in range(PASSAGES, PASSAGES + 50):
        table.send(1, None, "narrate", value=f"Passage {number}. ".ljust(4000, "x"))
    page.evaluate("window.isCutOff = false")
    expect(passages.last).to_contain_text(f"Passage {PASSAGES + 49}.")
    assert abs(being_read.bounding_box()["y"] - place) < 2

    while earlier.count():
        show_earlier(earlier, passages)
    expect(page.locator(".frontispiece")).to_have_count(1)
    assert numbers_in(passages) == [it for it in range(PASSAGES + 50) if it != struck]
    expect(draft).to_have_value("Half a thought")
    assert max(sizes) < 220_000


def test_one_tap_leads_from_far_back_to_the_latest_which_is_then_followed(new_page, server):
    table = long_story(server, 40)
    page = open_as(new_page(PHONE), table, 0)
    passages = page.locator(".passage p")
    way_back = page.get_by_role("button", name="To the latest")
    expect(passages.last).to_be_in_viewport()
    expect(way_back).to_have_count(0)
    show_earlier(page.get_by_role("button", name="Earlier in the story"), passages)
    expect(way_back).to_be_in_viewport(ratio=1)
    way_back.tap()
    expect(way_back).to_have_count(0)
    table.send(1, None, "narrate", value="And then.")
    expect(passages.filter(has_text="And then.")).to_be_in_viewport()


def test_old_talk_and_old_lines_of_the_log_are_fetched_and_are_no_news(new_page, server):
    table = long_story(server, 0)
    table.send(1, None, "say", value="Said long ago")
    for _ in range(80):
        table.send(1, None, "narrate", value="x " * 1999)
    page = open_as(new_page(PHONE), table, 0)
    page.get_by_role("button", name="Talk").click()
    expect(page.locator("#talk")).to_contain_text("Nothing has been said lately.")
    page.locator("#talk").get_by_role("button", name="Show earlier lines").click()
    expect(page.locator("#talk .talk-line p")).to_have_text(["Said long ago"])
    page.get_by_role("button", name="Log").click()
    table.send(2, None, "narrate", value="And then.")
    expect(page.locator(".passage p").last).to_have_text("And then.")
    expect(page.locator("#log")).to_contain_text("Player 1")
    assert page.locator("#latest-chat").text_content() == ""


def test_a_lobbys_long_chat_is_fetched_page_by_page(new_page, server):
    table = server.open_table(["human"] * 3, sit=False).seat_everyone(["human"] * 2)
    for number in range(70):
        table.post("/chat", number % 2, text=f"Line {number}. ".ljust(1000, "x"))
    page = open_as(new_page(PHONE), table, 0)
    lines = page.locator(".lobby-lines .talk-line p")
    expect(lines.last).to_contain_text("Line 69.")
    show_earlier(page.get_by_role("button", name="Show earlier lines"), lines)
    table.post("/chat", 1, text="Line 70.")
    expect(lines.last).to_have_text("Line 70.")
    assert numbers_in(lines) == list(range(71))


def test_a_replay_fetches_its_log_once_in_play_and_afterwards(new_page, server):
    table = long_story(server, 3)
    page, asked = open_as(new_page(), table, 0), []
    page.on("request", lambda it: asked.extend(re.findall(r"/replay(\?.*|)$", it.url)))
    page.goto(f"{server.url}/replays/{table.id}")
    expect(page.locator("#play[data-moves]")).to_be_visible()
    for seat in (1, 2):
        table.post("/resign", seat)
    page.reload()
    expect(page.locator("#play[data-moves]")).to_be_visible()
    assert asked == ["?eyes=0", "?eyes=all"]
