"""Striking words from a phone, and what the other open pages then show."""

import json
import random

from playwright.sync_api import expect

from tests.support.browser import PHONE, open_as, overflows_sideways
from tests.support.layout import keep_screenshot, open_panel

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def story_led_by(server, name, players=2):
    table = server.open_table(["human"] * players, game="miles", pace="instant")
    decision = table.read(0)["decision"]
    sheet = decision["actions"][0]["value"]
    sheet["characters"][0]["name"] = name
    assert table.send(0, decision["id"], "sheet", value=sheet).status_code == 200
    for seat in range(1, players):
        table.play(seat, "ready:0")
    return table


def strike_from_the_menu(page, words):
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("dialog").get_by_role("button", name="Strike words…").tap()
    found = page.get_by_role("dialog", name="Strike words")
    found.get_by_label("Find words").fill(words)
    found.get_by_role("listitem").last.get_by_role("button", name="Strike").tap()
    page.get_by_role("button", name="Strike them").tap()
    expect(found).to_contain_text("No such words.")
    assert not overflows_sideways(page)
    found.get_by_role("button", name="Close").tap()


def test_a_name_and_a_passage_go_from_every_open_page_and_half_typed_words_stay(new_page, server):
    table = story_led_by(server, "Zanzibar")
    table.play(0, "done")
    table.send(0, None, "narrate", value="Timbuktu is far.")
    table.post("/chat", 0, text="Is Zanzibar too much?")
    striker, other = open_as(new_page(SMALL_PHONE), table, 0), open_as(new_page(), table, 1)
    replay = new_page()
    replay.goto(f"{server.url}/replays/{table.id}")
    for words in ("led by Zanzibar", "Timbuktu is far.", "Is Zanzibar too much?"):
        expect(other.locator("#recap")).to_contain_text(words)
    expect(replay.locator("body")).to_contain_text("Zanzibar")
    box = other.get_by_label("Narrate, in character")
    box.fill("Half a sent")

    strike_from_the_menu(striker, "timbuktu")
    strike_from_the_menu(striker, "zánzibar")
    expect(other.locator("#recap")).to_contain_text("led by [struck 1]")
    expect(other.locator("#recap")).to_contain_text("Is [struck] too much?")
    for page in (striker, other, replay):
        expect(page.locator("body")).to_contain_text("[struck 1]")
        assert [word for word in ("Zanzibar", "Timbuktu") if word in page.content()] == []
    expect(box).to_be_focused()
    expect(box).to_have_value("Half a sent")
    expect(other.locator(".story").get_by_text("led by")).to_have_count(1)


def test_what_is_left_of_a_struck_name_is_pointed_out(new_page, server):
    table = story_led_by(server, "Zanzibar of Timbuktu")
    table.send(0, None, "narrate", value="Out of the fog comes zanzibar.")
    table.post("/chat", 0, text="Is Timbuktu too much?")
    page = open_as(new_page(SMALL_PHONE), table, 0)
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("dialog").get_by_role("button", name="Strike words…").tap()
    found = page.get_by_role("dialog", name="Strike words")
    found.get_by_label("Find words").fill("leader zanzibar")
    for left, words in [
        ("Out of the fog comes zanzibar.", ["zanzibar", "timbuktu"]),
        ("Is Timbuktu too much?", ["timbuktu"]),
    ]:
        found.get_by_role("button", name="Strike", exact=True).tap()
        page.get_by_role("button", name="Strike them").tap()
        expect(found.locator("li p")).to_have_text([left])
        expect(found.locator(".remnants button")).to_have_text(words)
    keep_screenshot(page, "striking-remnants")


def test_chat_is_struck_in_the_lobby_and_after_the_end(new_page, server):
    table = server.open_table(waits_for_host=True, pace="instant")
    table.post("/chat", 1, text="Zanzibar")
    striker, other = open_as(new_page(SMALL_PHONE), table, 0), open_as(new_page(), table, 1)
    expect(other.get_by_role("log", name="Chat")).to_contain_text("Zanzibar")
    striker.get_by_role("button", name="Strike", exact=True).tap()
    striker.get_by_role("button", name="Strike it").tap()
    expect(other.get_by_role("log", name="Chat")).to_be_empty()

    table.post("/start", 0)
    table.play_on(random.Random(1), moves=1)
    table.post("/resign", 1)
    for text in ("Timbuktu", "Good game"):
        table.post("/chat", 1, text=text)
    expect(other.locator("#talk")).to_contain_text("Timbuktu")
    expect(striker.locator("#talk")).to_contain_text("Good game")
    striker.keyboard.press("Escape")
    open_panel(striker, "Talk").get_by_role("button", name="Strike").first.tap()
    striker.get_by_role("button", name="Strike it").tap()
    for page in (striker, other):
        expect(page.locator(".talk-line p")).to_have_text(["Good game"])


def test_the_screen_between_two_players_loses_struck_words_too(new_page, server):
    table = story_led_by(server, "Zanzibar", players=3)
    table.play(0, "done")
    page = new_page(SMALL_PHONE)
    held = json.dumps([[seat, table.tokens[seat]] for seat in (0, 1)])
    page.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.goto(f"{server.url}/tables/{table.id}")
    expect(page.locator(".lately")).to_contain_text("led by Zanzibar")
    table.post("/strikes", 2, move=1, field="characters.0.name")
    expect(page.locator(".lately")).to_contain_text("led by [struck 1]")
    page.get_by_role("button", name="I am Player 2").tap()
    expect(page.locator(".story")).to_contain_text("led by [struck 1]")


def test_a_sheet_that_is_being_reworded_does_not_bring_a_struck_name_back(new_page, server):
    table = story_led_by(server, "Zanzibar")
    page = open_as(new_page(), table, 0)
    for name in ("Out of turn…", "Change the words on your sheets"):
        page.get_by_role("button", name=name).click()
    organization = page.get_by_label("Organization", exact=True)
    organization.fill("The Lamp")
    leader = page.get_by_label("Leader: Name", exact=True)
    expect(leader).to_have_value("Zanzibar")
    table.post("/strikes", 1, move=1, field="characters.0.name")
    expect(leader).to_have_value("[struck 1]")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    sheet = table.read()["view"]["organizations"][0]
    assert (sheet["name"], sheet["characters"][0]["name"]) == ("The Lamp", "[struck 1]")
    assert "Zanzibar" not in page.evaluate("JSON.stringify(localStorage)")
