"""The home page's ways into a game, and the lobby."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    answer,
    lose_next_reply,
    open_as,
    overflows_sideways,
    set_up_table,
)
from tests.support.layout import (
    SCREENS,
    TELEVISION,
    device,
    keep_screenshot,
    open_panel,
    out_of_view,
)
from tests.support.server import Table

HERE, FRIEND = "Person on this device", "Friend, by link"
SMALL_PHONE = device(SCREENS["small phone"])
BETWEEN_TAPS_MS = 200
LEFTS_OF_PARTS = """(line) => [...line.childNodes].map((part) => {
  const range = new Range();
  range.selectNode(part);
  return range.getBoundingClientRect().left;
})"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def table_of(page, server):
    return Table(server, page.url.rpartition("/")[2])


def names_at(table):
    return [seat["name"] for seat in table.read()["seats"]]


def hosting(page, server, friends=2):
    set_up_table(page, server.url, [HERE, *[FRIEND] * friends], ["Host"], waits_for_host=True)
    expect(page.locator(".lobby-seats .own")).to_contain_text("Host")
    return table_of(page, server)


def join(page, host, name):
    page.goto(host.url)
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    expect(page.locator(".lobby-seats .own")).to_contain_text(name)
    return page


def change_seat(page, number, choice):
    button(page, f"Change seat {number}").click()
    button(page, choice).click()
    expect(page.locator("dialog.seat-choices[open]")).to_have_count(0)


def tap_twice(page, target):
    box = target.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*place)
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    page.touchscreen.tap(*place)


def test_two_taps_two_tabs_and_a_lost_reply_take_one_seat(new_page, server):
    host, friend = new_page(), new_page(PHONE)
    table = hosting(host, server, friends=3)
    expect(button(host, "Take a seat")).to_have_count(0)
    expect(host.locator(".lobby-table .primary")).to_have_count(0)

    other_tab = friend.context.new_page()
    for tab in (other_tab, friend):
        tab.goto(host.url)
        tab.get_by_label("Your name").fill("Friend")
    held_up = []
    other_tab.route("**/seats", lambda route, _: held_up.append(route))
    with other_tab.expect_request("**/seats"):
        button(other_tab, "Take a seat").tap()
    lose_next_reply(friend, "**/seats")
    tap_twice(friend, button(friend, "Take a seat"))
    expect(friend.locator(".lobby-seats .own")).to_contain_text("Friend")
    with other_tab.expect_response("**/seats"):
        held_up[0].continue_()
    expect(other_tab.locator(".lobby-seats .own")).to_contain_text("Friend")
    assert names_at(table) == ["Host", "Friend", None, None]

    button(host, "Share this device…").click()
    host.get_by_label("Their name").fill("Player 3")
    button(host, "Seat them here").dblclick()
    expect(host.locator(".lobby-seats .own")).to_have_count(2)
    assert names_at(table) == ["Host", "Friend", "Player 3", None]


def test_a_lost_reply_to_the_last_seat_still_leads_to_playing_it(new_page, server):
    table, page = server.open_table(sit=False), new_page(PHONE)
    table.sit(1, "Host")
    page.goto(f"{server.url}/tables/{table.id}")
    lose_next_reply(page, "**/seats")
    button(page, "Take a seat").tap()
    expect(answer(page, "place:airport")).to_be_visible()


def test_the_host_frees_fills_and_removes_seats_and_every_page_follows(new_page, server):
    host = new_page(SMALL_PHONE)
    table = hosting(host, server, friends=3)
    stranger, friend = join(new_page(), host, "Stranger"), join(new_page(PHONE), host, "Friend")
    for page, words in ((stranger, "Am I at the right table?"), (friend, "Hello")):
        page.get_by_label("Say something").fill(words)
        page.keyboard.press("Enter")
        expect(host.get_by_role("log")).to_contain_text(words)
    friend.get_by_label("Say something").fill("Half a sen")
    expect(button(friend, "Change seat 2")).to_have_count(0)

    change_seat(host, 2, "Free the seat")
    expect(stranger.get_by_text("The host has freed your seat.")).to_be_visible()
    change_seat(host, 4, "Easy bot")
    change_seat(host, 2, "Remove the seat")
    expect(friend.locator(".lobby-seats li")).to_contain_text(["Host", "Friend you", "Bot easy"])
    expect(friend.locator(".talk-line")).to_contain_text(["Stranger:", "Friend:"])
    expect(friend.locator(".lobby h2").first).to_have_text("Waiting for Host to start")

    tap_twice(host, button(host, "Start the game"))
    answer(host, "place:airport").tap()
    expect(answer(friend, "place:training")).to_be_visible()
    expect(open_panel(friend, "Log").get_by_text("leads the")).to_have_count(3)
    talk = open_panel(friend, "Talk")
    expect(talk.locator(".talk-line")).to_contain_text(["Stranger:", "Friend:"])
    expect(talk.get_by_label("Say something")).to_have_value("Half a sen")
    assert names_at(table) == ["Host", "Friend", "Bot"]


