"""Seats through a revoked link, a rematch, a fork and a proposal for a stand-in."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, answer, lose_next_reply, open_as
from tests.support.layout import open_panel, out_of_view
from tests.support.server import Table

LONGEST_NAME = "Player " + "x" * 17


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def by_link(page, table, seat):
    page.goto(f"{table.server.url}/tables/{table.id}#seat={table.tokens[seat]}")
    expect(page.locator("#play")).to_be_visible()
    return page


def chosen_for(page, seat):
    return page.get_by_label(f"Seat {seat}", exact=True).locator("option:checked")


def open_fork_form(page, server, table_id, move, eyes):
    page.goto(f"{server.url}/replays/{table_id}#move={move}&eyes={eyes}")
    expect(page.locator("#play")).to_have_attribute("data-moves", str(move))
    button(page, "Play on from here").click()


def test_a_revoked_link_loses_the_seat_on_other_devices_but_not_in_other_tabs(new_page, server):
    table = server.open_table(pace="instant")
    own, other_device = by_link(new_page(), table, 0), by_link(new_page(PHONE), table, 0)
    other_tab = own.context.new_page()
    other_tab.goto(own.url)
    button(own, "Menu").click()
    button(own, "Use my seat on another device").click()
    link = own.get_by_label("Private link")
    old_link = link.input_value()
    button(own, "Revoke this link…").click()
    lose_next_reply(own, "**/revoke")
    button(own, "Revoke it").click()
    expect(other_device.get_by_text("The old one no longer opens it.")).to_be_visible()
    expect(own.locator("dialog.confirm .error")).to_contain_text("cannot be reached")
    button(own, "Revoke it").click()
    expect(link).not_to_have_value(old_link)

    other_device.goto(old_link)
    expect(other_device.get_by_text("This private link holds no seat.")).to_be_visible()
    answer(other_tab, "place:airport").click()
    other_device.goto(link.input_value())
    expect(other_device.locator("#viewer")).to_contain_text("Player 1")


@pytest.mark.parametrize("requests_answered", [0, 1])
def test_a_revoker_who_is_cut_off_finds_the_seat_under_my_tables(
    new_page, server, requests_answered
):
    """The page never hears the reply, and can ask only so often what has become of its seat."""
    table, asked = server.open_table(pace="instant"), []
    page = by_link(new_page(), table, 0)

    def cut_off(route):
        asked.append(route)
        (route.continue_ if len(asked) <= requests_answered else route.abort)()

    for name in ("Menu", "Use my seat on another device", "Revoke this link…"):
        button(page, name).click()
    lose_next_reply(page, "**/revoke")
    page.route("**/holdings", cut_off)
    button(page, "Revoke it").click()
    expect(button(page, "Back to the table")).to_be_visible()
    page.unroute("**/holdings")
    page.goto(server.url)
    expect(my_tables(page)).to_contain_text(["Your turn"])
    my_tables(page).get_by_role("link").click()
    expect(answer(page, "place:airport")).to_be_visible()


def with_rematch(server):
    """A finished table, and its rematch, to which the first seat's player has come."""
    table = server.open_table(pace="instant")
    table.post("/resign", 0)
    rematch = Table(server, table.post("/rematch", 0, keep_seats=True).json()["id"])
    rematch.tokens = table.tokens
    rematch.post("/seats", name="Player 1", token=table.tokens[0])
    return table, rematch


def in_ending(page, name):
    return page.locator("dialog.ending").get_by_role("button", name=name, exact=True)


def my_tables(page):
    return page.get_by_role("region", name="My tables").get_by_role("listitem")


