"""Each game from the home page to the scores, in Firefox and in WebKit, on a phone's screen."""

import random

import pytest

from tests.support.browser import OPEN_ANSWER
from tests.support.games import brief
from tests.support.other_browsers import HEIGHT, ROOT, WIDTH, firefox, webkit
from tests.support.own_games import EXAMPLES
from tests.support.script_errors import FAULTY_SCRIPTS, ServerNotingErrors
from tests.support.server import Table
from tests.support.smugglers import figure

ENDING = "dialog.ending[open]"
FORM = "dialog.writing[open]"
CONFIRM = f'{OPEN_ANSWER}[data-action="confirm"]'
WAYS_ON = [
    f"dialog[open]:not(.ending) :is({OPEN_ANSWER}, button.primary:enabled)",
    CONFIRM,
    f"{OPEN_ANSWER}.confirm",
    f"#play :is({OPEN_ANSWER}, #controls button.primary:enabled)",
    "#notices button",
]
"""A player takes one of the first kind that is in view."""
MOST_CLICKS = 400
MOVES_AFTER_THE_DRAG = 6
TYPED = "Rain on the <b>window</b>, & ça va"
IMAGES_HAVE_LOADED = """const images = [...document.images];
return images.some((it) => it.src.endsWith("cover.svg")) && images.every((it) => it.complete);"""
"""WebKit reports an error for one that is still loading when its page is left."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('server')}/t.db"
    games = [EXAMPLES / "cloakroom", EXAMPLES / "hearts"]
    with ServerNotingErrors(database, *games, cwd=ROOT) as running:
        yield running


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param(tmp_path_factory.mktemp("home")) as running:
            yield running


@pytest.fixture
def browser(other_browser, server):
    """At the home page. A script error on any page fails the test."""
    other_browser.driver.get(server.url)
    other_browser.until(lambda: other_browser.driver.execute_script(IMAGES_HAVE_LOADED))
    yield other_browser
    other_browser.keep_screenshot("last")
    assert other_browser.take_errors() == []
    other_browser.forget_tables()


def set_up(browser, server, title, options):
    """A game against a bot."""
    browser.until(lambda: browser.all("article"))
    browser.keep_screenshot("home")
    browser.press("Set up a game", inside=f'//article[@aria-label="{title}"]')
    browser.fill("Name for seat 1", "Host")
    browser.keep_screenshot("setup")
    browser.fill("Pace", "instant")
    if options:
        browser.press("Options")
    for option, value in options.items():
        browser.fill(option.replace("_", " ").capitalize(), str(value))
    browser.follow("Open the table", to="/tables/")
    return Table(server, browser.driver.current_url.rpartition("/")[2])


def send_form(browser, name):
    browser.keep_screenshot(f"miles-form-{name}")
    browser.click_at(*browser.until(lambda: browser.places(f"{FORM} button.primary")))
    browser.until(lambda: not browser.all(FORM))


def next_decision(browser, table):
    """The table and the places to click, once the page shows our decision or the game is over."""

    def look():
        seen = table.read()
        if seen["outcome"]:
            return seen, []
        is_asked = 0 in [asked["seat"] for asked in seen["waiting_for"]]
        if not is_asked or browser.all(".tap-shield"):
            return None
        places = next(filter(None, map(browser.places, WAYS_ON)), None)
        return places and browser.all(f'#play[data-moves="{seen["moves"]}"]') and (seen, places)

    return browser.until(look)


def play(browser, table, until=lambda seen: False):
    """Click at random, to the ending or until the table is as wanted."""
    dice = random.Random(1)
    for _ in range(MOST_CLICKS):
        seen, places = next_decision(browser, table)
        if seen["outcome"] or until(seen):
            return seen
        browser.keep_screenshot(f"{seen['game']}-{seen['view'].get('step', seen['moves'])}")
        browser.click_at(dice.choice(places))
    return pytest.fail(f"The game has not ended after {MOST_CLICKS} clicks.")


def see_the_ending(browser, table):
    browser.until(lambda: "Host" in browser.text(f"{ENDING} .scores"))
    assert table.read()["outcome"]["reason"] in browser.text(ENDING)
    sizes = "return [innerWidth, innerHeight, document.body.scrollWidth]"
    assert browser.driver.execute_script(sizes) == [WIDTH, HEIGHT, WIDTH]


def test_the_auxiliary_units_and_then_its_replay(browser, server):
    table = set_up(browser, server, "The Auxiliary Units", brief("auxiliary"))
    play(browser, table)
    see_the_ending(browser, table)
    browser.keep_screenshot("ending")
    browser.follow("Watch the replay", to="/replays/")
    browser.until(lambda: browser.all('#play[data-moves="0"]'))
    browser.click_at(*browser.until(lambda: browser.places('[aria-label="Next move"]')))
    browser.until(lambda: browser.all('#play[data-moves="1"]'))
    browser.keep_screenshot("replay")


def test_miles_with_a_typed_passage_and_then_its_review(browser, server):
    table = set_up(browser, server, "20.6 Miles", brief("miles"))
    browser.press("Write your own sheets…")
    browser.press("Suggest the rest")
    send_form(browser, "sheets")
    play(browser, table, until=lambda seen: seen["view"]["step"] == "play_scene")
    browser.click_at(*browser.until(lambda: browser.places("button.narrate")))
    browser.until(lambda: browser.all(f"{FORM} textarea"))[0].send_keys(TYPED)
    browser.until(lambda: browser.all(f"{FORM} textarea")[0].get_property("value") == TYPED)
    send_form(browser, "passage")
    browser.until(lambda: TYPED in browser.text("#play .passage"))
    play(browser, table)
    see_the_ending(browser, table)
    assert TYPED in [event["words"][-1] for event in table.read(after=-1)["events"]]
    browser.follow("Review the game", to="/reviews/")
    browser.until(lambda: browser.all("svg.chart polyline"))
    browser.keep_screenshot("review")


def test_smugglers_with_a_model_that_is_dragged_and_then_a_resignation(browser, server):
    table = set_up(browser, server, "Smugglers", {})
    before = play(browser, table, until=lambda seen: seen["view"]["step"] == "act")
    name = before["view"]["activated"][0]
    browser.until(lambda: browser.all(".reach polygon"))
    the_map, prompt = (browser.all(selector)[0].rect for selector in ("svg.map", "#prompt-panel"))
    assert the_map["y"] + the_map["height"] == pytest.approx(prompt["y"], abs=2)
    [[x, y], *_] = browser.until(lambda: browser.places(figure(name)))
    browser.drag([(x, y), (x, y - 15), (x, y - 30)])
    confirm = browser.until(lambda: browser.places(CONFIRM))
    browser.keep_screenshot("smugglers-dragged")
    planned = browser.text(".summary").split(",")[0]
    browser.click_at(*confirm)
    table.wait_until(lambda seen: seen["moves"] > before["moves"])
    moved = table.read(after=before["moves"])["events"][0]
    assert planned in moved["words"][-1]
    assert moved["data"]["path"][-1][1] < moved["data"]["path"][0][1]
    play(browser, table, until=lambda seen: seen["moves"] > before["moves"] + MOVES_AFTER_THE_DRAG)
    for button in ("Menu", "Resign…", "Resign"):
        browser.press(button)
    see_the_ending(browser, table)
    assert table.read()["outcome"]["winners"] == [1]


@pytest.mark.parametrize("title", ["Cloakroom", "Hearts"])
def test_an_authors_card_game(browser, server, title):
    table = set_up(browser, server, title, {})
    play(browser, table)
    see_the_ending(browser, table)


@pytest.mark.parametrize("fault", [*FAULTY_SCRIPTS, "missing"])
def test_an_error_would_be_noticed(browser, fault):
    load = "document.head.appendChild(document.createElement('script')).src = arguments[0]"
    browser.driver.execute_script(load, f"/{fault}.js")
    assert fault in browser.until(browser.take_errors)[0]
