"""In 20.6 Miles no word is lost, none is sent by accident, and a refusal leads to its field."""

import json

import pytest
from playwright.sync_api import expect

import backroom
from tests.support.browser import PHONE, answer, lose_next_reply, open_as
from tests.support.layout import SCREENS, device, keep_screenshot, out_of_view
from tests.support.miles_stories import asked, field, play_on_to, play_to, press, table_at, told
from tests.support.server import stored_table

ENTER_OF_AN_INPUT_METHOD = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229}


def test_a_draft_outlasts_closing_back_a_second_tab_a_pause_and_a_dropped_network(new_page, server):
    table = table_at(server, "set_scene")
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Write your own scene…")
    field(page, "Where").fill("the mole")
    field(page, "Port").select_option("calais")
    expect(field(page, "Suggest: Where")).to_be_disabled()
    press(page, "Close")
    page.goto(server.url)
    page.go_back()
    press(page, "Go on writing…")

    other_tab = open_as(page.context.new_page(), table, 0)
    press(other_tab, "Go on writing…")
    field(other_tab, "When").fill("at dusk")
    expect(field(page, "When")).to_have_value("at dusk")

    field(page, "Your goal").press_sequentially("to get")
    table.send(1, None, "pause", value=True)
    expect(page.locator(".news")).to_contain_text("The story is paused. Your words are kept.")
    page.keyboard.type(" aboard")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Open the scene")).to_be_disabled()
    expect(page.locator("dialog .error")).to_contain_text("cannot be sent just now")
    table.play(1, "resume")
    expect(page.locator(".news")).to_be_empty()

    page.route("**/moves", lambda route: route.abort(), times=1)
    press(page, "Open the scene")
    expect(page.locator("dialog .error")).to_contain_text("cannot be reached")
    press(page, "Open the scene")
    expect(page.locator("dialog")).to_have_count(0)
    assert told(table, "setting") == ["Calais, the mole, at dusk. The goal: to get aboard."]
    expect(other_tab.locator(".news")).to_contain_text("The game has moved on")


def values_in_form(page):
    fields = page.locator("dialog :is(input, textarea, select)")
    return fields.evaluate_all("all => all.map(one => one.value)")


def write_and_send(page):
    """Gives what the form held."""
    page.locator("#controls .write").click()
    page.locator("dialog :is(input, textarea)").first.fill("Words of my own")
    if page.locator("dialog :is(input, textarea)").count() > 1:
        press(page, "Suggest the rest")
    written = values_in_form(page)
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_have_count(0)
    return written


def open_for_whoever_is_asked(page, table):
    seat = asked(table)
    open_as(page, table, seat)
    return seat


@pytest.mark.parametrize(
    "step", ["make_sheets", "owe_debts", "set_scene", "play_scene", "give_status"]
)
def test_an_undo_brings_back_the_words_that_were_sent(new_page, server, step):
    page = new_page(PHONE)
    open_for_whoever_is_asked(page, table_at(server, step))
    written = write_and_send(page)
    page.reload()
    press(page, "Undo")
    press(page, "Go on writing…")
    assert values_in_form(page) == written


def play_on_until_asked_again(table, seat, step):
    while not play_on_to(table, step).read(seat)["decision"]:
        pass


@pytest.mark.parametrize(
    ("step", "opener", "mishap"),
    [
        ("set_scene", "Write your own scene…", "undone"),
        ("set_scene", "Write your own scene…", "reply lost"),
        ("play_scene", "Own stakes…", None),
    ],
)
def test_words_that_were_sent_are_not_in_a_later_form(new_page, server, step, opener, mishap):
    game = backroom.load("miles", 2, end_condition="long", status_ending="after_two_rounds")
    table, page = stored_table(server, game, play_to(game, step)), new_page(PHONE)
    seat = open_for_whoever_is_asked(page, table)
    if mishap == "reply lost":
        lose_next_reply(page, "**/moves")
    write_and_send(page)
    if mishap == "undone":
        press(page, "Undo")
        expect(page.locator("#controls .write")).to_have_text("Go on writing…")
    play_on_until_asked_again(table, seat, step)
    expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
    press(page, opener)
    assert set(values_in_form(page)) <= {"", "dover"}


