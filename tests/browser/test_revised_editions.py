"""Each revised edition is chosen on the set-up form, and played to its end on a small phone."""

import random

import pytest

from tests.browser.test_auxiliary import ENDING
from tests.support.browser import (
    OPEN_ANSWER,
    answer,
    open_answers,
    overflows_sideways,
    set_up_table,
)
from tests.support.layout import SCREENS, device, keep_screenshot
from tests.support.server import Table

TITLES = {"auxiliary": "The Auxiliary Units", "miles": "20.6 Miles", "smugglers": "Smugglers"}
PLAYERS = {"auxiliary": 2, "miles": 3, "smugglers": 2}
LIKED = ("confirm", "joint", "mission", "play", "call", "place:intelligence")
SHUNNED = ("decline", "pass", "cancel")
MOST_TAPS = 1500


def choice_among(answers, dice):
    liked = [it for kind in LIKED for it in answers if it.startswith(kind)]
    willing = [it for it in answers if not it.startswith(SHUNNED)]
    return liked[0] if liked else dice.choice(willing or answers)


@pytest.mark.parametrize("game", TITLES)
def test_a_whole_game(new_page, server, game):
    page, dice = (
        new_page(device(SCREENS["small phone"]) | {"reduced_motion": "reduce"}),
        random.Random(1),
    )
    seats = ["Person on this device"] + ["Bot: heuristic"] * (PLAYERS[game] - 1)
    set_up_table(page, server.url, seats, preset="Revised", game=TITLES[game])
    table, seen = Table(server, page.url.rpartition("/")[2]), set()
    for _ in range(MOST_TAPS):
        page.wait_for_selector(f"{OPEN_ANSWER}, {ENDING}", state="attached")
        if page.locator(ENDING).count():
            break
        if not (answers := open_answers(page)):
            continue
        choice = choice_among(answers, dice)
        if (kind := choice.partition(":")[0]) not in seen:
            seen.add(kind)
            assert not overflows_sideways(page)
            keep_screenshot(page, f"revised-{game}-{kind}")
        answer(page, choice).evaluate_all(
            "all => all.forEach(it => it.dispatchEvent(new MouseEvent('click', { bubbles: true })))"
        )
    keep_screenshot(page, f"revised-{game}-end")
    assert table.read()["outcome"]["finished"]
    options = table.request("GET", "/reference").json()["options"]
    [revised] = [it for it in server.http.get("/api/games").json() if it["name"] == game]
    [preset] = [it for it in revised["presets"] if it["name"] == "revised"]
    assert preset["options"].items() <= options.items()
