"""A seat outlasts the loss of script storage or of the cookie, and is forgotten only on purpose."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, answer, tokens_held
from tests.support.devices import Device
from tests.support.proxy import nginx_as_documented
from tests.support.server import Table, eventually

BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
  });
"""
EXCHANGE = "**/api/device"
SEATS = "/static/table/web/lib/held-seats.js"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def my_tables(page):
    return page.get_by_role("region", name="My tables").get_by_role("listitem")


def open_private_link(page, table, seat):
    url = f"{table.server.url}/tables/{table.id}"
    page.goto(f"{url}#seat={table.tokens[seat]}")
    page.wait_for_url(url)
    return page


def play_now(page, url):
    page.goto(url)
    page.get_by_role("article", name="The Auxiliary Units").get_by_text("Play now").click()
    page.wait_for_url("**/tables/*")
    expect(answer(page, "place:airport")).to_be_visible()


def with_seats(page, script):
    """Call the module that every page uses, as `seats`."""
    return page.evaluate(f"import('{SEATS}').then(async (seats) => {script})")


def kept_for(page, server):
    [cookie] = page.context.cookies()
    return Device(server, cookie["value"]).held()


def exchanges_under_way(context):
    requests = set()
    context.on("request", lambda it: it.url.endswith("/api/device") and requests.add(it))
    context.on("requestfinished", lambda it: it in requests and requests.remove(it))
    return requests


def erase_storage(page):
    page.evaluate("localStorage.clear()")


def block_cookies(page, server):
    """Only one route reads or sets a cookie, so it is enough to strip them there."""

    def without_cookies(route):
        body, cookie = route.request.post_data_json, {"Cookie": ""}
        route.fulfill(json=server.http.post("/api/device", json=body, headers=cookie).json())

    page.route(EXCHANGE, without_cookies)


def test_a_game_against_a_bot_outlasts_erased_storage_under_a_proxys_prefix(new_page, tmp_path):
    page = new_page(PHONE)
    with nginx_as_documented(tmp_path) as url:
        play_now(page, url)
        [cookie] = page.context.cookies()
        assert (cookie["path"], cookie["httpOnly"]) == ("/games/", True)
        erase_storage(page)
        page.goto(url)
        expect(my_tables(page)).to_contain_text(["Your turn"])
        erase_storage(page)
        my_tables(page).get_by_role("link").tap()
        expect(answer(page, "place:airport")).to_be_visible()


