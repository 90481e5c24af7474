"""The Auxiliary Units, played through its pages."""

import json
import random
from pathlib import Path

from playwright.sync_api import expect

import backroom
from backroom.core.chance import SystemChance, seeded_chance
from backroom.core.record import read_record
from backroom.core.replay import game_of_record, replay_steps
from backroom.testing import ScriptedChance
from tests.support.browser import (
    OPEN_ANSWER,
    PHONE,
    answer,
    open_answers,
    open_as,
    overflows_sideways,
    set_up_table,
    tokens_held,
)
from tests.support.layout import open_panel
from tests.support.server import ServerProcess, Table, stored_table

HERE, FRIEND, BOT = "Person on this device", "Friend, by link", "Bot: heuristic"
ENDING = "dialog.ending"
KEEPING_TWO = Path(__file__).parents[1] / "fixtures" / "record-1-auxiliary-rules-2.json"
MOST_TABS = 40
NOTE_JOURNEYS = """() => {
  window.travellers = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) {
    travellers.push(this);
    return animate.apply(this, how);
  };
}"""


def willing_choice(page, dice):
    answers = open_answers(page)
    return dice.choice([id for id in answers if not id.startswith("decline")] or answers)


def whole_log(page):
    log = page.get_by_role("log")
    lines, earlier = log.locator("p"), log.get_by_role("button", name="Show earlier lines")
    expect(lines.last).to_be_attached()
    while earlier.count():
        drawn = lines.count()
        earlier.dispatch_event("click")  # the ending's dialog may cover it
        expect(lines).not_to_have_count(drawn)
    return lines.all_text_contents()


def test_two_people_and_a_bot_play_a_whole_game_across_a_restart(new_page, tmp_path):
    host, guest, onlooker = new_page(), new_page(PHONE), new_page()
    dice = random.Random(1)
    with ServerProcess(f"sqlite:///{tmp_path}/tables.db") as server:
        set_up_table(host, server.url, [HERE, FRIEND, BOT], ["Host"], "Short game")
        guest.goto(host.get_by_label("Table link").input_value())
        guest.get_by_label("Your name").fill("<b>Guest</b>")
        guest.get_by_role("button", name="Take a seat").tap()
        expect(host.get_by_role("log")).to_contain_text("<b>Guest</b> leads the")
        onlooker.goto(host.url)
        expect(onlooker.locator("#viewer")).to_have_text("Watching")

        table = Table(server, host.url.rpartition("/")[2])
        table.tokens = tokens_held(host, table.id) | tokens_held(guest, table.id)

        def press_in_turn(times):
            for _ in range(times):
                seen = table.wait_until(lambda it: it["waiting_for"][0]["seat"] in table.tokens)
                page = (host, guest)[seen["waiting_for"][0]["seat"]]
                expect(page.locator("#play")).to_have_attribute("data-moves", str(seen["moves"]))
                page.wait_for_selector(OPEN_ANSWER)
                assert not overflows_sideways(page)
                for dismiss in page.locator("#recap").get_by_role("button", name="Got it").all():
                    dismiss.click()
                choice = answer(page, willing_choice(page, dice))
                (choice.tap if page is guest else choice.click)()
                table.wait_until(lambda it, moves=seen["moves"]: it["moves"] > moves)

        press_in_turn(20)
        server.stop()
        expect(guest.get_by_text("The connection dropped")).to_be_visible()
        server.start()
        for page in (host, guest):
            expect(page.get_by_text("The connection dropped")).to_be_hidden()
        press_in_turn(10)
        table.play_on(dice)  # the pages follow; the next test makes every move of a game by hand

        ended = table.read()
        winner = ended["seats"][ended["outcome"]["winners"][0]]["name"]
        for page in (host, guest, onlooker):
            expect(page.locator(f"{ENDING} h2")).to_contain_text(winner)
            expect(page.locator(f"{ENDING} tbody td").first).to_have_text(
                str(max(ended["outcome"]["scores"]))
            )
        log = whole_log(host)
        assert log[0].startswith("Host leads the")
        host.reload()
        assert whole_log(host) == log
        assert onlooker.locator(".hand, #log .private").count() == 0

        old_address = host.url
        for page in (host, guest):
            page.locator(ENDING).get_by_role("button", name="Rematch").click()
            page.wait_for_url(lambda address: address != old_address)
        expect(guest.locator("#prompt")).to_have_text("Host must place a cell.")


def tab_to(page, selector):
    for _ in range(MOST_TABS):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}.")


def test_a_whole_game_by_keyboard_alone(new_page, server):
    page = new_page()
    dice = random.Random(2)
    page.goto(server.url)
    page.wait_for_selector(".game")
    tab_to(page, "button:text-is('Set up a game')")
    page.keyboard.press("Enter")
    for label, keys in {"Seat 2": ["End", "ArrowUp"], "Preset": ["S"], "Pace": ["I"]}.items():
        tab_to(page, f"#{page.get_by_label(label, exact=True).get_attribute('id')}")
        for key in keys:
            page.keyboard.press(key)
    tab_to(page, "button:text-is('Open the table')")
    expect(page.get_by_label("Seat 2", exact=True)).to_have_value("heuristic")
    page.keyboard.press("Enter")
    page.wait_for_selector(OPEN_ANSWER)
    tab_to(page, ".legal")

    while not page.locator(ENDING).count():
        for _ in range(dice.randrange(3)):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        page.wait_for_selector(f"{OPEN_ANSWER}:focus, {ENDING}")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Scores")).to_be_visible()