def test_half_a_line_outlasts_renumbering_and_the_start_while_its_writer_is_away(new_page, server):
    host, friend = new_page(), new_page(PHONE)
    table = hosting(host, server, friends=3)
    for seat in (1, 2):
        table.sit(seat, "Stranger")
    join(friend, host, "Friend").get_by_label("Say something").fill("Half a sen")
    friend.goto(server.url)
    change_seat(host, 2, "Remove the seat")
    expect(host.locator(".lobby-seats li")).to_have_count(3)
    friend.goto(host.url)
    expect(friend.get_by_label("Say something")).to_have_value("Half a sen")
    friend.goto(server.url)
    change_seat(host, 2, "Remove the seat")
    expect(host.locator(".lobby-seats li")).to_have_count(2)
    button(host, "Start the game").click()
    expect(answer(host, "place:airport")).to_be_visible()
    friend.goto(host.url)
    expect(open_panel(friend, "Talk").get_by_label("Say something")).to_have_value("Half a sen")


def test_a_host_who_shares_a_device_is_present_and_may_leave_it_to_the_other(new_page, server):
    first, shared = new_page(), new_page(PHONE)
    table = hosting(first, server)
    join(shared, first, "Friend")
    change_seat(first, 1, "Leave the table")
    expect(shared.locator(".lobby-seats")).not_to_contain_text("Host")
    button(shared, "Share this device…").tap()
    shared.get_by_label("Their name").fill("Player 1")
    button(shared, "Seat them here").tap()
    expect(shared.locator(".lobby-seats .own")).to_have_count(2)
    shared.reload()
    table.tokens[2] = table.sit(2, "Player 3").json()["token"]
    expect(button(shared, "Start the game")).to_be_visible()
    assert table.wait_until(lambda seen: seen["lobby"]["host_is_present"])["lobby"]["host"] == 1
    assert table.post("/start", 2).status_code == 403

    change_seat(shared, 2, "Leave the table")
    expect(shared.locator(".lobby-seats .own")).to_contain_text(["Player 1"])
    button(shared, "Share this device…").tap()
    shared.get_by_label("Their name").fill("Friend")
    button(shared, "Seat them here").tap()
    expect(shared.get_by_role("dialog")).to_have_count(0)
    button(shared, "Start the game").tap()
    expect(shared.get_by_text("Pass the device to Player 1")).to_be_visible()


def test_a_player_renames_and_leaves_and_the_next_host_starts_with_bots(new_page, server):
    host = new_page()
    table = hosting(host, server)
    friend = join(new_page(SMALL_PHONE), host, "Frend")
    change_seat(friend, 2, "Change my name…")
    friend.get_by_label("New name").fill(" ")
    button(friend, "Rename").tap()
    expect(friend.locator("dialog .error")).to_have_text("A name cannot be empty.")
    expect(friend.get_by_label("New name")).to_have_attribute("aria-invalid", "true")
    friend.get_by_label("New name").fill("Friend")
    button(friend, "Rename").tap()
    expect(host.locator(".lobby-seats")).to_contain_text("Friend")

    change_seat(host, 1, "Leave the table")
    expect(host.locator(".game")).to_have_count(3)
    expect(host.locator("#my-tables li")).to_have_count(0)
    button(friend, "Start with 2 bots…").tap()
    button(friend, "Start with 2 bots").tap()
    expect(answer(friend, "place:training")).to_be_visible()
    assert names_at(table) == ["Bot 1", "Friend", "Bot 2"]
    friend.goto(server.url)
    expect(friend.get_by_label("Play as")).to_have_value("Friend")


def test_word_of_an_unreachable_server_goes_from_the_lobby_when_it_is_back(new_page, server):
    host = new_page()
    hosting(host, server)
    host.context.set_offline(True)
    button(host, "Add a seat").click()
    expect(host.locator(".lobby-table .error")).to_contain_text("cannot be reached")
    host.context.set_offline(False)
    expect(host.locator(".lobby-table .error")).to_have_text("")


def test_the_games_wait_for_my_tables_so_that_nothing_moves_under_a_tap(new_page, server):
    page, held_up = new_page(PHONE), []
    hosting(page, server)
    page.route("**/summary", lambda route, _: held_up.append(route))
    page.clock.pause_at(0)
    with (
        page.expect_request("**/summary"),
        page.expect_request_finished(lambda request: request.url.endswith("/games")),
    ):
        page.goto(server.url)
    page.evaluate("fetch('healthz').then((reply) => reply.text())")
    assert page.locator(".game").count() == 0
    held_up[0].continue_()
    expect(page.locator(".game")).to_have_count(3)
    assert page.locator("#my-tables li").count() == 1