def test_an_older_releases_seats_are_adopted_and_either_store_alone_keeps_them(new_page, server):
    table, page = server.open_table(), new_page()
    page.goto(f"{server.url}/healthz")
    held = f'[[1, "{table.tokens[1]}"]]'
    page.evaluate(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.evaluate("localStorage.setItem('backroom.name', 'Friend')")
    for lose in (lambda: None, page.context.clear_cookies, lambda: erase_storage(page)):
        lose()
        page.goto(server.url)
        expect(my_tables(page)).to_contain_text(["Waiting for Player 1"])
        assert kept_for(page, server) == {(table.id, 1): table.tokens[1]}
    assert tokens_held(page, table.id) == {1: table.tokens[1]}
    assert with_seats(page, "seats.usualName()") == "Friend"


def test_damaged_storage_is_mended_from_the_servers_copy(new_page, server):
    table = server.open_table()
    page = open_private_link(new_page(), table, 0)
    page.evaluate(f"localStorage.setItem('backroom.table.{table.id}', '[[0, ')")
    page.reload()
    expect(answer(page, "place:airport")).to_be_visible()


def test_a_revoked_seat_does_not_come_back(new_page, server):
    revoked, lasting, page = server.open_table(), server.open_table(game="miles"), new_page()
    for table in (revoked, lasting):
        open_private_link(page, table, 0)
    revoked.post("/revoke", 0)
    page.goto(server.url)
    expect(my_tables(page).filter(has_text="Auxiliary")).to_contain_text("a new private link")
    erase_storage(page)
    page.reload()
    expect(my_tables(page)).to_contain_text(["20.6 Miles"])
    expect(my_tables(page)).to_have_count(1)


def test_forget_warns_with_the_server_unreachable_and_holds_until_the_link_is_opened_again(
    new_page, server
):
    table = server.open_table()
    page = open_private_link(new_page(PHONE), table, 0)
    page.route("**/api/**", lambda route: route.abort())
    page.goto(server.url)
    expect(my_tables(page)).to_contain_text(["The server cannot be reached"])
    button(page, f"Forget Table {table.id[:8]}").click()
    expect(page.get_by_role("dialog")).to_contain_text("you cannot get it back")
    assert tokens_held(page, table.id) == {0: table.tokens[0]}
    button(page, "Forget it").click()
    expect(my_tables(page)).to_have_count(0)
    assert kept_for(page, server) != {}

    page.unroute("**/api/**")
    page.reload()
    eventually(lambda: kept_for(page, server) == {})
    erase_storage(page)
    page.reload()
    assert with_seats(page, "seats.loadSeats().then(seats.tablesWithHeldSeats)") == []

    open_private_link(page, table, 0)
    erase_storage(page)
    page.reload()
    expect(answer(page, "place:airport")).to_be_visible()


def test_a_finished_game_is_forgotten_without_a_warning(new_page, server):
    table = server.open_table()
    page = open_private_link(new_page(), table, 0)
    table.post("/resign", 1)
    page.goto(server.url)
    button(page, "Forget The Auxiliary Units").click()
    expect(my_tables(page)).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("script", ["", BLOCK_STORAGE], ids=["storage", "no storage"])
def test_another_tab_learns_of_a_seat_that_is_taken_or_forgotten(new_page, server, script):
    table, home = server.open_table(), new_page()
    home.context.add_init_script(f"{script}; window.setInterval = () => 0")  # so nothing polls
    home.goto(server.url)
    with_seats(home, "seats.loadSeats()")
    other = open_private_link(home.context.new_page(), table, 0)
    expect(my_tables(home)).to_have_count(1)
    with_seats(other, f"seats.forgetTable('{table.id}')")
    expect(my_tables(home)).to_have_count(0)


def test_a_seat_taken_while_another_first_tab_awaits_its_cookie_is_not_lost(new_page, server):
    table, slow, held_back = server.open_table(), new_page(), []
    slow.context.add_init_script(BLOCK_STORAGE)
    slow.route(EXCHANGE, held_back.append, times=1)
    unanswered = exchanges_under_way(slow.context)
    with slow.expect_request(EXCHANGE):
        slow.goto(server.url)
    quick = open_private_link(slow.context.new_page(), table, 0)
    # The reply to any other exchange would set the quick tab's cookie again.
    eventually(lambda: with_seats(slow, "seats.tablesWithHeldSeats()") and len(unanswered) == 1)
    late = server.http.post("/api/device", json={}, headers={"Cookie": ""})
    held_back[0].fulfill(json=late.json(), headers={"Set-Cookie": late.headers["set-cookie"]})
    expect(my_tables(slow)).to_have_count(1)
    assert slow.context.cookies()[0]["value"] == late.cookies["backroom-device"]
    quick.reload()
    expect(answer(quick, "place:airport")).to_be_visible()


def test_with_storage_blocked_the_page_watches_plays_and_keeps_its_seat(new_page, server):
    table, page = server.open_table(), new_page(PHONE)
    page.context.add_init_script(BLOCK_STORAGE)
    page.goto(f"{server.url}/tables/{table.id}")
    expect(page.locator("#prompt")).to_contain_text("Player 1 must place a cell")
    play_now(page, server.url)
    button(page, "Menu").click()
    page.get_by_label("Play a sound").check()
    expect(page.get_by_text("closing this tab loses your seat")).to_have_count(0)
    later = page.context.new_page()
    page.close()
    later.goto(server.url)
    expect(my_tables(later)).to_contain_text(["Your turn"])


def test_with_cookies_blocked_too_it_plays_until_the_tab_is_closed_and_says_so(new_page, server):
    page = new_page(PHONE)
    page.add_init_script(BLOCK_STORAGE)
    block_cookies(page, server)
    play_now(page, server.url)
    page.reload()
    warning = page.get_by_role("status").filter(has_text="closing this tab loses your seat")
    warning.get_by_role("button", name="Close").click()
    with page.expect_response("**/moves") as moved:
        answer(page, "place:airport").tap()
    assert moved.value.ok
    assert page.context.cookies() == []


def test_an_app_on_an_iphones_home_screen_can_be_given_a_link(new_page, server):
    table, page = server.open_table(), new_page(PHONE)
    page.add_init_script("navigator.standalone = true")
    page.goto(server.url)
    button(page, "Open a link…").click()
    page.get_by_label("Link", exact=True).fill("about:blank")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(f"begin with {server.url}/")
    link = f"{server.url}/tables/{table.id}#seat={table.tokens[0]}"
    page.get_by_label("Link", exact=True).fill(link)
    page.keyboard.press("Enter")
    expect(answer(page, "place:airport")).to_be_visible()


def test_a_first_game_keeps_its_guide_when_storage_is_erased(new_page, server):
    opened = server.http.post("/api/games/auxiliary/first-games").json()
    table = Table(server, opened["id"]).seat_everyone(["human"])
    page = open_private_link(new_page(), table, 0)
    erase_storage(page)
    page.goto(server.url)
    my_tables(page).get_by_role("link").click()
    expect(page.locator("#guide")).not_to_be_empty()
