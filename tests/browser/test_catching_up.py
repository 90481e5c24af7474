"""A page that falls behind the table goes to its latest state, and misses no line."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, open_as

MOVES = 60
HOLD_UPDATES_BACK = """
const real = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(receive) {
    real.set.call(this, (message) => {
      if (window.held) window.held.push(() => receive(message));
      else receive(message);
      window.movesSent = JSON.parse(message.data).moves ?? window.movesSent;
    });
  },
});
"""
DELIVER_AND_COUNT_DRAWINGS = """() => {
  window.drawings = 0;
  const count = (changes) => { window.drawings += changes.length; };
  new MutationObserver(count).observe(document.querySelector("#play"), {
    attributeFilter: ["data-moves"],
  });
  for (const deliver of window.held) setTimeout(deliver);
  window.held = undefined;
}"""


def test_the_menu_is_greyed_until_the_table_has_arrived(new_page, server):
    slow = new_page(PHONE)
    slow.add_init_script(HOLD_UPDATES_BACK + "window.held = [];")
    menu = open_as(slow, server.open_table(), 0).get_by_role("button", name="Menu")
    slow.wait_for_function("() => window.movesSent !== undefined")
    expect(menu).to_be_disabled()
    slow.evaluate(DELIVER_AND_COUNT_DRAWINGS)
    menu.tap()
    expect(slow.get_by_role("button", name="Resign…")).to_be_visible()


@pytest.mark.parametrize("game", ["auxiliary", "miles", "smugglers"])
def test_a_burst_of_moves_is_drawn_a_few_times_and_logged_whole(new_page, server, game):
    table, slow = server.open_table(game=game, pace="instant"), new_page(PHONE)
    slow.add_init_script(HOLD_UPDATES_BACK)
    open_as(slow, table, 0)
    expect(slow.locator("#play")).to_have_attribute("data-moves", str(table.read()["moves"]))
    slow.evaluate("window.held = []")
    table.play_on(random.Random(1), MOVES)
    moves = table.read()["moves"]
    slow.wait_for_function("(moves) => window.movesSent === moves", arg=moves)

    slow.evaluate(DELIVER_AND_COUNT_DRAWINGS)
    expect(slow.locator("#play")).to_have_attribute("data-moves", str(moves))
    assert slow.evaluate("window.drawings") < moves / 4

    caught_up = slow.locator("#log").text_content()
    slow.reload()
    expect(slow.locator("#play")).to_have_attribute("data-moves", str(moves))
    assert slow.locator("#log").text_content() == caught_up