def test_struck_words_leave_the_story_and_do_not_come_back_in_a_form(new_page, server):
    table = table_at(server, "give_status")
    page, winner = new_page(PHONE), asked(table)
    open_as(page, table, winner)
    write_and_send(page)
    expect(page.locator(".is-status")).to_contain_text("Words of my own")
    assert table.post("/strikes", 2, move=table.read()["moves"]).status_code == 200
    expect(page.locator("#play")).not_to_contain_text("Words of my own")
    assert "Words of my own" not in page.evaluate("JSON.stringify(localStorage)")
    for name in ("Out of turn…", "Strike words…"):
        press(page, name)
    expect(page.locator("dialog")).to_contain_text(table.read()["view"]["scene"]["stakes"])


def test_a_blank_is_caught_before_anything_is_sent(new_page, server):
    page = open_as(new_page(PHONE), table_at(server, "make_sheets"), 0)
    sent = []
    page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    press(page, "Write your own sheets…")
    press(page, "Suggest the rest")
    field(page, "Leader: Alias, if any").fill("")
    field(page, "Asset 2").fill(" ")
    press(page, "Hand in the sheets")
    expect(page.locator("dialog .error")).to_have_text("An Asset cannot be blank.")
    expect(field(page, "Asset 2")).to_be_focused()
    field(page, "Asset 2").fill("a mule")
    press(page, "Hand in the sheets")
    expect(page.locator("dialog")).to_have_count(0)
    assert len(sent) == 1


def test_stakes_are_kept_when_the_rival_calls_first_and_the_form_says_whose_move_it_is(
    new_page, server
):
    table = table_at(server, "play_scene")
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Own stakes…")
    field(page, "At stake").fill("the letter")
    table.play(1, "ready:0")
    expect(page.locator(".news")).to_contain_text("Your words are kept. Your move: Take a last")
    expect(field(page, "At stake")).to_have_value("the letter")
    expect(page.locator(".ready-made")).to_have_count(0)


def test_a_passage_whose_reply_is_lost_is_told_once_and_later_words_stay(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(), table, 2)
    box = page.get_by_label("Narrate, in character")
    box.fill("A knock.")
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    box.press("Enter")
    expect(page.locator(".composer .error")).to_contain_text("cannot be reached")
    page.reload()
    held = {}
    page.route("**/moves", lambda route: held.update(route=route))
    with page.expect_request("**/moves"):
        box.press("Enter")
    box.press("End")
    box.press_sequentially("Then silence")
    held["route"].continue_()
    expect(box).to_have_value("Then silence")
    assert told(table, "narrate") == ["A knock."]


def test_on_a_shared_device_a_draft_waits_for_its_own_player(new_page, server):
    table = table_at(server, "introduce", players=2)
    page = new_page(PHONE)
    held = json.dumps(list(table.tokens.items()))
    page.add_init_script(f"localStorage.setItem('backroom.table.{table.id}', '{held}')")
    page.goto(f"{server.url}/tables/{table.id}")
    ready = page.locator(".pass > button")
    ready.click()
    press(page, "Narrate…")
    field(page, "Narrate, in character").fill("A private plan")
    table.play(0, "done")
    ready.click()
    press(page, "Narrate…")
    expect(field(page, "Narrate, in character")).to_have_value("")
    assert "private plan" not in page.content()
    table.play(1, "done")
    table.play(1, "vote:0")
    ready.click()
    expect(page.locator(".narrate")).to_have_text("Narrate: A private plan")


