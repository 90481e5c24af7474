"""20.6 Miles, played through its pages."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import backroom
from tests.support.browser import PHONE, answer, open_as, overflows_sideways, set_up_table
from tests.support.layout import open_panel, out_of_view
from tests.support.miles_stories import play_to, press, table_at
from tests.support.server import stored_table

HERE, FRIEND = "Person on this device", "Friend, by link"
AWKWARD = '<img src=x onerror=alert(1)> «Привет» *мир* "ça" 😀'


def choose(page, *action_ids):
    for action_id in action_ids:
        answer(page, action_id).click()


def sit_down(new_page, server, players):
    """The last player is on a phone. Everyone fills in the sheets, with the same numbers."""
    pages = [new_page() for _ in range(players - 1)] + [new_page(PHONE)]
    set_up_table(
        pages[0],
        server.url,
        [HERE, *[FRIEND] * (players - 1)],
        game="20.6 Miles",
        options={"End condition": "1"},
    )
    for number, page in enumerate(pages[1:], start=2):
        page.goto(pages[0].url)
        page.get_by_label("Your name").fill(f"Player {number}")
        press(page, "Take a seat")
        expect(pages[0].locator(".lobby-seats:visible, .cast")).to_contain_text(f"Player {number}")
    for seat, page in enumerate(pages):
        press(page, "Write your own sheets…")
        page.get_by_label("Organization", exact=True).fill(f"House {seat}")
        for label in (
            "Asset 1",
            "Asset 2",
            "Leader: Name",
            "Leader: One word for them",
            "Leader: And another",
        ):
            press(page, f"Suggest: {label}")
        assert not overflows_sideways(page)
        press(page, "Hand in the sheets")
    for page in pages:
        choose(page, "done")
    return pages


def frame(pages, framer, target, *calls):
    if len(pages) > 2:
        choose(pages[framer], f"target:{target}")
    choose(pages[framer], "character:0")
    press(pages[framer], "Write your own scene…")
    press(pages[framer], "Suggest the rest")
    press(pages[framer], "Open the scene")
    choose(pages[framer], *calls)
    choose(pages[target], "character:0")
    for attribute in ("Cleverness", "Intuition"):
        pages[framer].locator(".toggle", has_text=attribute).click()
    choose(pages[framer], "attributes:cleverness+intuition")


def call_contest(pages, caller):
    press(pages[caller], "Own stakes…")
    pages[caller].get_by_label("At stake", exact=True).fill("the letter")
    pages[caller].keyboard.press("Enter")
    for page in pages[caller + 1 :] + pages[:caller]:
        expect(page.locator("#prompt")).to_contain_text("Take a last chance")
        expect(page.locator(".headline")).to_have_text("At stake: the letter")
        choose(page, "pass")


def go_on(pages):
    for page in pages:
        choose(page, "go_ahead")


def test_three_players_from_blank_sheets_through_a_betrayal_to_the_chronicle(new_page, server):
    pages = sit_down(new_page, server, 3)
    for page, (small, big) in zip(pages, [(2, 2), (2, 2), (1, 0)], strict=True):
        press(page, "Choose your own debts…")
        page.get_by_label("A small debt to", exact=True).select_option(label=f"House {small}")
        page.get_by_label("A big debt to", exact=True).select_option(label=f"House {big}")
        press(page, "Suggest: Why the small debt")
        press(page, "Suggest: Why the big debt")
        press(page, "Owe these debts")
    for page in pages:
        choose(page, "vote:0")

    frame(pages, 0, 1, "call:2:big")
    press(pages[2], "Narrate…")
    pages[2].locator("dialog").get_by_label("Narrate, in character").fill(AWKWARD)
    press(pages[2], "Send")
    expect(pages[0].locator(".passage p")).to_have_text(AWKWARD)
    call_contest(pages, 0)
    expect(answer(pages[2], "side:target")).to_contain_text("Support House 1")
    expect(answer(pages[2], "side:target")).to_contain_text("erase your small debt to them")
    choose(pages[2], "side:target", "reveal")
    expect(pages[0].locator(".betrayal")).to_contain_text("House 2 turns double agent")
    choose(pages[1], "pass", "raise:intuition")
    choose(pages[2], "erase:small")
    go_on(pages)

    for framer, target, calls in [(1, 2, []), (2, 1, ["pass"])]:
        frame(pages, framer, target, *calls)
        choose(pages[target], "tag:0")
        call_contest(pages, framer)
        choose(pages[target], "pass", "raise:cleverness")
        go_on(pages)
    for page in pages:
        expect(page.get_by_role("timer")).to_contain_text("left")
        choose(page, "done")

    with pages[2].expect_download() as download:
        pages[2].get_by_role("link", name="Your story, as a page").click()
    reader = new_page()
    reader.set_content(Path(download.value.path()).read_text(encoding="utf-8"))
    expect(reader.locator("body")).to_contain_text(AWKWARD)
    expect(reader.locator(".betrayal")).to_contain_text("double agent")
    expect(reader.get_by_role("heading", name="Scene 3")).to_be_visible()
    assert reader.locator("img").count() == 0


def test_two_players_fight_several_contests_in_one_scene(new_page, server):
    pages = sit_down(new_page, server, 2)
    for page in pages:
        choose(page, "vote:0")
    for framer, target in [(0, 1), (1, 0)]:
        frame(pages, framer, target)
        for caller, bids in [(target, {target: 1, framer: 0}), (framer, {target: 2, framer: 1})]:
            call_contest(pages, caller)
            for seat, bid in bids.items():
                choose(pages[seat], f"bid:{bid}")
        for seat in (target, framer):
            expect(pages[seat].locator("#controls")).to_contain_text("Call no Contest")
            choose(pages[seat], "pass")
        expect(pages[target].locator("#prompt")).to_contain_text("loser's fate")
        choose(pages[target], "pass", "raise:intuition")
        go_on(pages)
    for page in pages:
        choose(page, "done")
    expect(pages[1].locator("dialog.ending")).to_be_visible()
    expect(pages[1].locator(".story .is-result")).to_have_count(4)


def test_a_draft_outlasts_others_moves_a_refusal_and_a_reload_and_a_passage_can_be_struck(
    new_page, server
):
    table = server.open_table(["human"] * 3, game="miles", pace="instant")
    page = open_as(new_page(), table, 0)
    press(page, "Write your own sheets…")
    name = page.get_by_label("Organization", exact=True)
    name.fill("The Lamp")
    name.press("ArrowLeft")
    table.play(1, "ready:0")
    expect(page.locator(".papers details")).to_have_count(1)
    page.keyboard.type("X")
    page.get_by_label("Leader: Fitness").select_option("1")
    page.reload()
    press(page, "Go on writing…")
    expect(name).to_have_value("The LamXp")
    spread = (
        page.locator(".spread")
        .first.locator("select")
        .evaluate_all("all => all.map(one => one.value)")
    )
    assert (spread[0], sorted(spread)) == ("1", list("111234"))
    press(page, "Suggest the rest")
    press(page, "Hand in the sheets")
    expect(page.locator("dialog")).to_have_count(0)
    sheet = table.read()["view"]["organizations"][0]
    assert (sheet["name"], len(sheet["characters"])) == ("The LamXp", 4)
    assert sheet["characters"][0]["attributes"] == [int(score) for score in spread]

    box = page.get_by_label("Narrate, in character")
    box.fill("x" * 4001)
    box.press("Enter")
    expect(page.locator(".composer .error")).to_contain_text("at most 4000 characters")
    expect(box).to_have_value("x" * 4001)
    table.send(2, None, "narrate", value="Too much.")
    press(page, "Strike")
    press(page, "Strike it")
    expect(page.locator(".passage")).to_have_count(0)


def test_table_talk_is_flagged_on_a_phone_kept_out_of_the_story_and_can_be_struck(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(PHONE), table, 0)
    expect(page.locator(".piles")).to_be_visible()
    table.send(1, None, "say", value="Back in five minutes.")
    expect(page.locator('[data-tab="Talk"] .new')).to_be_visible()
    assert out_of_view(page, '[data-tab="Talk"]') == []
    expect(page.locator(".story")).not_to_contain_text("five minutes")
    talk = open_panel(page, "Talk")
    expect(talk).to_contain_text("Back in five minutes.")
    talk.get_by_role("button", name="Strike").click()
    press(page, "Strike it")
    expect(talk).not_to_contain_text("five minutes")


def test_an_onlooker_steps_in_and_objects_and_anyone_may_pause(new_page, server):
    table = table_at(server, "play_scene")
    table.play(0, "tag:0")
    page = open_as(new_page(PHONE), table, 2)
    page.get_by_role("button", name="Bring in").first.click()
    expect(page.locator(".between .supporter")).to_have_count(1)
    for name in ("Out of turn…", "Object", "Object"):
        press(page, name)
    expect(page.locator("dialog .error")).to_have_text("Choose what you doubt.")
    page.get_by_label("can help").check()
    press(page, "Object")
    expect(page.locator(".headline")).to_contain_text("In doubt: that")
    assert table.read()["view"]["disputed"].endswith("can help")
    table.send(1, None, "pause", value=True)
    press(page, "Resume")
    table.wait_until(lambda seen: seen["view"]["step"] == "answer_objection")


@pytest.mark.parametrize("step", ["owe_debts", "choose_attributes"])
def test_a_hint_brings_its_answer_to_the_front(new_page, server, step):
    table = table_at(server, step)
    page = open_as(new_page(PHONE), table, 0)
    last = table.read(0)["decision"]["actions"][-1]
    expect(page.locator("#controls .legal")).not_to_have_attribute("data-action", last["id"])
    hint = {"action": last["id"], "label": last["label"], "reason": ""}
    page.route("**/hints", lambda route: route.fulfill(json=hint))
    press(page, "Hint")
    expect(page.locator("#controls [data-hinted]")).to_have_attribute("data-action", last["id"])


NOTE_WHAT_MOVES = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    moved.push(this.dataset.piece);
    return animate.apply(this, how);
  };
}"""


