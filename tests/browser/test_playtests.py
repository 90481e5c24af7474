"""From a picture on a card to what two groups of people thought of it."""

import io
import json
import random
from zipfile import ZipFile

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import audit, page, press  # noqa: F401 (fixtures)
from tests.browser.test_workshop import CARD, SLOW, open_workshop, save_as
from tests.support.auxiliary import SHORT_TRACK
from tests.support.browser import (
    PHONE,
    answer,
    lose_next_reply,
    open_as,
    overflows_sideways,
    tokens_held,
)
from tests.support.games import GAMES
from tests.support.layout import SCREENS, device, keep_screenshot, out_of_view
from tests.support.pictures import pages_showing, picture, shows
from tests.support.server import ServerProcess, Table

WORKSHOP = "/api/workshop/auxiliary"
PIGEONS = {"training": [{"name": CARD, "copies": 20, "effect": "lower", "amount": 12}]}


def kit(tab, form, label):
    press(tab, "Print…")
    tab.get_by_label("Format").select_option(form)
    press(tab, "Make the kit")
    with tab.expect_download(timeout=SLOW) as download:
        tab.get_by_role("link", name=label).click(timeout=SLOW)
    assert "pigeons-save-2" in download.value.suggested_filename
    return download.value.path().read_bytes()


def group_opens_a_table(tab, server, link, name, rival="heuristic"):
    tab.goto(link)
    expect(tab.get_by_text("its designer sees your names")).to_be_visible()
    press(tab, "Set up a table")
    tab.get_by_label("Name for seat 1").fill(name)
    tab.get_by_label("Seat 2", exact=True).select_option(rival)
    tab.get_by_label("Pace").select_option("instant")
    press(tab, "Open the table")
    tab.wait_for_url("**/tables/*", timeout=SLOW)
    table = Table(server, tab.url.rpartition("/")[2])
    table.tokens = dict(tokens_held(tab, table.id))
    return table


def pin(tab, mark, words=""):
    tab.get_by_role("button", name="Note", exact=True).click()
    if mark:
        press(tab, mark)
    tab.get_by_label("In your own words").fill(words)
    press(tab, "Pin the note")
    expect(tab.get_by_role("dialog")).to_be_hidden()