@pytest.mark.parametrize("loses_reply", [False, True])
def test_revoking_at_a_finished_table_keeps_the_rematch_for_this_device_alone(
    new_page, server, loses_reply
):
    table, rematch = with_rematch(server)
    own, other_device = by_link(new_page(), table, 1), by_link(new_page(PHONE), table, 1)
    in_ending(other_device, "Join the rematch").tap()
    other_device.wait_for_url(f"**/{rematch.id}")
    other_tab = own.context.new_page()
    other_tab.goto(other_device.url)
    expect(other_tab.locator("#viewer")).to_contain_text("Player 2")
    in_ending(own, "Close").click()
    button(own, "Menu").click()
    button(own, "Use my seat on another device").click()
    button(own, "Revoke this link…").click()
    if loses_reply:
        lose_next_reply(own, "**/revoke")
    button(own, "Revoke it").click()
    expect(other_device.get_by_text("The old one no longer opens it.")).to_be_visible()
    rematch.play(0, "place:airport")
    expect(answer(other_tab, "place:training")).to_be_visible()
    own.goto(server.url)
    expect(my_tables(own)).to_contain_text(["Your turn", "Player 2 wins"])


@pytest.mark.parametrize("way", ["button", "link"])
def test_a_player_who_is_late_for_a_rematch_is_told_why_once(new_page, server, way):
    table, rematch = with_rematch(server)
    page = by_link(new_page(PHONE), table, 1)
    rematch.post("/start", 0)
    if way == "button":
        in_ending(page, "Join the rematch").tap()
    else:
        page.goto(f"{server.url}/tables/{rematch.id}")
    expect(page.get_by_text("The game has started without you")).to_be_visible()
    page.reload()
    expect(page.locator("#play")).to_be_visible()


@pytest.mark.parametrize("is_listed_first", [True, False])
def test_my_tables_shows_a_waiting_rematch_and_forgetting_the_old_game_keeps_it(
    new_page, server, is_listed_first
):
    table = server.open_table(pace="instant")
    table.post("/resign", 0)
    page = by_link(new_page(PHONE), table, 1)
    page.goto(server.url)
    expect(my_tables(page)).to_contain_text(["Player 2 wins"])
    table.post("/rematch", 0, keep_seats=True)
    if is_listed_first:
        page.reload()
        expect(my_tables(page)).to_contain_text(["A rematch is waiting", "Player 2 wins"])
    my_tables(page).filter(has_text="Player 2 wins").get_by_role("button").tap()
    expect(my_tables(page)).to_have_text([re.compile("A rematch is waiting")])
    my_tables(page).get_by_role("link").tap()
    expect(page.locator(".lobby-seats .own")).to_contain_text("Player 2")


def test_a_finished_table_is_not_forgotten_unasked_while_the_server_cannot_say(new_page, server):
    table = server.open_table(pace="instant")
    table.post("/resign", 0)
    page = by_link(new_page(PHONE), table, 1)
    page.goto(server.url)
    expect(my_tables(page)).to_contain_text(["Player 2 wins"])
    page.context.set_offline(True)
    my_tables(page).get_by_role("button").tap()
    expect(page.get_by_role("dialog")).to_contain_text("you cannot get it back")


def test_word_of_an_unreachable_server_goes_from_the_rematch_when_it_is_back(new_page, server):
    table, _ = with_rematch(server)
    page = by_link(new_page(PHONE), table, 1)
    expect(in_ending(page, "Join the rematch")).to_be_visible()
    page.context.set_offline(True)
    in_ending(page, "Join the rematch").tap()
    expect(page.locator("dialog .rematch .error")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("dialog .rematch .error")).to_have_text("")


def test_a_rematch_gives_each_player_their_own_seat_on_every_device(new_page, server):
    table = server.open_table(sit=False, pace="instant")
    table.tokens = {seat: table.sit(seat, LONGEST_NAME).json()["token"] for seat in (0, 1)}
    laptop, phone = by_link(new_page(), table, 1), by_link(new_page(PHONE), table, 1)
    rival, stranger = by_link(new_page(), table, 0), new_page()
    table.post("/resign", 0)
    laptop.get_by_role("dialog").get_by_role("button", name="Rematch").dblclick()
    expect(laptop.locator(".lobby h2").first).to_have_text(f"Waiting for {LONGEST_NAME}")
    phone.get_by_role("dialog").get_by_role("button", name="Join the rematch").tap()
    stranger.goto(laptop.url)
    for page in (laptop, phone):
        expect(page.locator(".lobby-seats .own")).to_contain_text("(2) you")
    expect(stranger.get_by_text("No seat is free.")).to_be_visible()
    for page in (laptop, phone, stranger):
        expect(button(page, "Take a seat")).to_have_count(0)

    rival.goto(laptop.url)  # by a link, and not by the button
    answer(rival, "place:airport").click()
    for page in (laptop, phone):
        expect(answer(page, "place:training")).to_be_visible()
    expect(stranger.locator("#viewer")).to_have_text("Watching")