def test_drafts_that_an_earlier_release_stored_are_found(new_page, server):
    table = table_at(server, "make_sheets")
    page = new_page()
    page.goto(server.url)
    old = {
        "0.sheet": json.dumps(
            {"Asset 2": "a mule", "Leader: Fitness": "3", "Leader: Stealth": "4"}
        ),
        "0.narrate": json.dumps({"text": "Half a thought"}),
        "0.status": "{damaged",
        "1.sheet": json.dumps({"Organization": "Not for seat 0"}),
    }
    for name, draft in old.items():
        key = f"backroom.draft./tables/{table.id}.{name}"
        page.evaluate("([key, draft]) => localStorage.setItem(key, draft)", [key, draft])
    open_as(page, table, 0)
    expect(page.get_by_label("Narrate, in character")).to_have_value("Half a thought")
    page.reload()
    press(page, "Go on writing…")
    for name, value in {"Asset 2": "a mule", "Leader: Stealth": "4", "Organization": ""}.items():
        expect(field(page, name)).to_have_value(value)


def test_words_that_were_not_sent_can_be_read_and_said_when_the_game_is_over(new_page, server):
    table = table_at(server, "play_scene", players=2)
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Narrate…")
    field(page, "Narrate, in character").fill("A last word")
    table.send(1, None, "narrate", value="Farewell.")
    expect(page.locator(".latest-passage")).to_have_text("Farewell.")
    table.post("/resign", 1)
    expect(page.locator(".news")).to_contain_text("The story is over")
    page.reload()
    expect(page.locator(".narrate")).to_have_text("Narrate: A last word")
    press(page, "A passage: A last word")
    press(page, "Say it in Talk")
    expect(page.locator("#talk")).to_contain_text("A last word")
    expect(page.locator(".narrate")).to_have_count(0)


def test_the_end_screen_offers_every_unsent_draft_until_each_is_dealt_with(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(device(SCREENS["small phone"])), table, 1)

    def leave_unsent(openers, name, text):
        for opener in openers:
            press(page, opener)
        field(page, name).fill(text)
        press(page, "Close")

    leave_unsent(["Own stakes…"], "At stake", "the mule")
    play_on_to(table, "set_scene")
    leave_unsent(["Write your own scene…"], "Where", "the mole")
    leave_unsent(["Out of turn…", "Change the words on your sheets"], "Asset 1", "a cart")
    leave_unsent(["Narrate…"], "Narrate, in character", "A last word")
    for seat in (1, 2):
        table.post("/resign", seat)
    offered = page.locator("dialog.ending .unsent")
    rest = ["The stakes: the mule", "Your sheets: a cart"]
    expect(offered).to_have_text(["A passage: A last word", "The scene: the mole", *rest])
    assert out_of_view(page, "dialog.ending .unsent") == []
    keep_screenshot(page, "miles-unsent-words")
    for name in ("The scene: the mole", "Make it a passage…", "Say it in Talk"):
        press(page, name)
    expect(page.locator("#talk")).to_contain_text("the mole")
    expect(offered).to_have_text(rest)
    press(page, "Close")
    expect(page.locator(".miles .unsent")).to_have_text("Not sent, 1 of 2: the mule")


SHEET_FAULTS = [
    ("Organization", ""),
    ("Asset 2", "x" * 81),
    ("Leader: Alias, if any", "😀" * 81),
    ("Leader: And another", "a\x07b"),
    ("Supporting character 1: Role", ""),
    ("Supporting character 2: Name", " "),
    ("Supporting character 3: One word for them", ""),
]
SCENE_FAULTS = [(name, "x" * 1001) for name in ("Where", "When", "What is happening", "Your goal")]