def test_a_picture_goes_to_two_groups_and_their_notes_come_back(page, audit, new_page, tmp_path):  # noqa: F811
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        version = {"name": "Pigeons", "content": PIGEONS | SHORT_TRACK}
        server.http.post(f"{WORKSHOP}/versions", json=version)
        open_workshop(page, server, "Auxiliary")
        page.get_by_label("Version", exact=True).select_option(label="Pigeons")
        expect(page.get_by_text("Save 1.")).to_be_visible()
        page.locator("#tabs").get_by_role("button", name="Training").click()
        with page.expect_file_chooser() as chooser:
            press(page, "Add a picture…")
        chooser.value.set_files({"name": "bird.png", "mimeType": "image/png", "buffer": picture()})
        expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 300)
        assert shows(page.locator(".preview .card").screenshot())
        audit("picture")

        press(page, "Playtest…")
        save_as(page, "Pigeons")
        link = page.get_by_label("Playtest link").input_value()
        audit("playtest-link")
        page.get_by_role("link", name="Edit its questions").click()
        page.get_by_text("The questions", exact=True).click()
        page.get_by_label("Question 1", exact=True).fill("Were the pigeons fun?")
        press(page, "Save the questions")
        expect(page.get_by_text("Saved.")).to_be_visible()
        audit("questions")

        first = new_page(PHONE)
        table = group_opens_a_table(first, server, link, "North")
        expect(first.locator("#title")).to_contain_text("Pigeons, save 2")
        answer(first, "place:training").click()
        answer(first, "draw").click()
        offer = first.locator(".offer", has=first.locator(f'[data-action="keep:{CARD}"]')).first
        offer.get_by_role("button", name="Enlarge").click()
        expect(first.locator(".enlarged img")).to_have_js_property("naturalWidth", 300)
        assert shows(first.locator(".enlarged .card").screenshot())
        press(first, "Close")
        move = table.read()["moves"]
        pin(first, "Unclear", "Why <b>twelve</b>?")

        second, friend = new_page(PHONE), new_page(PHONE)
        other = group_opens_a_table(second, server, link, "South", "friend")
        friend.goto(second.url)
        expect(friend.get_by_text("its designer sees your names")).to_be_visible()
        friend.get_by_label("Your name").fill("West")
        press(friend, "Take a seat")
        press(second, "Start the game")
        pin(friend, "Dull")
        pin(second, None, "=1+1 is all I do")
        assert not overflows_sideways(second)

        press(page, "Refresh")
        expect(page.get_by_text("have sent 3 notes")).to_be_visible()
        assert "twelve" not in page.content()

        table.play_on(random.Random(1))
        first.get_by_role("dialog").get_by_role("button", name="Answer the designer").click()
        first.get_by_role("group", name="Were the pigeons fun?").get_by_label("4").check()
        first.get_by_label("What would you change?").fill("More pigeons.")
        press(first, "Send to the designer")
        expect(first.get_by_text("Thank you.")).to_be_visible()
        other.post("/resign", 0)

        press(page, "Refresh")
        expect(page.get_by_role("region", name="Games")).to_contain_text("2 games begun, and 2 fin")
        expect(page.get_by_role("region", name="Answers")).to_contain_text("4.0 out of 5")
        expect(page.get_by_text("South resigned")).to_be_visible()
        expect(page.get_by_role("columnheader", name="Bots (")).to_contain_text(
            "games", timeout=SLOW
        )
        audit("feedback")
        with page.expect_download() as download:
            press(page, "Download a workbook")
        notes = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))["notes"]
        assert {(it.value, it.data_type) for it in notes["B"]} >= {("=1+1 is all I do", "s")}

        note = page.locator(".note", has_text="Why <b>twelve</b>?")
        expect(note).to_contain_text("North draws 3 training cards.")
        note.get_by_role("link", name=f"Game 1, move {move}").click()
        expect(page.locator("#advice p")).to_have_text("North: Unclear. Why <b>twelve</b>?")
        expect(page.get_by_role("slider")).to_have_value(str(move))
        expect(page.locator("#play img").first).to_have_js_property("naturalWidth", 300)
        audit("note-in-replay")

        page.goto(f"{server.url}/workshop/auxiliary")
        [printed, *_] = pages_showing(kit(page, "pdf", "Download the PDF"))
        assert CARD in printed.get_text()
        assert "Pigeons, save 2" in printed.get_text()
        faces = ZipFile(io.BytesIO(kit(page, "png", "Download the pictures")))
        assert shows(faces.read("training-carrier-pigeon.png"))
        files = ZipFile(io.BytesIO(kit(page, "tts", "Download the saved object")))
        objects = json.loads(files.read("auxiliary.json"))["ObjectStates"]
        [deck] = [it for it in objects if it["Nickname"] == "Training cards"]
        [sheet] = deck["CustomDeck"].values()
        assert shows(server.http.get(sheet["FaceURL"]).content)


def test_a_note_and_answers_outlast_a_reload_and_a_lost_reply(page, audit, server):  # noqa: F811
    playtest = server.http.post(f"{WORKSHOP}/versions/short/playtests").json()["id"]
    page.goto(f"{server.url}/playtests/{playtest}")
    expect(page.get_by_text("This is a playtest.")).to_be_visible()
    audit("invitation")
    table = group_opens_a_table(page, server, page.url, "North")
    note = page.get_by_role("button", name="Note", exact=True)
    note.click()
    press(page, "Pin the note")
    expect(page.get_by_role("alert").filter(has_text="Choose one of the three")).to_be_visible()
    press(page, "Loved it")
    page.get_by_label("In your own words").fill("Half typ")
    table.play_on(random.Random(1), moves=2)
    page.reload()
    note.click()
    expect(page.get_by_label("In your own words")).to_have_value("Half typ")
    audit("note")
    lose_next_reply(page, "**/feedback/notes")
    press(page, "Pin the note")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    press(page, "Pin the note")
    expect(page.get_by_role("dialog")).to_be_hidden()
    [kept] = table.request("GET", "/feedback", 0).json()["notes"]
    assert (kept["mark"], kept["move"], kept["words"]) == ("loved", 0, "Half typ")

    note.click()
    expect(page.get_by_label("In your own words")).to_have_value("")
    press(page, "Take back")
    expect(page.get_by_label("In your own words")).to_have_value("Half typ")
    expect(page.get_by_text("Your notes")).to_be_hidden()
    press(page, "We are stopping early…")
    page.get_by_label("What would you change?").fill("The length.")
    page.reload()
    note.click()
    press(page, "We are stopping early…")
    expect(page.get_by_label("What would you change?")).to_have_value("The length.")
    audit("answers")
    press(page, "Send to the designer")
    expect(page.get_by_text("Thank you.")).to_be_visible()
    sent = table.request("GET", "/feedback", 0).json()
    assert (sent["notes"], [it["answer"] for it in sent["answers"]]) == ([], ["The length."])