def test_hot_seat_shows_nothing_of_a_hand_until_the_device_is_passed(new_page, server):
    page = new_page(PHONE)
    set_up_table(page, server.url, [HERE, HERE], ["North", "South"])
    for name, action in [
        ("North", "place:training"),
        ("South", "place:airport"),
        ("North", "draw"),
    ]:
        expect(page.get_by_role("heading", name=f"Pass the device to {name}")).to_be_visible()
        page.get_by_role("button", name=f"I am {name}").tap()
        answer(page, action).tap()
    page.wait_for_selector(".offer")
    drawn = page.locator(".offer .card-name").all_inner_texts()
    page.locator(".offer .legal").first.tap()

    for leave in (lambda: None, page.reload, page.get_by_role("button", name="I am South").tap):
        leave()
        page.wait_for_selector(".pass, .legal[data-action=reconnoitre]")
        assert not any(name in page.content() for name in drawn)


def on_a_mission(server, pace):
    """Seat 0 is at the Airport with a mission of one enemy and no prerequisites."""
    game = backroom.load("auxiliary")
    cards = list(game.reference()["cards"].values())
    missions = [index for index, card in enumerate(cards) if card["role"] == "mission"][:3]
    state = game.new(chance=ScriptedChance(game, factions=[0, 1], intelligence=missions))
    name = cards[missions[0]]["name"]
    for action in ("place:intelligence", "place:training", "draw", f"keep:{name}", "decline"):
        state.apply(state.to_act()[0], action)
    state.apply(1, "place:government_centre")
    state.apply(0, "place:airport")

    def first_roll_fails(future):
        trial = future.clone()
        trial.apply(0, f"mission:{name}")
        return trial.to_act() == [0]

    futures = (state.fork(seeded_chance(seed, game.definition.streams)) for seed in range(100))
    return stored_table(server, game, next(filter(first_roll_fails, futures)), pace=pace), name


def test_enemies_and_dice_are_shown_as_they_come_and_choices_show_their_odds(new_page, server):
    table, name = on_a_mission(server, "slow")
    page = open_as(new_page(), table, 0)
    choice = answer(page, f"mission:{name}")
    expect(choice).to_contain_text("% with one cell")
    choice.click()
    expect(page.locator(".stage .card-back")).to_be_visible()
    expect(page.locator(".stage .card.enemy")).to_contain_text("roll below")
    expect(page.locator(".stage .die.rolling")).to_be_visible()
    expect(page.locator(".stage .verdict")).to_contain_text("is not below")
    expect(answer(page, "press_on")).to_contain_text("%")
    expect(page.locator(".stage .cell.half")).to_be_visible()
    page.get_by_role("button", name="See the city").click()
    expect(page.locator("[data-area=airport] .cell.half")).to_be_visible()


def test_a_double_click_answers_only_one_question(new_page, server):
    table = server.open_table()
    table.play(0, "place:training")
    table.play(1, "place:airport")
    page = open_as(new_page(), table, 0)
    answer(page, "draw").dblclick(delay=60)
    expect(page.locator(".offer")).to_have_count(3)
    assert table.read()["moves"] == 3


def choosing_a_tactic(server, **settings):
    table = server.open_table(**settings)
    for seat, action in [(0, "place:training"), (1, "place:airport"), (0, "draw")]:
        table.play(seat, action)
    return table


def test_a_card_is_enlarged_by_touch_or_keyboard_and_not_played(new_page, server):
    table = choosing_a_tactic(server)
    page = open_as(new_page(PHONE), table, 0)
    name = table.read(0)["view"]["drawn"][0]
    face = backroom.load("auxiliary").reference()["cards"][name]
    card, enlarged = page.locator(".offer .card-button").first, page.get_by_role("dialog")
    for enlarge in (card.tap, lambda: card.press("Enter")):
        enlarge()
        for words in (name, face["text"], face["flavour"]):
            expect(enlarged.get_by_text(words)).to_be_visible()
        assert enlarged.locator(".card").bounding_box()["width"] > 2 * card.bounding_box()["width"]
        page.keyboard.press("Escape")
    expect(card).to_be_focused()
    card.tap()
    keep = page.locator(".offer .legal").first.bounding_box()
    page.touchscreen.tap(keep["x"] + 5, keep["y"] + keep["height"] / 2)
    expect(enlarged).to_have_count(0)
    expect(page.locator(f".offer {OPEN_ANSWER}")).to_have_count(3)
    assert table.read()["moves"] == 3

    answer(page, f"keep:{name}").tap()
    expect(page.get_by_role("button", name="Hand (new)")).to_be_visible()
    open_panel(page, "Hand").get_by_role("button", name=name).tap()
    expect(enlarged).to_contain_text(face["flavour"])
    expect(page.locator('[data-tab="Hand"] .new')).to_have_count(0)