@pytest.mark.parametrize(
    ("step", "faults"),
    [
        ("make_sheets", SHEET_FAULTS),
        ("owe_debts", [("Why the big debt", "")]),
        ("set_scene", SCENE_FAULTS),
        ("give_status", [("The loser is now", "killed")]),
    ],
)
def test_a_refusal_leads_to_the_faulty_field(new_page, server, step, faults):
    table = table_at(server, step)
    seat = table.read()["waiting_for"][0]["seat"]
    page = open_as(new_page(device(SCREENS["small phone"])), table, seat)
    page.locator("#controls .write").click()
    if step != "set_scene":
        page.locator("dialog .primary").click()
        expect(page.locator("dialog .error")).to_contain_text("cannot be blank")
    page.locator("dialog").get_by_role("button", name="Suggest").last.click()
    expect(page.locator("dialog .error")).to_be_empty()
    fold = "open => document.querySelectorAll('dialog details').forEach(one => one.open = open)"
    for name, text in faults:
        sound = field(page, name).input_value()
        page.evaluate(fold, True)
        field(page, name).fill(text)
        page.evaluate(fold, False)
        page.locator("dialog .primary").press("Enter")
        expect(page.locator("[aria-invalid]")).to_have_attribute("aria-label", name)
        expect(field(page, name)).to_be_focused()
        expect(field(page, name)).to_have_value(text)
        assert out_of_view(page, "[aria-invalid]", "dialog .error") == []
        field(page, name).fill(sound)
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert table.read(seat)["last_move"] == table.read()["moves"]


def test_a_refusal_names_the_character_and_finds_it_past_one_that_is_left_blank(new_page, server):
    table = table_at(server, "make_sheets")
    page = open_as(new_page(device(SCREENS["small phone"])), table, 0)
    press(page, "Write your own sheets…")
    for name in ("Organization", "Asset 1", "Asset 2"):
        field(page, name).fill(f"My {name}")
    for name in ("Name", "One word for them", "And another"):
        field(page, f"Leader: {name}").fill("Bold")
    who = "Supporting character 2"
    page.locator("summary", has_text=who).click()
    field(page, f"{who}: Role").fill("fishwife")
    for name, complaint, text in [
        ("Name", f"{who}: A character's name cannot be blank.", "Nan"),
        ("One word for them", "Nan: A descriptor cannot be blank.", "Loud"),
        ("And another", "Nan: A descriptor cannot be blank.", "x" * 81),
        ("And another", "Nan: A descriptor may have at most 80 characters", "Kind"),
    ]:
        press(page, "Hand in the sheets")
        expect(page.locator("dialog .error")).to_contain_text(complaint)
        expect(page.locator("[aria-invalid]")).to_have_attribute("aria-label", f"{who}: {name}")
        field(page, f"{who}: {name}").fill(text)
    press(page, "Hand in the sheets")
    expect(page.locator("dialog")).to_have_count(0)
    _, nan = table.read()["view"]["organizations"][0]["characters"]
    assert (nan["name"], nan["title"], nan["descriptors"]) == ("Nan", "fishwife", ["Loud", "Kind"])


@pytest.mark.parametrize("place", ["dialog", "#controls"])
def test_ready_made_sheets_fill_in_around_the_words_that_were_typed(new_page, server, place):
    table = table_at(server, "make_sheets")
    ready = table.read(0)["decision"]["actions"][0]["value"]
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Write your own sheets…")
    field(page, "Asset 2").fill("a mule")
    field(page, "Port of Asset 2").select_option("both")
    page.locator("summary", has_text="Supporting character 2").click()
    field(page, "Supporting character 2: Role").fill("mule driver")
    if place == "#controls":
        press(page, "Close")
    page.locator(f"{place} .legal", has_text="Keeps your words").first.click()
    sheet = table.wait_until(lambda seen: seen["last_move"], 0)["view"]["organizations"][0]
    ready["characters"][2]["title"] = "mule driver"
    assert (sheet["assets"][1]["name"], sheet["assets"][1]["port"]) == ("a mule", "both")
    for written, expected in zip(sheet["characters"], ready["characters"], strict=True):
        assert written.items() >= expected.items()


