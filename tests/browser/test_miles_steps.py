"""At each step of 20.6 Miles the page offers what can really be done, and says why."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import answer, open_as
from tests.support.layout import SCREENS, device, keep_screenshot, out_of_view
from tests.support.miles_stories import asked, field, first_position, play_on_to, press, table_at
from tests.support.server import stored_table

SMALL_PHONE = device(SCREENS["small phone"])
GOLD = "#controls .choice:not(.quiet), dialog .primary"
OF_DEBTS = re.compile(r".{0,40}\b(?:debt|owe[sd]?\b|all(?:y|ies)\b)", re.IGNORECASE)


def play(table, *moves):
    for seat, action in moves:
        table.play(seat, action)


def object_to(table, seat):
    claim = table.read(seat)["view"]["claims"][-1]["id"]
    assert table.send(seat, None, "object", value=claim).status_code == 200


def catch_up(page, table):
    expect(page.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))


@pytest.mark.parametrize("rules_version", [1, 2])
def test_the_contest_cannot_be_called_during_a_pause_or_an_objection(
    new_page, server, rules_version
):
    table = table_at(server, "play_scene", rules_version=rules_version)
    page = open_as(new_page(SMALL_PHONE), table, 0)
    expect(page.locator(GOLD)).to_have_text(["Call the Contest"])
    press(page, "Own stakes…")
    table.send(1, None, "pause", value=True)
    expect(page.locator(".news")).to_contain_text("The story is paused.")
    expect(page.locator(GOLD)).to_have_count(0)
    table.play(1, "resume")
    expect(page.locator(GOLD)).to_have_text(["Call the Contest"] * 2)
    object_to(table, 1)
    expect(page.locator(".news")).to_contain_text("An objection is being settled.")
    expect(page.locator(GOLD)).to_contain_text(["Take it back", "Stand by it"])
    expect(page.locator("dialog").get_by_role("button", name="Call the Contest")).to_be_disabled()


def bid_everything(table, seat):
    table.play(seat, table.read(seat)["decision"]["actions"][-1]["id"])


def test_a_duellist_with_no_points_is_not_offered_the_call(new_page, server):
    table = table_at(server, "play_scene", players=2)
    play_on_to(table, "bid")
    bid_everything(table, 0)
    table.play(1, "bid:1")
    page = open_as(new_page(SMALL_PHONE), table, 0)
    expect(page.locator(GOLD)).to_have_text(["Call no Contest"])
    answer(page, "tag:0").click()
    expect(page.locator(GOLD)).to_have_text(["Call the Contest"])


def test_a_tied_bid_and_a_level_duel_are_explained(new_page, server):
    table = table_at(server, "bid", players=2)
    page = open_as(new_page(SMALL_PHONE), table, 0)
    footing = page.locator(".footing")
    expect(footing).to_contain_text("a coin breaks a tie")
    assert footing.evaluate("it => it.scrollWidth <= it.clientWidth")
    play(table, (0, "bid:1"), (1, "bid:1"))
    expect(page.locator(".is-result")).to_contain_text(re.compile("coin.*(heads|tails)"))
    winner = table.read()["view"]["scene"]["contests"][0][-1]
    play_on_to(table, "bid")
    play(table, (winner, "bid:1"), (1 - winner, "bid:2"))
    expect(footing).to_contain_text("Level: the latest win leads.")
    assert footing.evaluate("it => it.scrollWidth <= it.clientWidth")
    play(table, (1, "pass"), (0, "pass"))
    expect(page.locator(".is-victory")).to_contain_text("last")


def test_a_coin_toss_on_an_objection_is_explained_before_and_after(new_page, server):
    table = table_at(server, "play_scene", players=2)
    page = open_as(new_page(SMALL_PHONE), table, 1)
    for name in ("Out of turn…", "Object"):
        press(page, name)
    expect(page.locator("dialog .hint")).to_contain_text("a coin is tossed")
    press(page, "Object")
    expect(page.locator(".headline")).to_contain_text("In doubt")
    table.play(0, "insist")
    expect(page.locator(".is-ruling")).to_contain_text(re.compile("coin.*(heads|tails)"))


def test_a_page_for_two_never_speaks_of_debts(new_page, server):
    table = table_at(server, "make_sheets", players=2)
    pages, steps = [open_as(new_page(), table, seat) for seat in range(2)], set()
    while not (seen := table.read())["outcome"]:
        step, seat = seen["view"]["step"], asked(table)
        decision = table.read(seat)["decision"]
        if step not in steps:
            steps.add(step)
            catch_up(pages[seat], table)
            hint = table.post("/hints", seat, decision=decision["id"]).text
            assert OF_DEBTS.findall(hint + pages[seat].locator("#play").text_content()) == []
        ids = [action["id"] for action in decision["actions"]]
        table.play(seat, "pass" if "pass" in ids else ids[-1 if step == "bid" else 0])
    assert steps >= {"play_scene", "bid", "give_status", "between_scenes", "epilogue"}


def test_joining_a_scene_shows_the_points_and_warns_of_a_status(new_page, server):
    table = play_on_to(table_at(server, "between_scenes"), "give_status")
    table.play(asked(table), "pass")
    play_on_to(table, "choose_target")
    view = table.read()["view"]
    [seat] = [
        n for n, it in enumerate(view["organizations"]) if it["characters"][0].get("statuses")
    ]
    table.play(2, f"target:{1 - seat}")
    view = play_on_to(table, "play_scene").read(seat)["view"]
    leader = view["organizations"][seat]["characters"][0]
    page = open_as(new_page(SMALL_PHONE), table, seat)
    tiles = page.locator("#controls .tile")
    expect(tiles).to_contain_text([f"worth {each}" for each in view["worth_of_characters"]])
    expect(page.locator("#controls .hint")).to_contain_text("only into a scene that fits it")
    assert out_of_view(page, "#controls .tile", "#controls .hint") == []
    tiles.first.click()
    warning = f"The scene must fit being {leader['statuses'][0]}."
    page.locator("dialog .legal", has_text=warning).click()
    expect(page.locator(".between .supporter")).to_contain_text(leader["name"])


def test_a_newcomer_behind_a_leader_is_not_said_to_add_points(new_page, server):
    page = open_as(new_page(SMALL_PHONE), table_at(server, "play_scene"), 0)
    expect(page.locator('[data-action^="character"] > b')).to_have_text(["Bring in +0"] * 3)


@pytest.mark.parametrize(("way", "present"), [("to lead", [2, 1]), ("stays Active", [1, 2])])
def test_a_supporting_character_is_brought_in_to_lead_or_not_in_one_move(
    new_page, server, way, present
):
    table = table_at(server, "framers_character")
    table.play(0, "character:1")
    seen = play_on_to(table, "play_scene").read(0)
    name = seen["view"]["organizations"][0]["characters"][2]["name"]
    page = open_as(new_page(SMALL_PHONE), table, 0)
    page.locator("#controls .tile", has_text=name).click()
    page.locator("dialog .legal", has_text=way).click()
    expect(page.locator("#play")).to_have_attribute("data-moves", str(seen["moves"] + 1))
    assert table.read()["view"]["scene"]["parts"][0]["present"] == present


def test_a_caller_who_is_asked_again_sees_why(new_page, server):
    table = table_at(server, "send_character")
    table.play(1, "character:1")
    play_on_to(table, "last_chance")
    page = open_as(new_page(SMALL_PHONE), table, 0)
    expect(page.locator("#controls .hint")).to_have_text("You may still step in.")
    table.play(1, "tag:0")
    view = table.read()["view"]
    expect(page.locator(".headline")).to_contain_text("Since the call:")
    expect(page.locator(".headline")).to_contain_text(view["organizations"][1]["assets"][0]["name"])
    expect(page.locator(GOLD)).to_contain_text("It is {} to {}.".format(*view["scene"]["piles"]))
    assert out_of_view(page, ".headline", "#controls button") == []
    answer(page, "tag:0").click()
    expect(page.locator(".total").first).to_contain_text(str(view["scene"]["piles"][0] + 1))


def test_a_double_agent_who_helped_to_rescue_the_framer_chooses_the_reward(new_page, server):
    def is_the_choice(view, actions):
        ids = {action.id for action in actions}
        scene = view["scene"]
        return "accrue" in ids and scene["parts"][view["seat"]]["side"] == scene["framer"]

    game, state, seat = first_position(3, is_the_choice)
    table = stored_table(server, game, state, ["human"] * 3)
    page = open_as(new_page(SMALL_PHONE), table, seat)
    expect(page.locator(".headline")).to_contain_text("repays a debt or is owed one, never both")
    expect(page.locator(GOLD).first).to_contain_text("Erase your")
    assert out_of_view(page, "#controls button") == []
    answer(page, "accrue").filter(has_text="Be owed a big debt by them").click()
    expect(page.locator(".is-debt").last).to_contain_text("a big debt")


def test_the_last_status_is_objected_to_before_the_epilogues_even_in_a_pause(new_page, server):
    table = table_at(server, "between_scenes", players=2, end_condition=1)
    play_on_to(play_on_to(table, "give_status"), "between_scenes")
    winner = table.read()["view"]["scene"]["winner"]
    page = open_as(new_page(SMALL_PHONE), table, 1 - winner)
    expect(page.locator(".headline")).to_contain_text("The last scene is over.")
    expect(page.locator(GOLD)).to_contain_text("On to the epilogues")
    press(page, "Pause")
    expect(page.locator(GOLD)).to_have_text("Go on")
    assert out_of_view(page, "#controls button") == []
    for name in ("Object to the Status", "Object"):
        press(page, name)
    expect(page.locator(".headline")).to_contain_text("In doubt: that the new Status")
    play(table, (winner, "withdraw"), (winner, "pass"))
    answer(page, "resume").click()
    expect(page.locator(GOLD)).to_contain_text("On to the epilogues")


def test_a_status_that_ends_the_story_says_so_and_no_ending_is_then_proposed(new_page, server):
    game, state, seat = first_position(3, lambda view, _: view["status_warning"])
    table = stored_table(server, game, state, ["human"] * 3, "instant")
    page = open_as(new_page(SMALL_PHONE), table, seat)
    expect(page.get_by_text("fate. A Status ends the story.").first).to_be_visible()
    expect(answer(page, "ready:0")).to_contain_text("Ends the story")
    keep_screenshot(page, "miles-last-status")
    assert out_of_view(page, "#controls button") == []
    press(page, "Write your own…")
    field(page, "The loser is now").fill("on the moon")
    press(page, "Give it, and end the story")
    table.wait_until(lambda seen: seen["view"]["step"] != "give_status")
    if table.read()["view"]["step"] != "between_scenes":
        play_on_to(table, "between_scenes")
    expect(page.locator(GOLD)).to_contain_text("On to the epilogues")
    press(page, "Out of turn…")
    expect(page.get_by_role("dialog")).to_contain_text("Strike words…")
    expect(page.locator("button", has_text=re.compile("propose", re.IGNORECASE))).to_have_count(0)


def test_a_status_mark_is_whole_on_a_small_tile(new_page, server):
    def may_bring_in_a_status(view, actions):
        cast = view["organizations"][view["seat"]]["characters"]
        ids = [it.id.split(":") for it in actions if it.id.startswith("character:")]
        return view["step"] == "play_scene" and any(cast[int(at)]["statuses"] for _, at in ids)

    game, state, seat = first_position(3, may_bring_in_a_status)
    page = open_as(
        new_page(SMALL_PHONE), stored_table(server, game, state, ["human"] * 3, "instant"), seat
    )
    mark = page.locator("#controls mark").first
    expect(mark).to_contain_text("Status")
    keep_screenshot(page, "miles-status-mark")
    assert mark.evaluate("mark => mark.scrollWidth <= mark.clientWidth")


def test_the_ending_is_proposed_between_scenes_by_one_who_is_ready(new_page, server):
    table = table_at(
        server, "between_scenes", players=2, status_ending="after_two_rounds", end_condition="long"
    )
    play_on_to(play_on_to(table, "give_status"), "between_scenes")
    page = open_as(new_page(SMALL_PHONE), table, 0)
    answer(page, "go_ahead").click()
    expect(page.locator(GOLD)).to_have_count(0)
    for name in ("Propose the ending", "Propose it"):
        press(page, name)
    expect(page.locator(".is-proposal")).to_be_visible()
    table.play(1, "agree")
    expect(page.locator(GOLD)).to_have_text([re.compile("That is our ending")])


def test_a_table_of_the_first_rules_plays_to_its_end_by_the_gold_buttons(new_page, server):
    table = table_at(server, "make_sheets", players=2, rules_version=1, end_condition=1)
    page = open_as(new_page(), table, 0)
    while not (seen := table.read(0))["outcome"]:
        if not seen["decision"]:
            table.play(1, table.read(1)["decision"]["actions"][-1]["id"])
            continue
        catch_up(page, table)
        page.locator(GOLD).last.press("Enter")
        table.wait_until(lambda now, before=seen: now["moves"] > before["moves"])
    expect(page.locator("dialog.ending")).to_be_visible()


def ready_scenes(table):
    return table.read(asked(table))["decision"]["actions"]


def test_three_scenes_are_in_view_at_once_and_can_be_read_whole_and_opened(new_page, server):
    table = play_on_to(table_at(server, "play_scene"), "set_scene")
    scenes = ready_scenes(table)
    page = open_as(new_page(SMALL_PHONE), table, 1)
    press(page, "Suggest a scene…")
    cards = page.locator(".scene-card")
    expect(cards).to_have_count(3)
    assert out_of_view(page, ".scene-card") == []
    for card, scene in zip(cards.all(), scenes, strict=True):
        for text in (scene["label"], scene["detail"]["note"], scene["value"]["goal"]):
            expect(card.locator("summary")).to_contain_text(text)
        card.get_by_text("Read it").click()
        expect(card.get_by_text(scene["value"]["what"])).to_be_visible()
    cards.last.get_by_role("button", name="Open this scene").click()
    expect(page.locator(".is-setting")).to_have_count(2)
    assert table.read()["view"]["scene"]["setting"] == scenes[2]["value"]


def test_taking_a_scene_keeps_typed_words_and_replaces_another_suggestion(new_page, server):
    table = table_at(server, "set_scene")
    scenes = ready_scenes(table)
    page = open_as(new_page(SMALL_PHONE), table, 0)
    press(page, "Write your own scene…")
    field(page, "Your goal").fill("to sell the mule")
    for at in (0, 2):
        press(page, "Suggest a scene…")
        expect(page.locator(".scenes .hint")).to_contain_text("under “Your goal” stay")
        page.get_by_text("Read it").nth(at).click()
        press(page, "Take this scene")
        expect(field(page, "What is happening")).to_have_value(scenes[at]["value"]["what"])
    press(page, "Suggest the rest")
    press(page, "Open the scene")
    expect(page.locator("dialog")).to_have_count(0)
    setting = table.read()["view"]["scene"]["setting"]
    assert setting == scenes[2]["value"] | {"goal": "to sell the mule"}


def test_the_attributes_that_suit_the_scene_are_marked_and_chosen_to_begin_with(new_page, server):
    table = table_at(server, "choose_attributes")
    actions = table.read(0)["decision"]["actions"]
    suiting = [action["id"] for action in actions if action["detail"].get("suits")]
    names = {name.title() for each in suiting for name in each.split(":")[1].split("+")}
    page = open_as(new_page(SMALL_PHONE), table, 0)
    assert page.locator(GOLD).get_attribute("data-action") in suiting
    assert set(page.locator(".toggle:has(.suits) > b").all_inner_texts()) == names
    assert len(names) < page.locator(".toggle").count()


def test_a_passage_is_signed_and_larger_than_the_bookkeeping(new_page, server):
    table = table_at(server, "play_scene")
    table.send(1, None, "narrate", value="A knock.")
    page = open_as(new_page(SMALL_PHONE), table, 0)
    name = table.read()["view"]["organizations"][1]["name"]
    expect(page.locator(".byline .clipped")).to_have_text([name, "Player 2"])
    size = "it => parseFloat(getComputedStyle(it).fontSize)"
    passage, entry = [page.locator(it).last.evaluate(size) for it in (".passage p", ".is-enter")]
    assert passage > 1.25 * entry