def test_a_rematch_against_a_bot_is_found_by_a_second_device(new_page, server):
    table = server.open_table(["human", "random"], pace="instant")
    laptop, phone = by_link(new_page(), table, 0), by_link(new_page(PHONE), table, 0)
    table.post("/resign", 0)
    laptop.get_by_role("dialog").get_by_role("button", name="Rematch").click()
    expect(answer(laptop, "place:airport")).to_be_visible()
    phone.goto(laptop.url)
    expect(answer(phone, "place:airport")).to_be_visible()


def test_playing_on_keeps_each_player_in_their_own_seat(new_page, server):
    table = server.open_table(["human", "human", "random"], pace="instant")
    table.play(0, "place:airport")
    table.post("/resign", 0)
    table.post("/resign", 1)
    second, first = by_link(new_page(PHONE), table, 1), by_link(new_page(), table, 0)
    open_fork_form(second, server, table.id, move=1, eyes=1)
    for seat, choice in enumerate(("Kept for Player 1", "Person on this device", "Bot: random"), 1):
        expect(chosen_for(second, seat)).to_have_text(choice)
    button(second, "Open the table").tap()
    expect(second.locator(".lobby h2").first).to_have_text("Waiting for Player 1")
    first.goto(second.url)
    expect(first.locator("#viewer")).to_contain_text("Player 1")
    expect(answer(second, "place:training")).to_be_visible()

    open_fork_form(first, server, table.id, move=2, eyes=0)
    expect(first.get_by_role("dialog")).to_contain_text("Player 1 had resigned by now")
    first.get_by_label("Seat 2", exact=True).select_option("random")
    button(first, "Open the table").click()
    first.wait_for_url("**/tables/*")
    expect(first.locator("#viewer")).to_contain_text("Player 1")


def test_playing_on_from_an_upload_seats_the_player_whose_decision_is_looked_at(new_page, server):
    table = server.open_table(["random", "human"], pace="instant")
    table.play_on(random.Random(1), moves=1)
    table.post("/resign", 1)
    record = table.request("GET", "/record").json()
    uploaded = server.http.post("/api/records", json=record).json()["id"]
    page = new_page(PHONE)
    open_fork_form(page, server, uploaded, move=1, eyes=1)
    expect(chosen_for(page, 1)).to_have_text("Bot: normal")
    button(page, "Open the table").tap()
    expect(page.locator("#prompt-panel.your-move")).to_be_visible()
    seen = Table(server, page.url.rpartition("/")[2]).read()
    assert (seen["moves"], [seat["name"] for seat in seen["seats"]]) == (1, ["Bot", "Player 2"])


def test_a_thinking_player_is_asked_first_and_a_declined_newcomer_is_told(new_page, server):
    table = server.open_table(absence_seconds=4, one_vote_seats_a_newcomer=True)
    thinker, other = open_as(new_page(PHONE), table, 0), open_as(new_page(), table, 1)
    newcomer = new_page(PHONE)
    newcomer.goto(other.url)
    button(newcomer, "Offer to stand in").tap()
    newcomer.get_by_label("Your name").fill("Newcomer")
    button(newcomer, "Offer").tap()
    button(other, "Keep waiting").click()
    expect(newcomer.get_by_text("the table would rather wait for Player 1")).to_be_visible()

    button(other, "Propose a bot").click()
    expect(other.locator("#attendance")).to_contain_text("Player 1 has the table open")
    expect(thinker.locator("#attendance")).to_contain_text("Are you there, Player 1?")
    assert out_of_view(thinker, "#attendance button") == []
    button(thinker, "I am here").tap()
    answer(thinker, "place:airport").tap()
    log = open_panel(other, "Log")
    expect(log).to_contain_text("Player 1 is here, so nobody else stands in.")
    expect(log).not_to_contain_text("away")