def test_a_ready_made_answer_is_named_after_the_typed_words_that_it_keeps(new_page, server):
    table = table_at(server, "make_sheets")
    leader = table.read(0)["decision"]["actions"][0]["value"]["characters"][0]["name"]
    page = open_as(new_page(device(SCREENS["small phone"])), table, 0)
    press(page, "Write your own sheets…")
    field(page, "Organization").fill("Mule Ltd.")
    expect(page.locator("dialog .legal .label").first).to_have_text(f"Mule Ltd, led by {leader}")
    field(page, "Leader: Name").fill("Nan")
    page.reload()
    expect(page.locator("#controls .legal b")).to_have_text("Mule Ltd, led by Nan")

    when = play_on_to(table, "set_scene").read(0)["decision"]["actions"][0]["value"]["when"]
    press(page, "Write your own scene…")
    field(page, "Where").fill("behind the mill")
    press(page, "Close")
    expect(page.locator("#controls .legal b")).to_have_text(f"behind the mill, {when}")
    keep_screenshot(page, "miles-kept-words")
    page.locator("#controls .legal").click()
    seen = table.wait_until(lambda seen: seen["view"]["step"] != "set_scene")
    assert (
        seen["view"]["scene"]["setting"].items()
        >= {"where": "behind the mill", "when": when}.items()
    )