def test_two_who_share_a_phone_keep_their_own_notes_and_answers(new_page, server):
    content = {"rulebook": [{"part": "title", "heading": "", "text": "Pigeon Post"}]}
    version = server.http.post(f"{WORKSHOP}/versions", json={"name": "Two", "content": content})
    playtest = server.http.post(f"{WORKSHOP}/versions/{version.json()['id']}/playtests").json()
    tab = new_page(PHONE)
    tab.goto(f"{server.url}/playtests/{playtest['id']}")
    expect(tab.get_by_role("heading", name="Try out Pigeon Post")).to_be_visible()
    press(tab, "Set up a table")
    tab.get_by_label("Name for seat 1").fill("North")
    tab.get_by_label("Seat 2", exact=True).select_option(label="Person on this device")
    tab.get_by_label("Name for seat 2").fill("South")
    press(tab, "Open the table")
    tab.wait_for_url("**/tables/*", timeout=SLOW)
    table = Table(server, tab.url.rpartition("/")[2])
    table.tokens = dict(tokens_held(tab, table.id))
    expect(tab.get_by_role("heading", name="Pass the device to")).to_be_visible()
    keep_screenshot(tab, "playtest-passing")
    tab.get_by_role("button", name="Note", exact=True).click()
    tab.get_by_role("dialog").get_by_role("button", name="I am South").click()
    tab.get_by_label("In your own words").fill("A long wait.")
    press(tab, "Pin the note")
    expect(tab.get_by_role("dialog")).to_be_hidden()
    table.post("/resign", 1)
    tab.reload()
    tab.get_by_role("dialog").get_by_role("button", name="I am South").click()
    expect(tab.get_by_role("dialog", name="Questions for South")).to_be_visible()
    tab.keyboard.press("Escape")
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Note", exact=True).click()
    tab.get_by_role("button", name="I am North", exact=True).click()
    tab.get_by_label("In your own words").fill("Too short.")
    press(tab, "Pin the note")
    expect(tab.get_by_role("dialog")).to_be_hidden()
    notes = [table.request("GET", "/feedback", seat).json()["notes"] for seat in (0, 1)]
    assert [[it["words"] for it in each] for each in notes] == [["Too short."], ["A long wait."]]
    press(tab, "Menu")
    press(tab, "Delete this table…")
    expect(tab.get_by_text("So do your notes and answers")).to_be_visible()


def test_the_scores_wait_for_a_note_and_lead_back_to_the_playtest(new_page, server):
    playtest = server.http.post(f"{WORKSHOP}/versions/short/playtests").json()["id"]
    tab = new_page(PHONE)
    table = group_opens_a_table(tab, server, f"{server.url}/playtests/{playtest}", "North")
    tab.get_by_role("button", name="Note", exact=True).click()
    tab.get_by_label("In your own words").fill("Half typ")
    table.post("/resign", 0)
    expect(tab.locator("#afterwards")).to_contain_text("Scores")
    press(tab, "Pin the note")
    expect(tab.get_by_role("dialog")).to_be_hidden()
    press(tab, "Scores")
    tab.get_by_role("link", name="New game").click()
    expect(tab).to_have_url(f"{server.url}/playtests/{playtest}")


@pytest.mark.parametrize("game", GAMES)
def test_on_its_side_the_note_button_takes_no_room_from_the_board(new_page, server, game):
    playtest = server.http.post(f"/api/workshop/{game}/versions/default/playtests").json()["id"]
    opened = server.http.post(f"/api/playtests/{playtest}/tables", json={"seats": ["human"] * 2})
    table = Table(server, opened.json()["id"]).seat_everyone(["human"] * 2)
    plain, tab = (
        open_as(new_page(device(SCREENS["phone on its side"])), it, 0)
        for it in (server.open_table(game=game), table)
    )
    expect(tab.get_by_role("button", name="Note", exact=True)).to_be_visible()
    expect(plain.locator("#tabs button").first).to_be_visible()
    usual, width = (it.locator("#board").bounding_box()["width"] for it in (plain, tab))
    assert width >= usual
    assert out_of_view(tab, "#tabs button", "#note", "#menu") == []