def test_a_side_is_secret_until_its_seal_and_coins_go_to_the_pile_and_a_victory_arrives(
    new_page, server
):
    table = table_at(server, "play_scene", pace="fast")
    table.send(2, None, "step_in", value="character:0")
    for seat, action in [(0, "ready:0"), (1, "pass"), (2, "pass"), (2, "side:target")]:
        table.play(seat, action)
    page = open_as(new_page(PHONE), table, 1)
    expect(page.locator(".between .supporter")).to_have_count(1)
    expect(page.locator(".leaning")).to_have_count(0)
    page.evaluate(NOTE_WHAT_MOVES)
    table.play(2, "reveal")
    scene = table.read()["view"]["scene"]
    expect(page.locator(".victories.some")).to_have_count(1)
    expect(page.locator(".total")).to_have_text([f"{pile} Scene Points" for pile in scene["piles"]])
    expect(page.locator(".pile").last.locator(".coin")).to_have_count(scene["piles"][1])
    moved = set(page.evaluate("moved"))
    assert moved >= {"supporter 2", "coin 2 0", f"victory {scene['winner']} 1"}


def test_a_bid_lies_face_down_until_both_are_in(new_page, server):
    table = table_at(server, "bid", players=2)
    page = open_as(new_page(PHONE), table, 0)
    table.play(1, "bid:2")
    expect(page.locator(".bid-card")).to_contain_text(["awaited: ?", "sealed: ✓"])
    choose(page, "bid:1")
    expect(page.locator(".bid-card")).to_contain_text(["revealed: 1", "revealed: 2"])
    expect(page.locator(".pile.has-won")).to_contain_text("Target")