def test_the_gold_button_calls_the_contest_with_the_stakes_that_were_typed(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Own stakes…")
    field(page, "At stake").fill("the mule")
    press(page, "Close")
    expect(page.locator(".headline")).to_have_text("At stake, if you call: the mule")
    press(page, "Call the Contest")
    assert (
        table.wait_until(lambda seen: seen["last_move"], 0)["view"]["scene"]["stakes"] == "the mule"
    )
    play_on_to(table, "set_scene")
    expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
    expect(page.locator(".unsent")).to_have_count(0)


def test_stakes_that_came_too_late_are_offered_back_and_are_in_no_later_scene(new_page, server):
    table = table_at(server, "play_scene")
    page = open_as(new_page(device(SCREENS["small phone"])), table, 1)
    press(page, "Own stakes…")
    field(page, "At stake").press_sequentially("the mule")
    play_on_to(table, "play_scene")
    expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
    page.keyboard.type(" and cart")
    expect(field(page, "At stake")).to_have_value("the mule and cart")
    page.reload()
    press(page, "Own stakes…")
    expect(field(page, "At stake")).to_have_value("")
    press(page, "Close")
    assert out_of_view(page, ".unsent", ".asides", "#controls button") == []
    for name in ("Not sent: the mule and cart", "Make it a passage…", "Send"):
        press(page, name)
    expect(page.locator(".passage p")).to_have_text("the mule and cart")
    expect(page.locator(".unsent")).to_have_count(0)


def test_the_last_releases_drafts_keep_to_their_own_scene(new_page, server):
    table = play_on_to(table_at(server, "play_scene"), "set_scene")
    page = new_page()
    page.goto(server.url)
    old = {"setting.Where": "the mole", "contest.At stake": "the mule", "answered.contest": "0.0"}
    for name, text in old.items():
        key = f"backroom.draft.{table.id}.1.{name}"
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    open_as(page, table, 1)
    press(page, "Go on writing…")
    expect(field(page, "Where")).to_have_value("the mole")
    press(page, "Open the scene")
    expect(page.locator("dialog")).to_have_count(0)
    play_on_to(table, "play_scene")
    expect(page.locator("#controls .write")).to_have_text("Own stakes…")
    expect(page.locator(".unsent")).to_have_count(0)


def test_a_ready_made_answer_in_a_form_is_one_tap_and_follows_what_was_chosen(new_page, server):
    table = table_at(server, "owe_debts")
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Choose your own debts…")
    field(page, "A big debt to").select_option("2")
    page.locator(".ready-made .legal").click()
    expect(page.locator("dialog")).to_have_count(0)
    debts = table.read()["view"]["debts"]
    assert [(debt["creditor"], debt["is_big"]) for debt in debts] == [(1, False), (2, True)]


def test_suggested_names_are_not_those_of_anyone_elses_ready_made_sheets(new_page, server):
    table = table_at(server, "make_sheets", players=5)
    page = open_as(new_page(PHONE), table, 0)
    write_and_send(page)
    cast = table.read()["view"]["organizations"][0]["characters"]
    others = str([table.read(seat)["decision"]["actions"] for seat in range(1, 5)])
    assert [each["name"] in others for each in cast] == [False] * 4


def between_scenes_with_a_lone_leader(server):
    """The table, and seat 0's ready-made sheet."""
    table = table_at(server, "make_sheets", players=2)
    decision = table.read(0)["decision"]
    sheet = decision["actions"][0]["value"]
    table.send(0, decision["id"], "sheet", value=sheet | {"characters": sheet["characters"][:1]})
    return play_on_to(table, "between_scenes"), sheet


def test_going_on_adds_a_character_that_was_typed_in_full(new_page, server):
    table, _ = between_scenes_with_a_lone_leader(server)
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Add a character")
    field(page, "Supporting character 1: Name").fill("Nan")
    press(page, "Close")
    expect(answer(page, "go_ahead")).not_to_contain_text("Adds")
    for name in ("Finish the character", "Suggest the rest", "Close"):
        press(page, name)
    answer(page, "go_ahead").filter(has_text="Adds the character").click()
    seen = table.wait_until(lambda seen: not seen["decision"], 0)
    assert [each["name"] for each in seen["view"]["organizations"][0]["characters"]][1:] == ["Nan"]


def test_sheets_are_reworded_and_a_character_added_once_between_scenes(new_page, server):
    table, sheet = between_scenes_with_a_lone_leader(server)
    page = open_as(new_page(PHONE), table, 0)
    for name in ("Add a character", "Suggest the rest"):
        press(page, name)
    lose_next_reply(page, "**/moves")
    moves = table.read()["moves"]
    press(page, "Save")
    expect(page.locator("#play")).to_have_attribute("data-moves", str(moves + 1))
    expect(page.locator("dialog [aria-busy]")).to_have_count(0)
    press(page, "Save")
    for name in ("Out of turn…", "Change the words on your sheets"):
        press(page, name)
    field(page, "Organization").fill("The Lamp")
    press(page, "Save")
    expect(page.locator(".cast")).to_contain_text("The Lamp")
    characters = table.read()["view"]["organizations"][0]["characters"]
    assert [len(characters), characters[0]["name"]] == [2, sheet["characters"][0]["name"]]


@pytest.mark.parametrize(
    ("step", "opener", "name", "kind"),
    [
        ("play_scene", None, "Narrate, in character", "narrate"),
        ("play_scene", "Own stakes…", "At stake", "contest"),
        ("give_status", "Write your own…", "The loser is now", "status"),
    ],
)
def test_the_enter_that_confirms_a_word_in_an_input_method_sends_nothing(
    new_page, server, step, opener, name, kind
):
    table = table_at(server, step)
    page = open_as(new_page(), table, table.read()["waiting_for"][0]["seat"])
    if opener:
        press(page, opener)
    page.get_by_label(name, exact=True).fill("東京")
    keys = page.context.new_cdp_session(page)
    keys.send("Input.dispatchKeyEvent", ENTER_OF_AN_INPUT_METHOD | {"text": "\r"})
    page.keyboard.insert_text("の夜")
    page.keyboard.press("Enter")
    table.wait_until(lambda _: told(table, kind))
    assert ["東京の夜" in text for text in told(table, kind)] == [True]


def test_enter_goes_on_to_the_next_field_and_sends_only_from_the_last(new_page, server):
    table = table_at(server, "set_scene")
    page = open_as(new_page(PHONE), table, 0)
    press(page, "Write your own scene…")
    phrases = page.locator("dialog [autocapitalize=none]")
    assert phrases.evaluate_all("all => all.map(it => it.name)") == ["Where", "When", "Your goal"]
    field(page, "Where").focus()
    page.keyboard.type("a loft\nnoon\nRain.\nto wait\n")
    expect(page.locator(".is-setting")).to_have_text(
        "Dover, a loft, noon. Rain. The goal: to wait."
    )
