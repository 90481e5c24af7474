"""Deleting a table from its menu, and what open pages and "My tables" then do."""

import json

from playwright.sync_api import expect

from tests.support.browser import PHONE, lose_next_reply, open_as, overflows_sideways
from tests.support.command import run
from tests.support.deleting import finished, host_deletes, is_deleted, rematch_of, seated
from tests.support.layout import keep_screenshot, open_panel
from tests.support.server import eventually

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def expect_deleted(page):
    expect(page.get_by_role("heading", name="This table has been deleted.")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def look_at(page, name):
    keep_screenshot(page, f"deleting-{name}")
    assert not overflows_sideways(page)


def test_one_asks_and_the_other_declines_and_later_agrees(server, new_page):
    table = seated(server, game="miles")
    ann, bob = (open_as(new_page(SMALL_PHONE), table, seat) for seat in (0, 1))
    open_panel(ann, "Talk")
    ann.locator("[data-draft^='backroom.chat']").fill("Half typed")
    press(ann, "Menu", "Delete this table…")
    look_at(ann, "asking")
    lose_next_reply(ann, "**/deletion")
    press(ann, "Ask to delete it")
    expect(bob.locator("#attendance")).to_contain_text("Ann asks to delete this table.")
    look_at(bob, "asked")
    press(bob, "Keep the table")
    expect(ann.locator("#attendance")).to_be_empty()
    press(ann, "Ask to delete it")  # the same request again, which has been answered
    expect(ann.get_by_role("dialog")).to_have_count(0)
    assert table.read()["deletion"] is None

    finished(table)
    press(ann, "Close", "Menu", "Delete this table…")
    expect(ann.get_by_role("link", name="Download the record first")).to_be_visible()
    expect(ann.get_by_role("link", name="Your story, as a PDF")).to_be_visible()
    look_at(ann, "asking-after-the-game")
    press(ann, "Ask to delete it")
    expect(ann.locator("#attendance")).to_contain_text("It goes once Bob agrees.")
    bob.goto(server.url)
    expect(bob.locator("#my-tables")).to_contain_text("Asked to delete it")
    bob.locator("#my-tables a").click()
    replay = new_page()
    replay.goto(f"{server.url}/replays/{table.id}")
    expect(replay.get_by_role("link", name="Download the record")).to_be_visible()
    press(bob, "Close", "Agree…", "Delete it now")
    for page in (ann, bob, replay):
        expect_deleted(page)
    look_at(ann, "deleted")
    assert "Half typed" not in ann.evaluate("JSON.stringify(localStorage)")
    for kind in ("tables", "replays", "reviews"):
        replay.goto(f"{server.url}/{kind}/{table.id}")
        expect_deleted(replay)


def test_one_who_asks_just_after_another_is_shown_that_request(server, new_page):
    table = seated(server)
    bob = open_as(new_page(SMALL_PHONE), table, 1)
    expect(bob.locator("#board *").first).to_be_attached()
    press(bob, "Menu", "Delete this table…")
    table.post("/deletion", 0)
    expect(bob.locator("#attendance")).to_contain_text("Ann asks")
    press(bob, "Ask to delete it")
    expect(bob.get_by_role("dialog")).to_contain_text("Ann asks to delete this table.")
    assert not is_deleted(table)
    look_at(bob, "asked-meanwhile")
    press(bob, "Delete it now")
    expect_deleted(bob)


def test_one_who_has_become_the_last_to_agree_is_told_so_first(server, new_page):
    table = seated(server, ["Ann", "Bob", "Cy"])
    request = table.post("/deletion", 0).json()["deletion"]["id"]
    bob = open_as(new_page(SMALL_PHONE), table, 1)
    press(bob, "Agree…")
    table.post("/deletion/votes", 2, request=request, agree=True)
    expect(bob.locator("#attendance")).to_contain_text("It goes once Bob agrees.")
    press(bob, "Agree to delete it")
    expect(bob.get_by_role("button", name="Delete it now")).to_be_visible()
    assert not is_deleted(table)
    press(bob, "Delete it now")
    expect_deleted(bob)


def test_a_download_shows_how_it_stands_and_holds_up_the_deletion(server, new_page):
    table = finished(seated(server, game="miles"))
    table.post("/deletion", 0)
    bob, held = open_as(new_page(SMALL_PHONE), table, 1), []
    bob.route("**/exports/*", lambda route, _: held.append(route))
    press(bob, "Close", "Agree…")
    bob.get_by_role("link", name="Your story, as a PDF").click()
    expect(bob.get_by_text("Making your copy…")).to_be_in_viewport()
    press(bob, "Delete it now")
    expect(bob.get_by_text("once your download has arrived")).to_be_visible()
    assert not is_deleted(table)
    eventually(lambda: held)[0].abort()
    refusal = bob.get_by_text("cannot be reached")
    expect(refusal).to_be_in_viewport(ratio=1)
    box = refusal.bounding_box()
    assert box["y"] + box["height"] <= bob.locator("dialog .form-end").bounding_box()["y"] + 1
    look_at(bob, "download-refused")
    press(bob, "Delete it now")
    expect_deleted(bob)


def test_people_who_share_a_device_answer_together_in_a_lobby(server, new_page):
    table = seated(server, ["Ann", "Bob", "Cy"], waits_for_host=True)
    page = new_page(SMALL_PHONE)
    held = json.dumps([[seat, table.tokens[seat]] for seat in (0, 1)])
    page.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.goto(f"{server.url}/tables/{table.id}")
    table.post("/deletion", 2)
    expect(page.get_by_text("It goes once Ann and Bob agree.")).to_be_visible()
    look_at(page, "lobby")
    press(page, "Agree…")
    expect(page.get_by_role("dialog")).to_contain_text("You answer for Ann and Bob")
    press(page, "Delete it now")
    expect_deleted(page)
    assert is_deleted(table)


def test_my_tables_says_so_once_keeps_the_rematch_and_has_it_again_after_a_restore(
    server, new_page, tmp_path
):
    table = finished(seated(server))
    page = new_page(SMALL_PHONE)
    page.route("**/api/device", lambda route: route.abort())  # so the server keeps no copy
    page.goto(f"{server.url}/tables/{table.id}#seat={table.tokens[0]}")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.goto(f"{server.url}/healthz")
    rematch_of(table)
    assert run("backup", tmp_path / "backup", "--db", server.database).returncode == 0
    host_deletes(table)
    lines = page.locator("#my-tables li")
    page.goto(server.url)
    expect(lines).to_contain_text(["A rematch is waiting", "One of your tables has been deleted."])
    look_at(page, "my-tables")
    page.reload()
    expect(lines).to_have_count(1)
    assert run("restore", tmp_path / "backup", "--db", server.database).returncode == 0
    page.reload()
    expect(lines).to_contain_text(["A rematch is waiting", "Ann wins"])