def test_the_city_can_be_looked_at_while_choosing_a_card(new_page, server):
    table = choosing_a_tactic(server)
    page = open_as(new_page(PHONE), table, 0)
    page.get_by_role("button", name="See the city").tap()
    table.post("/chat", 1, text="Take your time")
    expect(page.get_by_role("button", name="Talk (new)")).to_be_visible()
    expect(page.get_by_role("img", name="Spot 1: Player 2")).to_be_visible()
    page.get_by_role("button", name="See the cards").tap()
    expect(page.locator(".offer .legal")).to_have_count(3)

    rival = open_as(new_page(PHONE), table, 1)
    expect(rival.locator(".area.training .drawn .card-back")).to_have_count(3)
    assert not any(name in rival.content() for name in table.read(0)["view"]["drawn"])


def test_areas_and_factions_explain_themselves_and_keep_up(new_page, server):
    table = server.open_table(["human"] * 3)
    page = open_as(new_page(PHONE), table, 0)
    details = page.get_by_role("dialog")
    page.get_by_role("button", name="Airport", exact=True).tap()
    expect(details).to_contain_text("90% to reconnoitre safely")
    table.play(0, "place:airport")
    expect(details).to_contain_text("Player 1 is on spot 1.")
    page.keyboard.press("Escape")
    page.locator(".faction", has_text="Player 2").tap()
    expect(details).to_contain_text("1 active cell in hand, 0 asleep and 4 still to recruit.")
    table.post("/resign", 1)
    expect(details).to_contain_text("Resigned")
    expect(page.locator(".faction", has_text="Player 2")).to_contain_text("resigned")
    assert page.locator("#board [title]").count() == 0


def test_cells_and_cards_travel_to_where_they_go(new_page, server):
    table = server.open_table()
    page = open_as(new_page(), table, 0)
    page.wait_for_selector(OPEN_ANSWER)
    page.evaluate(NOTE_JOURNEYS)
    for seat, action, arrivals in [
        (0, "place:training", [".area.training .piece"]),
        (1, "place:airport", ["[data-area=airport] .piece"]),
        (0, "draw", [".faction .piece", ".offer .card-button"]),
        (0, "keep:{}", [".hand .card-button", ".faction .card-back"]),
    ]:
        page.evaluate("travellers.length = 0")
        table.play(seat, action.format(*table.read(0)["view"]["drawn"]))
        for place in arrivals:
            page.wait_for_function("place => travellers.some((it) => it.matches(place))", arg=place)


def test_only_legal_spots_light_up_and_the_rules_are_at_hand(new_page, server):
    table = server.open_table(options={"end_bonus": 7})
    page = open_as(new_page(PHONE), table, 1)
    expect(page.locator("#prompt")).to_have_text("Player 1 must place a cell.")
    assert open_answers(page) == []
    table.play(0, "place:training")
    page.wait_for_selector(OPEN_ANSWER)
    assert set(open_answers(page)) == {it["id"] for it in table.read(1)["decision"]["actions"]}
    page.get_by_role("button", name="Rules").tap()
    expect(page.get_by_role("dialog")).to_contain_text("gains 7 influence")
    assert not overflows_sideways(page)


def test_the_form_says_why_it_is_refused_and_a_dead_link_says_so(new_page, server):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("article", name="Auxiliary").get_by_role("button", name="Set up").click()
    page.get_by_text("Options").click()
    page.get_by_label("Starting cells").fill("6")
    page.get_by_role("button", name="Open the table").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot be more than cells")
    page.goto(f"{server.url}/tables/abc")
    expect(page.get_by_text("There is no such table")).to_be_visible()


def test_a_crackdown_between_two_keeps_is_answered_and_then_the_keep_goes_on(new_page, server):
    record = json.loads(KEEPING_TWO.read_bytes())
    state = next(
        state
        for state in replay_steps(read_record(record))
        if state.view()["drawn"] and state.view()["step"] == "comply"
        if None in state.view(state.to_act()[0])["drawn"]
    ).fork(SystemChance())
    rival = state.to_act()[0]
    keeper = 1 - rival
    table = stored_table(server, game_of_record(record), state)
    pages = {seat: open_as(new_page(PHONE), table, seat) for seat in (keeper, rival)}
    for seat, verb in ((rival, "discard"), (keeper, "discard"), (keeper, "keep")):
        offered = [action["id"] for action in table.read(seat)["decision"]["actions"]]
        assert {id.partition(":")[0] for id in offered} == {verb}
        expect(answer(pages[seat], offered[0])).to_be_visible()
        assert set(open_answers(pages[seat])) == set(offered)
        expect(pages[1 - seat].locator(".offer")).to_have_count(0)
        moves = table.read()["moves"]
        answer(pages[seat], offered[0]).tap()
        table.wait_until(lambda it, moves=moves: it["moves"] > moves)
