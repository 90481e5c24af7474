"""Whole games, played on a phone by someone who taps twice, reloads, goes back and loses signal.

The seed fixes the set-up and the player's choices; a table's dice are always the system's.
Set CARELESS_SEEDS to a number to play that many games of each.
"""

import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

import backroom
from tests.support.browser import OPEN_ANSWER, lose_next_reply, open_as
from tests.support.games import GAMES, brief
from tests.support.layout import SCREENS, device, open_panel
from tests.support.server import eventually, stored_table

SEEDS = range(int(os.environ.get("CARELESS_SEEDS", "1")))
OWN_SEAT, RIVAL = 0, 1
MS_BETWEEN_TAPS = 200
MOST_TAPS_FOR_A_MOVE = 12
PASSAGES = 4
HAS_CAUGHT_UP = "moves => Number(document.querySelector('#play')?.dataset.moves) >= moves"
WAYS_ON = [
    f"dialog[open] :is({OPEN_ANSWER}, button.primary:enabled)",
    f"#play :is({OPEN_ANSWER}, #controls button.primary:enabled)",
]
PLACES_TO_TAP = """elements => elements.flatMap((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const onTop = document.elementFromPoint(x, y);
  return element.contains(onTop) ? [[x, y]] : [];
})"""
WATCH_THE_NETWORK = """window.sockets = [];
window.movesBegun = 0;
const realFetch = fetch;
window.fetch = (url, request) => {
  if (String(url).endsWith("/moves")) movesBegun += 1;
  return realFetch(url, request);
};
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};"""
EXPECTED_COMPLAINTS = ("net::ERR_INTERNET_DISCONNECTED", "net::ERR_FAILED")
"""The browser's own, about the requests that the test itself makes fail."""