def test_my_tables_keeps_the_time_after_names_that_read_from_the_right(new_page, server):
    table, page = server.open_table(sit=False), new_page(PHONE)
    table.tokens = {seat: table.sit(seat, "مضيف").json()["token"] for seat in (0, 1)}
    open_as(page, table, 0).goto(server.url)
    lefts = page.locator("#my-tables small").evaluate(LEFTS_OF_PARTS)
    assert len(lefts) > 2
    assert lefts == sorted(lefts)


def count_tables(server):
    with closing(sqlite3.connect(server.database.removeprefix("sqlite:///"))) as database:
        return database.execute("select count(*) from tables").fetchone()[0]


def test_play_now_opens_one_table_under_the_remembered_name(new_page, server):
    page = new_page(SMALL_PHONE)
    page.goto(server.url)
    page.get_by_label("Play as").fill("Host")
    page.reload()
    tables_before = count_tables(server)
    lose_next_reply(page, "**/api/tables")
    play_now = button(page, "Play now").first
    play_now.tap()
    expect(page.get_by_role("alert").first).to_contain_text("cannot be reached")
    play_now.tap()
    expect(answer(page, "place:airport")).to_be_visible()
    assert names_at(table_of(page, server)) == ["Host", "Bot"]
    assert count_tables(server) == tables_before + 1


def test_back_closes_the_form_and_never_reopens_it(new_page, server):
    page = new_page(SMALL_PHONE)
    page.goto(f"{server.url}/tables/0")
    page.goto(f"{server.url}/#auxiliary")  # where "Play a whole game" leads
    button(page, "Open the table").tap()
    expect(answer(page, "place:airport")).to_be_visible()
    page.go_back()
    expect(page.locator("#my-tables li")).to_have_count(1)
    expect(page.locator(".game")).to_have_count(3)
    expect(page.get_by_role("dialog")).to_have_count(0)

    for close in (page.go_back, button(page, "Close").tap):
        button(page, "Set up a game").first.tap()
        page.wait_for_url("**/#auxiliary")
        close()
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.wait_for_url(f"{server.url}/")
    button(page, "Rules").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("Rules of")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.url == f"{server.url}/"
    page.go_back()
    assert page.url.endswith("/tables/0")


def test_the_form_fills_a_phone_and_marks_the_faulty_field(new_page, server):
    page = new_page(SMALL_PHONE)
    page.goto(f"{server.url}/#auxiliary")
    assert page.get_by_role("dialog").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.get_by_text("Options", exact=True).tap()
    cells, name = page.get_by_label("Starting cells"), page.get_by_label("Name for seat 1")
    for field, faulty, sound, told in (
        (cells, "6", "2", "cannot be more than cells"),
        (cells, "", "2", "Starting cells: "),
        (name, "\N{ZERO WIDTH SPACE}", "Host", "A name cannot be empty."),
    ):
        field.fill(faulty)
        button(page, "Open the table").tap()
        expect(page.locator("dialog .error")).to_contain_text(told)
        expect(field).to_have_attribute("aria-invalid", "true")
        assert out_of_view(page, "[aria-invalid]", "dialog .error", "dialog .primary") == []
        field.fill(sound)


@pytest.mark.parametrize("size", [*SCREENS.values(), TELEVISION], ids=str)
def test_each_screen_shows_what_to_do_next_without_scrolling(new_page, server, size):
    host, friend = new_page(device(size)), new_page(device(size))
    host.goto(server.url)
    expect(host.locator(".game")).to_have_count(3)
    keep_screenshot(host, "home")
    assert out_of_view(host, ".game:first-child .ways-in button") == []
    table = hosting(host, server, friends=3)
    keep_screenshot(host, "lobby")
    assert out_of_view(host, ".lobby-seats li", ".start", ".invitation .row", ".chat-box") == []
    friend.goto(host.url)
    expect(button(friend, "Take a seat")).to_be_visible()
    assert out_of_view(friend, ".sit input", ".sit button") == []

    for seat in (1, 2, 3):
        table.tokens[seat] = table.sit(seat, "W" * 24).json()["token"]
    table.post("/chat", 1, text="Long " * 199)
    table.post("/chat", 2, text="Ready")
    expect(button(host, "Start the game")).to_be_visible()
    expect(host.locator(".talk-line").last).to_contain_text("Ready")
    expect(host.locator(".talk-line").last).to_be_in_viewport()
    keep_screenshot(host, "full-lobby")
    assert out_of_view(host, ".start", ".talk-line:last-child p", ".chat-box") == []
    assert not overflows_sideways(host)
