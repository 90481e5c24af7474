"""A button that moves the story on sends the passage that is waiting: first, and once."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, answer, lose_next_reply, open_as
from tests.support.miles_stories import asked, field, play_on_to, press, table_at, told

BOX = "Narrate, in character"
FAREWELL = "She kept hens in Buffalo."


def leave_waiting(page, text):
    page.locator(".narrate").click()
    field(page, BOX).fill(text)
    press(page, "Close")


def last_epilogue(server):
    table = table_at(server, "epilogue", players=2)
    table.play(0, "done")
    return table


def wait_for_the_end(table):
    table.wait_until(lambda seen: seen["outcome"])


def test_the_last_epilogue_goes_with_the_button_that_ends_the_game(new_page, server):
    table = last_epilogue(server)
    page = open_as(new_page(), table, 1)
    page.get_by_label(BOX).fill(FAREWELL)
    expect(answer(page, "done")).to_contain_text("Sends what you have written")
    answer(page, "done").click()
    expect(page.locator("dialog.ending")).to_be_visible()
    kinds = [event["kind"] for event in table.read(after=-1)["events"]]
    assert (kinds[-3:], told(table, "narrate")) == (["narrate", "epilogue", "end"], [FAREWELL])
    expect(page.get_by_text("Your unsent words")).to_have_count(0)


def test_the_gold_button_of_every_step_takes_the_passage_but_a_secret_side_does_not(
    new_page, server
):
    table = table_at(server, "make_sheets")
    pages = [open_as(new_page(), table, seat) for seat in range(3)]
    steps, expected = set(), []
    while (seen := table.read())["view"]["scenes_played"] == 0:
        step, seat = seen["view"]["step"], asked(table)
        if step == "play_scene":
            table.send(2, None, "step_in", value="character:0")
        if step in steps:
            actions = [action["id"] for action in table.read(seat)["decision"]["actions"]]
            table.play(seat, "pass" if "pass" in actions else actions[0])
            continue
        steps.add(step)
        page = pages[seat]
        expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
        box = page.get_by_label(BOX)
        box.fill(f"{box.input_value()}Words at {step}.")
        words, moves = box.input_value(), table.read()["moves"]
        page.locator("#controls .legal:not(.quiet)").first.click()
        is_secret = step == "choose_side"
        expect(page.locator("#play")).to_have_attribute("data-moves", str(moves + 2 - is_secret))
        expect(box).to_have_value(words if is_secret else "")
        expected += [] if is_secret else [(moves + 1, words)]
    events = table.read(after=-1)["events"]
    assert [(it["move"], it["words"][-1]) for it in events if it["kind"] == "narrate"] == expected
    assert steps >= {"introduce", "play_scene", "choose_side", "give_status", "between_scenes"}


def test_a_double_tap_while_the_passage_is_on_its_way_sends_each_once(new_page, server):
    table = table_at(server, "introduce")
    page = open_as(new_page(), table, 0)
    held, moves = {}, table.read()["moves"]
    page.route("**/moves", lambda route: held.update(route=route), times=1)
    box = page.get_by_label(BOX)
    box.fill("We sell lace.")
    with page.expect_request("**/moves"):
        box.press("Enter")
    box.press_sequentially(" And secrets.")
    for _ in range(2):
        page.locator('[data-action="done"]').dispatch_event("click")
    held["route"].continue_()
    expect(page.locator(".is-introduction")).to_have_count(1)
    assert told(table, "narrate") == ["We sell lace.", "And secrets."]
    assert table.read()["moves"] == moves + 3


def test_the_story_does_not_end_until_the_passage_has_arrived(new_page, server):
    table = last_epilogue(server)
    page = open_as(new_page(PHONE), table, 1)
    leave_waiting(page, "x" * 4001)
    answer(page, "done").click()
    expect(page.locator("#refusal")).to_contain_text("Your passage was not sent")
    expect(page.locator("#refusal")).to_contain_text("at most 4000 characters")
    press(page, "OK")
    leave_waiting(page, FAREWELL)
    page.context.set_offline(True)
    answer(page, "done").click()
    expect(page.locator("#refusal")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    lose_next_reply(page, "**/moves")
    answer(page, "done").click()
    expect(page.locator(".passage p")).to_have_text(FAREWELL)
    expect(page.locator("#refusal")).to_contain_text("cannot be reached")
    assert table.read()["outcome"] is None

    page.reload()
    leave_waiting(page, f"{FAREWELL} And a goat.")
    answer(page, "done").click()
    wait_for_the_end(table)
    assert told(table, "narrate") == [FAREWELL, "And a goat."]


def test_a_move_that_is_lost_after_its_passage_can_be_made_again(new_page, server):
    table = last_epilogue(server)
    page = open_as(new_page(PHONE), table, 1)
    leave_waiting(page, FAREWELL)
    page.route(
        "**/moves",
        lambda route: route.abort() if "decision" in route.request.post_data else route.continue_(),
    )
    answer(page, "done").click()
    expect(page.locator("#refusal")).to_contain_text("cannot be reached")
    page.unroute("**/moves")
    answer(page, "done").click()
    wait_for_the_end(table)
    assert told(table, "narrate") == [FAREWELL]


def test_a_refused_move_does_not_tell_its_passage_twice(new_page, server):
    table = table_at(server, "give_status")
    page = open_as(new_page(PHONE), table, asked(table))
    leave_waiting(page, "A shot rings out.")
    press(page, "Write your own…")
    expect(page.locator("dialog .hint")).to_contain_text("A Status is never death.")
    field(page, "The loser is now").fill("dead")
    press(page, "Give this Status")
    expect(field(page, "The loser is now")).to_have_attribute("aria-invalid", "true")
    field(page, "The loser is now").fill("nearly killed")
    press(page, "Give this Status")
    expect(page.locator(".is-status")).to_contain_text("nearly killed")
    assert told(table, "narrate") == ["A shot rings out."]


def test_a_second_tab_takes_the_passage_that_was_typed_in_the_first(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(), table, 0)
    other_tab = open_as(page.context.new_page(), table, 0)
    page.get_by_label(BOX).fill("The fishwives know.")
    expect(other_tab.locator(".fate")).to_have_text("Goes with your next move")
    answer(other_tab, "tag:0").click()
    expect(page.locator(".is-tag")).to_have_count(1)
    expect(page.get_by_label(BOX)).to_have_value("")
    answer(page, "ready:0").click()
    expect(page.locator(".is-contest")).to_have_count(1)
    assert told(table, "narrate") == ["The fishwives know."]


def test_on_a_shared_device_each_epilogue_is_signed_by_its_own_player(new_page, server):
    table = table_at(server, "epilogue", players=2)
    page = new_page(PHONE)
    held = json.dumps(list(table.tokens.items()))
    page.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.goto(f"{server.url}/tables/{table.id}")
    for seat in range(2):
        page.locator(".pass > button").click()
        press(page, "Write your epilogue")
        field(page, BOX).fill(f"The end of seat {seat}.")
        press(page, "Close")
        answer(page, "done").click()
    wait_for_the_end(table)
    passages = [it for it in table.read(after=-1)["events"] if it["kind"] == "narrate"]
    signed = [(it["data"]["seat"], it["words"][-1]) for it in passages]
    assert signed == [(seat, f"The end of seat {seat}.") for seat in range(2)]


def test_a_move_from_a_hint_takes_the_passage_and_the_stakes(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(PHONE), table, 0)
    leave_waiting(page, "He draws.")
    press(page, "Own stakes…")
    field(page, "At stake").fill("the mule")
    press(page, "Close")
    hint = {"action": "ready:0", "label": "Call the Contest", "reason": ""}
    page.route("**/hints", lambda route: route.fulfill(json=hint))
    press(page, "Hint")
    press(page, "Play it")
    expect(page.locator(".is-contest")).to_contain_text("the mule")
    assert told(table, "narrate") == ["He draws."]


@pytest.mark.parametrize(("button", "passages"), [("Bring in", ["A knock."]), ("Pause", [])])
def test_stepping_in_takes_the_passage_and_a_pause_does_not(new_page, server, button, passages):
    table = table_at(server, "play_scene")
    page = open_as(new_page(PHONE), table, 2)
    leave_waiting(page, "A knock.")
    page.get_by_role("button", name=button).first.click()
    expect(page.locator(".between .supporter, .is-pause")).to_have_count(1)
    assert told(table, "narrate") == passages


def test_a_passage_stays_under_the_fingers_while_others_end_the_scene(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(), table, 2)
    page.get_by_label(BOX).press_sequentially("Meanwhile, on")
    play_on_to(table, "set_scene")
    expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
    page.keyboard.type(" the quay.\n")
    expect(page.locator(".passage p")).to_have_text("Meanwhile, on the quay.")