def test_a_story_of_a_thousand_passages_is_drawn_a_page_at_a_time(new_page, server):
    game = backroom.load("miles", 3)
    state = play_to(game, "play_scene")
    for number in range(1000):
        state.apply(number % 3, "narrate", f"Passage {number}.")
    table = stored_table(server, game, state, ["human"] * 3)
    page = open_as(new_page(PHONE), table, 0)
    passages = page.locator(".passage p")
    expect(passages.last).to_have_text("Passage 999.")
    expect(passages.last).to_be_in_viewport()
    drawn = passages.count()
    assert drawn < 100
    earlier = page.get_by_role("button", name="Earlier in the story")
    earlier.scroll_into_view_if_needed()
    being_read = page.get_by_text(passages.first.inner_text())
    place = being_read.bounding_box()["y"]
    earlier.click()
    expect(passages).to_have_count(2 * drawn)
    table.send(1, None, "narrate", value="And one more.")
    expect(passages.last).to_have_text("And one more.")
    assert abs(being_read.bounding_box()["y"] - place) < 2


LEFT_EDGES = """(element, words) => words.map((word) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let [text, found] = [null, null];
  while ((text = texts.nextNode())) if (text.data.includes(word)) found = text;
  const range = new Range();
  range.setStart(found, found.data.indexOf(word));
  range.setEnd(found, found.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_right_to_left_words_run_from_the_right_wherever_they_are_shown(new_page, server):
    table = table_at(server, "play_scene")
    words = ["המכתב", "Dover", "הסירה", "!"]
    text = "{} {} {}{}".format(*words)
    table.send(1, None, "narrate", value=text)
    table.send(0, table.read(0)["decision"]["id"], "contest", value=text)
    page = open_as(new_page(), table, 2)
    for selector in (".passage p", ".headline", ".is-contest"):
        edges = page.locator(selector).evaluate(LEFT_EDGES, words)
        assert edges == sorted(edges, reverse=True), selector