class CarelessPlayer:
    def __init__(self, page, table, dice):
        self.table, self.dice = table, dice
        self.complaints, self.said, self.draft = [], [], ""
        self.mishaps, self.forms_left, self.narrated = Counter(), set(), []
        self.meant, self.sent = set(), []
        """The decisions that the player meant to answer, and those for which a move was sent."""
        page.context.clock.install()
        page.context.add_init_script(WATCH_THE_NETWORK)
        page.context.on("console", self._note_message)
        page.context.on("weberror", lambda error: self.complaints.append(error.error))
        page.context.on("request", self._note_request)
        page.goto(table.server.url)
        self.page = open_as(page, table, OWN_SEAT)
        self.other_tab = None

    def _note_message(self, message):
        if message.type == "error" and not any(it in message.text for it in EXPECTED_COMPLAINTS):
            self.complaints.append(f"{message.text} {message.location['url']}")

    def _note_request(self, request):
        if request.url.endswith("/moves") and "decision" in request.post_data_json:
            self.sent.append(request.post_data_json["decision"])

    def catch_up(self):
        """The page must still be this seat's, and its half-typed line still there."""
        self.page.wait_for_function(HAS_CAUGHT_UP, arg=self.table.read()["moves"])
        expect(self.page.locator("#viewer")).to_contain_text("Player 1")
        expect(self.page.get_by_label("Say something")).to_have_value(self.draft)
        for notice in self.page.locator("#notices").get_by_role("button").all()[::-1]:
            notice.dispatch_event("click")

    def _tap_something(self, twice):
        page = self.page
        expect(page.locator(".tap-shield")).to_have_count(0)
        selector = WAYS_ON[0] if page.locator("dialog[open]").count() else WAYS_ON[1]
        places = eventually(lambda: page.locator(selector).evaluate_all(PLACES_TO_TAP))
        place = self.dice.choice(places)
        if not twice:
            page.touchscreen.tap(*place)
            return
        # The page's clock stands still, so a slow machine cannot stretch the gap between the taps.
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        asked, begun_before = self.decision(), page.evaluate("movesBegun")
        page.touchscreen.tap(*place)
        page.clock.run_for(1)
        if page.evaluate("movesBegun") > begun_before:
            moves = self.table.wait_until(lambda it: self._moved_on(it, asked), OWN_SEAT)["moves"]
            eventually(lambda: page.evaluate(HAS_CAUGHT_UP, moves) or page.clock.run_for(1))
        page.clock.run_for(MS_BETWEEN_TAPS)
        page.touchscreen.tap(*place)
        page.clock.resume()

    def decision(self):
        return (self.table.read(OWN_SEAT)["decision"] or {}).get("id")

    @staticmethod
    def _moved_on(seen, asked):
        return (seen["decision"] or {}).get("id") != asked

    def move(self, twice=False, arrives=True):
        """Tap until a move is sent. It must answer this decision, and no other."""
        assert set(self.sent) == self.meant
        asked, sent_before = self.decision(), len(self.sent)
        self.meant.add(asked)
        begun_before = self.page.evaluate("movesBegun")
        for _ in range(MOST_TAPS_FOR_A_MOVE):
            self._tap_something(twice)
            self.page.wait_for_timeout(50)
            if self.page.evaluate("movesBegun") > begun_before:
                break
        eventually(lambda: self.page.wait_for_timeout(10) or self.sent[sent_before:])
        assert self.sent[sent_before:] == [asked]
        if arrives:
            self.table.wait_until(lambda seen: self._moved_on(seen, asked), OWN_SEAT)

    def _may_leave_a_passage_waiting(self):
        opener = self.page.locator("button.narrate")
        if len(self.narrated) < PASSAGES and opener.is_visible():
            self.narrated.append(f"Passage {len(self.narrated)}.")
            opener.tap()
            self.page.get_by_role("dialog").get_by_role("textbox").fill(self.narrated[-1])
            self.page.keyboard.press("Escape")

    def taps_twice(self):
        self._may_leave_a_passage_waiting()
        self.move(twice=True)

    def reloads(self):
        self.page.reload()

    def goes_back_and_forward(self):
        self.page.goto(self.table.server.url)
        expect(self.page.locator("#my-tables li")).to_have_count(1)
        self.page.go_back()

    def changes_tab(self):
        if self.other_tab is None:
            self.other_tab = self.page.context.new_page()
            self.other_tab.goto(self.page.url)
        self.page, self.other_tab = self.other_tab, self.page
        self.page.bring_to_front()

    def moves_with_no_signal(self):
        asked = self.decision()
        self.page.route("**/moves", lambda route: route.abort(), times=1)
        self.move(arrives=False)
        expect(self.page.get_by_text("cannot be reached").first).to_be_visible()
        assert self.decision() == asked
        self.page.context.set_offline(True)
        self.page.context.set_offline(False)
        self.page.keyboard.press("Escape")

    def loses_the_reply_to_a_move(self):
        lose_next_reply(self.page, "**/moves")
        self.move()
        self.page.keyboard.press("Escape")

    def _rival_speaks(self):
        self.said.append(f"Line {len(self.said)}.")
        assert self.table.post("/chat", RIVAL, text=self.said[-1]).status_code == 200

    def is_cut_off_while_play_goes_on(self):
        """Meanwhile the player moves from another device."""
        self.page.context.set_offline(True)
        self.page.evaluate("sockets.forEach((socket) => socket.close())")
        expect(self.page.get_by_text("The connection dropped")).to_be_visible()
        self._rival_speaks()
        actions = self.table.read(OWN_SEAT)["decision"]["actions"]
        self.table.play(OWN_SEAT, self.dice.choice(actions)["id"])
        self.page.context.set_offline(False)
        expect(self.page.locator("#talk").get_by_text(self.said[-1])).to_have_count(1)

    def leaves_any_form_half_filled(self):
        """Returns whether the decision has a form."""
        opener = self.page.locator("#controls button", has_text="…").first
        if not opener.is_visible():
            return False
        field = self.page.get_by_role("dialog").get_by_role("textbox").first
        opener.tap()
        field.fill("half typed")
        self.page.reload()
        opener.tap()
        expect(field).to_have_value("half typed")
        self.page.keyboard.press("Escape")
        return True

    def types_half_a_line(self):
        word = f"word{self.dice.randrange(1000)} "
        box = open_panel(self.page, "Talk").get_by_label("Say something")
        box.focus()
        box.press("End")
        self.page.keyboard.type(word[:3])
        self._rival_speaks()
        expect(self.page.locator("#talk")).to_contain_text(self.said[-1])
        self.page.keyboard.type(word[3:])
        self.draft += word
        self.page.keyboard.press("Escape")

    def sends_a_line_twice(self):
        self.types_half_a_line()
        box = open_panel(self.page, "Talk").get_by_label("Say something")
        lose_next_reply(self.page, "**/{chat,moves}")
        box.press("Enter")
        expect(self.page.locator(".chat-box .error")).not_to_be_empty()
        box.press("Enter")
        box.press("Enter")
        expect(box).to_have_value("")
        self.said.append(self.draft.strip())
        self.draft = ""
        self.page.keyboard.press("Escape")

    MISHAPS = (
        taps_twice,
        reloads,
        types_half_a_line,
        goes_back_and_forward,
        changes_tab,
        moves_with_no_signal,
        loses_the_reply_to_a_move,
        sends_a_line_twice,
        is_cut_off_while_play_goes_on,
    )

    def take_a_turn(self):
        """Each mishap happens once at the start, and from then on by chance."""
        untried = [each for each in self.MISHAPS if each not in self.mishaps]
        mishap = self.dice.choice(untried or [*self.MISHAPS, *[CarelessPlayer.taps_twice] * 12])
        self.mishaps[mishap] += 1
        self.catch_up()
        if self.decision() not in self.forms_left and self.leaves_any_form_half_filled():
            self.forms_left.add(self.decision())
            self.catch_up()
        mishap(self)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", GAMES)
def test_a_careless_player_loses_no_seat_or_word_and_doubles_no_move(new_page, server, name, seed):
    game, dice = backroom.load(name, **brief(name)), random.Random(seed)
    table = stored_table(server, game, game.new(seed=seed))
    player = CarelessPlayer(new_page(device(SCREENS["phone"])), table, dice)
    while not (seen := table.read(OWN_SEAT))["outcome"]:
        if seen["decision"]:
            player.take_a_turn()
        else:
            table.play(RIVAL, dice.choice(table.read(RIVAL)["decision"]["actions"])["id"])
    expect(player.page.locator("#afterwards")).to_contain_text("Scores")
    expect(player.page.get_by_label("Say something")).to_have_value(player.draft)
    told = table.read(after=-1, notes=0)
    talk = [it for it in told["events"] + told["notes"] if it["kind"] in ("chat", "say")]
    assert sorted(line["words"][-1] for line in talk) == sorted(player.said)
    passages = [event["words"][-1] for event in told["events"] if event["kind"] == "narrate"]
    assert passages == player.narrated
    assert bool(player.forms_left) == bool(passages) == (name == "miles")
    assert set(player.sent) == player.meant
    assert set(player.mishaps) == set(player.MISHAPS)
    assert player.complaints == []
