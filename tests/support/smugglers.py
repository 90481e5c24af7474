"""Positions of Smugglers for the browser, and where things are on its map."""

import random
from functools import cache

from playwright.sync_api import expect

import backroom
from backroom.core.state import bare_position
from tests.support.browser import OPEN_ANSWER, open_as, pixel_of
from tests.support.layout import out_of_view
from tests.support.server import stored_table

MOST_PLAYERS = 6
_MOVES_SEARCHED = 190


@cache
def crowded_positions():
    """For each step, the game and the state with the most answers, in a seeded game of six."""
    game = backroom.load(
        "smugglers", MOST_PLAYERS, preset="larger_forces", points=70, abilities="on", deliveries=7
    )
    state, dice, best = game.new(seed=0), random.Random(0), {}
    steps = set(bare_position(state).steps()) - {"concede"}
    while state.moves_made < _MOVES_SEARCHED or set(best) != steps:
        seat = state.to_act()[0]
        actions, step = state.actions(seat), state.view(seat)["step"]
        if step not in best or len(actions) >= best[step][0]:
            best[step] = len(actions), state.clone()
        state.apply(seat, dice.choice([it for it in actions if it.id != "pass"] or actions))
    state.apply(0, "concede", True)
    return game, {step: found for step, (_, found) in best.items()} | {"concede": state}


def scripted_table(server, position, pace="instant"):
    """Store a position of `tests.games.smugglers.scripted`. Its dice are real from here on."""
    game = position.game
    saved = position.state.save() | {"moves_made": 0}
    return stored_table(server, game, game.new(seed=1), ["human"] * game.players, pace, saved)


def open_decision(page, table, seat=0):
    open_as(page, table, seat).wait_for_selector(OPEN_ANSWER)
    for dismiss in page.locator("#recap button:visible").all():
        dismiss.click()
    if page.locator(".orders").count() and table.read()["view"]["step"] != "throw":
        page.wait_for_selector(".reach polygon", state="attached")
    camera_at_rest(page)
    return page


def figure(name):
    return f'.figure[data-name="{name}"]'


def window_on_map(page):
    """Its left, top, width and height, in inches."""
    return [float(it) for it in page.locator(".map").get_attribute("viewBox").split()]


def camera_at_rest(page):
    """A change of size reaches the camera with the next frame, and measuring waits for a glide."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    out_of_view(page)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    camera_at_rest(page)


def pixel_of_piece(page, piece):
    box = page.locator(f'[data-name="{piece}"] .halo').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, piece, to):
    camera_at_rest(page)
    page.mouse.move(*pixel_of_piece(page, piece))
    page.mouse.down()
    page.mouse.move(*pixel_of(page, to), steps=4)
    page.mouse.up()


def finger(page):
    """A function that puts fingers on the screen at these pixels, moves them, or lifts them."""
    screen = page.context.new_cdp_session(page)

    def touch(kind, *pixels):
        points = [{"x": x, "y": y} for x, y in pixels]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    return touch


def tap(page, place):
    camera_at_rest(page)
    expect(page.locator(".tap-shield")).to_have_count(0)
    page.touchscreen.tap(*pixel_of(page, place))
