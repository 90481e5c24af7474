"""An author's card game, with no browser code of its own."""

import json
import random
import re
import shutil
from pathlib import Path

import pymupdf
import pytest
from playwright.sync_api import expect

from backroom.core.game_folders import game_in
from backroom.loading.library import prepare
from backroom.testing import ScriptedChance
from tests.browser.test_accessibility import audit, page, press  # noqa: F401 (fixtures)
from tests.browser.test_playtests import group_opens_a_table, pin
from tests.browser.test_workshop import SLOW, open_workshop, play, save_as
from tests.support.browser import OPEN_ANSWER, lose_next_reply, open_as
from tests.support.layout import SCREENS, device, keep_screenshot, open_panel, out_of_view, resize
from tests.support.own_games import EXAMPLES, example
from tests.support.pictures import pages_showing, picture
from tests.support.server import ServerProcess, stored_table
from tests.test_docs import blocks

BAZAAR = Path(__file__).parents[1] / "authoring" / "bazaar"
MARKET = BAZAAR.with_name("market")
SMALL_PHONE = device(SCREENS["small phone"])
DEAL = ["Inspector", "Diamond", "Porter", "Umbrella", "Fur coat"]
"""The first seat gets the first, the third and the last."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('cards')}/tables.db"
    with ServerProcess(database, EXAMPLES / "cloakroom", EXAMPLES / "hearts", BAZAAR) as running:
        yield running


def dealt(server, **more):
    game = example("cloakroom", 2)
    return stored_table(server, game, game.new(chance=ScriptedChance(game, draws=DEAL)), **more)


def in_hand(tab, name):
    return tab.locator(".hand button", has_text=name).first


def under_the_prompt(tab, name):
    return tab.locator("#controls").get_by_role("button", name=name)


def play_to_the_end(tab, dice):
    """By tapping whatever is lit."""
    ending, lit = tab.locator("dialog.ending"), tab.locator(OPEN_ANSWER)
    while ending.or_(lit).first.wait_for() or not ending.count():
        moves = tab.locator("#play").get_attribute("data-moves")
        confirm = under_the_prompt(tab, "Confirm")
        chosen = confirm if confirm.count() else lit.nth(dice.randrange(lit.count()))
        is_whole = chosen.get_attribute("data-action")
        chosen.tap()
        if is_whole:
            expect(tab.locator("#play")).not_to_have_attribute("data-moves", moves)


def test_the_tutorials_game_is_edited_reported_on_played_and_printed(new_page, server, tmp_path):
    tab = new_page(SMALL_PHONE)
    open_workshop(tab, server, "Cloakroom")
    tab.get_by_label("Row 7, Name").fill("Tiara")
    tab.get_by_label("Row 7, Count").fill("3")
    tab.get_by_label("Row 7, Value").fill("many")
    expect(tab.locator("#faults")).to_contain_text("Give a whole number from 0 to 20")
    tab.get_by_label("Row 7, Value").fill("9")
    expect(tab.locator(".preview")).to_contain_text("Worth 9 if you have it at the end.")
    (tmp_path / "tiara.png").write_bytes(picture())
    tab.locator("#uses input[type=file]").set_input_files(tmp_path / "tiara.png")
    expect(tab.get_by_label("Row 7, Image")).to_have_value("tiara.png")
    expect(tab.locator("#faults")).to_have_attribute("aria-busy", "false")
    tab.get_by_label("Row 7, Name").focus()
    expect(tab.locator(".preview .playing-card img")).to_be_visible()
    keep_screenshot(tab, "cloakroom-workshop")

    press(tab, "Report…")
    save_as(tab, "Tiaras")
    tab.get_by_label("Games").fill("4")
    press(tab, "Make the report")
    link = tab.get_by_role("link", name="Open the report").get_attribute("href", timeout=SLOW)
    report = server.http.get(link).text
    assert "Worth of each card" in report
    assert "Tiara" in report
    assert "Diamond" not in report

    press(tab, "Print…")
    press(tab, "Make the kit")
    with tab.expect_download(timeout=SLOW) as download:
        tab.get_by_role("link", name="Download the PDF").click(timeout=SLOW)
    kit = download.value.path().read_bytes()
    text = "".join(each.get_text() for each in pymupdf.open(stream=kit))
    assert text.count("Worth 9 if you have it") == 3
    assert pages_showing(kit)

    press(tab, "Play…")
    play(tab)
    expect(tab.locator(".hand .legal")).to_have_count(3)
    assert out_of_view(tab, ".hand button", ".middle .stack", ".rivals .player", "#prompt") == []
    expect(open_panel(tab, "Cards")).to_contain_text("Tiara × 3")
    press(tab, "Back to the board")
    play_to_the_end(tab, random.Random(1))
    expect(tab.locator("dialog.ending")).to_contain_text("The deck has run out.")


def test_a_move_is_tapped_in_steps_and_can_be_backed_out_of(new_page, server):
    table = dealt(server)
    tab, rival = (open_as(new_page(SMALL_PHONE), table, seat) for seat in (0, 1))
    question = tab.locator("#prompt .question")
    in_hand(tab, "Inspector").tap()
    expect(question).to_contain_text("On whom?")
    under_the_prompt(tab, "Player 2").tap()
    expect(question).to_contain_text("Which card do they hold?")
    assert out_of_view(tab, "#controls button") == []
    keep_screenshot(tab, "cloakroom-guess")
    table.post("/chat", 1, text="Hurry up.")
    expect(tab.locator('[data-tab="Talk"] .new')).to_be_visible()
    expect(question).to_contain_text("Which card do they hold?")
    for _ in range(2):
        under_the_prompt(tab, "Back").tap()
    expect(question).to_contain_text("Play a card.")
    assert table.read()["moves"] == 0

    in_hand(tab, "Porter").tap()
    under_the_prompt(tab, "Player 2").tap()
    expect(tab.locator(".rivals")).to_contain_text("Diamond")
    expect(in_hand(rival, "Diamond")).to_contain_text("Seen by Player 1")
    expect(rival.locator(".rivals .chip")).to_have_count(0)
    watcher = new_page(SMALL_PHONE)
    watcher.goto(tab.url)
    expect(watcher.locator(".middle")).to_contain_text("Porter")
    expect(watcher.locator(".rivals .chip")).to_have_count(0)


def test_a_shared_device_waits_until_a_peek_has_been_seen(new_page, server):
    table, tab = dealt(server), new_page(SMALL_PHONE)
    held = json.dumps(list(table.tokens.items()))
    tab.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    tab.goto(f"{server.url}/tables/{table.id}")
    press(tab, "I am Player 1")
    in_hand(tab, "Porter").tap()
    under_the_prompt(tab, "Player 2").tap()
    expect(tab.get_by_role("button", name="Pass it on")).to_be_visible()
    expect(tab.locator(".rivals")).to_contain_text("Diamond")
    keep_screenshot(tab, "cloakroom-peek")
    press(tab, "Pass it on")
    expect(tab.get_by_text("Diamond")).to_have_count(0)
    press(tab, "I am Player 2")
    in_hand(tab, "Umbrella").tap()
    press(tab, "Confirm")
    expect(tab.get_by_role("button", name="I am Player 1")).to_be_visible()


def test_a_second_hand_and_the_players_own_counters_stay_in_view(new_page, server):
    game = example("hearts", 4)
    state = next(it for it in map(game.new, range(9)) if it.view()["table"]["passing"])
    for _ in range(2):
        state.apply(0, state.actions(0)[0])
    tab = open_as(new_page(SMALL_PHONE), stored_table(server, game, state, ["human"] * 4), 0)
    expect(tab.locator(".hand.second button")).to_have_count(2)
    keep_screenshot(tab, "hearts-passing")
    assert out_of_view(tab, ".hand button", ".player.own") == []


def test_a_careless_tap_plays_no_card_and_a_lost_reply_plays_one(new_page, server):
    table = dealt(server)
    tab = open_as(new_page(SMALL_PHONE), table, 0)
    in_hand(tab, "Fur coat").dblclick()
    expect(under_the_prompt(tab, "Confirm")).to_be_visible()
    assert table.read()["moves"] == 0

    tab.context.set_offline(True)
    under_the_prompt(tab, "Confirm").tap()
    expect(tab.get_by_role("alert").filter(has_text="server").first).to_be_visible()
    tab.context.set_offline(False)
    lose_next_reply(tab, "**/moves")
    in_hand(tab, "Fur coat").tap()
    expect(tab.locator(".middle")).to_contain_text("Fur coat")
    assert table.read()["moves"] == 1
    expect(under_the_prompt(tab, "Back")).to_have_count(0)


def test_a_half_chosen_move_goes_when_a_second_tab_moves(new_page, server):
    table = dealt(server)
    tab = open_as(new_page(SMALL_PHONE), table, 0)
    in_hand(tab, "Inspector").tap()
    table.play(0, "Fur coat")
    expect(tab.locator("#prompt")).to_contain_text("must take a turn")
    expect(tab.locator("#controls button")).to_have_count(0)
    in_hand(tab, "Inspector").tap()
    expect(tab.get_by_role("dialog", name="Inspector")).to_contain_text("Name a card.")


def test_a_hint_chooses_every_step_and_the_keyboard_can_too(new_page, server):
    tab = open_as(new_page(), dealt(server), 0)
    expect(in_hand(tab, "Porter")).to_be_focused()
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Enter")
    expect(under_the_prompt(tab, "Player 2")).to_be_focused()
    press(tab, "Hint")
    expect(tab.locator("#controls [data-hinted]")).to_have_text("Confirm")
    expect(tab.locator(".hand .chosen")).to_have_count(1)


def test_a_hint_calls_a_rival_by_name(new_page, server):
    game = example("cloakroom", 2)
    deal = ["Porter", "Diamond", "Porter", "Umbrella", "Mix-up"]
    state = game.new(chance=ScriptedChance(game, draws=deal))
    tab = open_as(new_page(SMALL_PHONE), stored_table(server, game, state), 0)
    press(tab, "Hint")
    expect(tab.locator("#advice b")).to_contain_text(", Player 2")
    expect(tab.locator("#advice")).not_to_contain_text("seat 2")


def test_a_whole_trick_is_seen_before_it_is_taken(new_page, server):
    game = example("hearts", 4)
    state = game.new(seed=3)
    while sum(bool(seat["played"]) for seat in state.view()["players"]) < 3:
        state.apply(state.to_act()[0], state.actions(state.to_act()[0])[0])
    table = stored_table(server, game, state, ["human"] * 4, pace="slow")
    [last] = state.to_act()
    tab = open_as(new_page(SMALL_PHONE), table, (last + 1) % 4)
    expect(tab.locator(".middle .playing-card")).to_have_count(3)
    for size in (SCREENS["phone on its side"], SCREENS["laptop"], SCREENS["small phone"]):
        resize(tab, size)
        keep_screenshot(tab, "hearts")
        assert out_of_view(tab, ".hand button", ".middle .stack", ".rivals h2") == []
    table.play(last, state.actions(last)[0].id)
    expect(tab.locator(".middle .playing-card")).to_have_count(4)
    expect(tab.locator(".middle .playing-card")).to_have_count(0)


def test_every_kind_of_piece_is_drawn_played_and_replayed(page, audit, server):  # noqa: F811
    game = prepare(game_in(BAZAAR), 2, None, {}, {})
    table = stored_table(server, game, game.new(seed=1))
    table.play(1, "1")
    open_as(page, table, 0)
    expect(page.locator(".rivals")).to_contain_text("Bid sealed")
    audit("bazaar-bidding")
    press(page, "2")
    expect(page.locator(".rivals")).to_contain_text("Bid 1")
    expect(page.locator(".player.own")).to_contain_text("Leads")
    press(page, "Walk")
    page.get_by_role("button", name="Streets, Harbour").click()
    audit("bazaar-walking")
    press(page, "Confirm")
    expect(page.get_by_role("button", name="Streets, Harbour")).to_contain_text("Player 1")
    expect(page.locator(".player.own")).to_contain_text("Coins 4")
    table.play(
        1, next(it["id"] for it in table.read(1)["decision"]["actions"] if "Stash" in it["id"])
    )
    page.get_by_role("button", name="Player 2's stalls, 1").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 card that you have not seen.")
    audit("bazaar-looking")
    page.keyboard.press("Escape")
    expect(page.locator(".card-list")).to_contain_text("<b>Salt</b>")

    page.goto(f"{server.url}/replays/{table.id}")
    expect(page.locator(".middle")).to_contain_text("Harbour")
    table.play_on(random.Random(1))
    page.goto(f"{server.url}/replays/{table.id}")
    expect(page.locator(".rivals .player")).to_have_count(2)
    audit("bazaar-replay")


def test_it_has_playtest_links(new_page, server):
    tab = new_page(SMALL_PHONE)
    open_workshop(tab, server, "Cloakroom")
    tab.get_by_label("Row 2, Name").fill("Doorman")
    press(tab, "Playtest…")
    save_as(tab, "Doormen")
    link = tab.get_by_role("dialog").locator("input[readonly]").input_value()
    group_opens_a_table(tab, server, link, "Guest")
    pin(tab, None, "The Doorman is dull.")
    play_to_the_end(tab, random.Random(2))
    tab.goto(f"{server.url}/feedback/cloakroom")
    expect(tab.get_by_text("The Doorman is dull.")).to_be_visible(timeout=SLOW)
    expect(tab.get_by_role("row", name=re.compile(r"^Moves \d"))).to_be_visible()


def test_a_card_on_a_space_is_read_before_it_is_taken_and_many_bids_fit(new_page, tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", MARKET) as own:
        game = prepare(game_in(MARKET), 2, None, {}, {})
        stalls = ScriptedChance(game, draws=["Fig", "Turnip", "Turnip", "Fig"])
        table = stored_table(own, game, game.new(chance=stalls))
        tab = open_as(new_page(SMALL_PHONE), table, 0)
        expect(tab.locator("#controls button")).to_have_count(21)
        keep_screenshot(tab, "market-bidding")
        assert out_of_view(tab, ".player.own", "#controls button:nth-child(-n + 12)") == []
        strip, more = (tab.locator(it).bounding_box() for it in (".player.own", "#pull"))
        assert strip["y"] + strip["height"] <= more["y"]
        table.play(0, "1")
        tab.get_by_role("button", name="Stalls, 1").tap()
        expect(tab.locator(".so-far")).to_contain_text("space 1 of the stalls (Fig): It is ripe.")
        keep_screenshot(tab, "market-choosing")


def test_a_table_whose_pieces_have_changed_says_why_it_cannot_go_on(new_page, tmp_path):
    folder = shutil.copytree(EXAMPLES / "cloakroom", tmp_path / "cloakroom")
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", folder) as own:
        tab = open_as(new_page(SMALL_PHONE), own.open_table(game="cloakroom"), 0)
        expect(tab.locator(".hand button")).to_have_count(3)
        rules = folder / "game.py"
        rules.write_text(rules.read_text().replace("discards =", "lost = Pile()\n    discards ="))
        own.restart()
        expect(tab.locator("#advice")).to_contain_text("The rules have changed", timeout=SLOW)
        keep_screenshot(tab, "cloakroom-stopped")
        press(tab, "Hide")
        expect(tab.locator("#advice")).to_be_empty()


@pytest.mark.parametrize("is_wholly_own", [True, False])
def test_an_author_may_supply_a_board(new_page, tmp_path, is_wholly_own):
    folder = shutil.copytree(EXAMPLES / "cloakroom", tmp_path / "cloakroom")
    usual = 'export { createCardBoard as createBoard } from "../../../table/web/for-boards.js";'
    (folder / "web").mkdir()
    (folder / "web/board.js").write_text(
        blocks("js", "own-board.md")[0] if is_wholly_own else usual
    )
    (folder / "web/board.css").write_text(*blocks("css", "own-board.md"))
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", folder) as own:
        table = own.open_table(["human", "random"], "cloakroom", pace="instant")
        tab = open_as(new_page(SMALL_PHONE), table, 0)
        cards = tab.locator(".my-hand" if is_wholly_own else ".hand").locator(".playing-card")
        expect(cards).to_have_count(3)
        assert cards.first.bounding_box()["height"] > cards.first.bounding_box()["width"] > 50
        play_to_the_end(tab, random.Random(3))
        expect(tab.locator("dialog.ending")).to_contain_text("Value" if is_wholly_own else "Score")


def test_a_fault_in_an_authors_board_is_shown(new_page, tmp_path):
    folder = shutil.copytree(EXAMPLES / "cloakroom", tmp_path / "cloakroom")
    (folder / "web").mkdir()
    (folder / "web/board.js").write_text(blocks("js", "own-board.md")[0].replace(".hands", ".hand"))
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db", folder) as own:
        tab = new_page()
        tab.add_init_script("addEventListener('error', (event) => event.preventDefault())")
        open_as(tab, own.open_table(game="cloakroom"), 0)
        expect(tab.locator("#board")).to_contain_text("board.js has a fault")
        expect(tab.locator("#prompt")).to_contain_text("Play a card.")
