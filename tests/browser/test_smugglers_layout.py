"""At every kind of decision in Smugglers, what matters is in view on every screen."""

import pytest
from playwright.sync_api import expect

from backroom.core.state import bare_position
from tests.browser.test_accessibility import AXE, FINDINGS
from tests.games.smugglers.scripted import BANK, BASES, Table, acting
from tests.support import server as served
from tests.support.browser import answer, open_answers, pixel_of
from tests.support.layout import (
    SCREENS,
    TELEVISION,
    device,
    keep_screenshot,
    open_panel,
    out_of_view,
)
from tests.support.server import stored_table
from tests.support.smugglers import (
    MOST_PLAYERS,
    camera_at_rest,
    crowded_positions,
    open_decision,
    resize,
    scripted_table,
    window_on_map,
)

SMALL_PHONE = SCREENS["small phone"]
OTHER_PHONES = [(375, 553), (360, 640), (667, 340)]
GUIDED_PHONES = [(360, 496), (844, 268)]
"""These leave the board and the sheet what a guided game does."""
ORDERS = (".summary", "[data-action=confirm]", ".confirming [data-action=pass]")
SUBJECTS = {
    "enlist": (".map-card", ".legal"),
    "activate": (".tag.choosable", ".legal"),
    "name_friend": (".figure.acting", ".tag.choosable", ".legal"),
    "act": (".figure.acting", ".ways button", ".ready-moves > :first-child", *ORDERS),
    "throw": (".figure.acting", ".ready-moves > :first-child", *ORDERS),
    "hook": (".figure.acting", ".tag.choosable", ".legal"),
    "talk": (".figure.in-talk", ".encounter", ".legal"),
    "recast": (".figure.in-talk", ".cast", ".legal"),
    "no_trouble": (".figure.in-talk", ".legal"),
    "step_away": (".figure.in-talk", ".ready-moves > :first-child", *ORDERS),
    "start_fight": (".figure.in-fight", ".legal"),
    "choose_stones": (".figure.in-fight", ".encounter", ".legal"),
    "concede": (".legal",),
}
SMALLEST_TARGET = 33
CRAMPED = """(all, least) => all.filter((it) => it.offsetWidth > 0).flatMap((it) => {
  if (Math.min(it.offsetWidth, it.offsetHeight) < least) return `"${it.textContent}" is too small`;
  const spills = it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1;
  return spills ? `"${it.textContent}" spills` : [];
})"""


@pytest.fixture(autouse=True)
def long_names(monkeypatch):
    sit = served.Table.sit
    monkeypatch.setattr(
        served.Table, "sit", lambda it, seat, name: sit(it, seat, f"{name} of Walthamstow")
    )


@pytest.fixture
def page(new_page):
    """axe itself sets inline styles, which the pages' policy forbids."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    return new_page(device(SMALL_PHONE) | {"reduced_motion": "reduce", "bypass_csp": True})


def audit(page):
    page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    return page.evaluate(FINDINGS)


def faults_on_each_screen(page, name, subjects, more_sizes=()):
    faults = []
    for size in reversed([*SCREENS.values(), *more_sizes]):
        resize(page, size)
        found = out_of_view(page, "#prompt", ".crew", ".bag", *subjects)
        found += page.locator("#controls button, .confirming").evaluate_all(
            CRAMPED, SMALLEST_TARGET
        )
        board, map_ = (page.locator(it).bounding_box() for it in ("#board", ".map"))
        if map_["width"] * map_["height"] < 0.88 * board["width"] * board["height"]:
            found.append("the map does not fill the board")
        if map_["height"] < size[1] / 2 and size not in GUIDED_PHONES:
            found.append("the map has less than half the height")
        keep_screenshot(page, f"smugglers-{name}")
        faults += [f"{name} at {size}: {fault}" for fault in found]
    return faults + audit(page)


def test_every_step_is_in_view_with_its_answers(page, server):
    (game, states), faults = crowded_positions(), []
    for number, (step, state) in enumerate(states.items()):
        seat = state.to_act()[0]
        open_decision(page, stored_table(server, game, state, ["human"] * MOST_PLAYERS), seat)
        results = {
            it.id: repr((it.fills, it.value)) if it.fills else it.id for it in state.actions(seat)
        }
        assert {results[id] for id in open_answers(page)} == set(results.values())
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        guided = GUIDED_PHONES if step in ("act", "talk") else ()
        faults += faults_on_each_screen(page, step, SUBJECTS[step], guided)
    assert not faults, "\n".join(faults)
    assert set(states) == set(bare_position(state).steps())


def test_the_moving_model_its_plan_and_confirm_are_in_view_for_each_free_input(page, server):
    others = {"A2": {"at": (15, BANK + 1), "contraband": 0}, "W1": (13, 16)}
    loose = {"loose_contraband": [[16.5, BANK + 1]]}
    position = acting((18, BANK), others, coracle_start="beached", board=loose)
    beached = position.state.save()
    beached["position"]["coracles"][0][0] = [18.0, BANK - 1.378]
    position.state = position.game.restore(beached).fork(position.script)
    open_decision(page, scripted_table(server, position))
    plan = (".figure.acting", ".ghost", ".ways button", *ORDERS)

    def aim(way, *places):
        page.get_by_role("button", name=way, exact=True).tap()
        if way == "Diversion":
            page.wait_for_selector(".marker.choosable")
        camera_at_rest(page)
        for place in places:
            page.touchscreen.tap(*pixel_of(page, place))
        expect(answer(page, "confirm")).to_be_visible()

    aim("Stash the Goods", [13, BANK + 1.3])
    expect(page.get_by_role("checkbox")).to_have_count(3)
    tools = ".plan-tools > :nth-child(-n+3)"
    faults = faults_on_each_screen(page, "path", (*plan, tools), OTHER_PHONES)
    aim("Haul the Coracle", [20, BANK])
    faults += faults_on_each_screen(page, "haul", plan)
    aim("Diversion", [13.5, 12], [17, 10])
    faults += faults_on_each_screen(page, "diversion", (*plan, ".marker.choosable"))

    open_decision(page, scripted_table(server, acting((18, BANK + 1)).do("stash", [])))
    page.touchscreen.tap(*pixel_of(page, [20, 6]))
    expect(answer(page, "confirm")).to_be_visible()
    subjects = (".figure.acting", ".ghost", ".coracle.choosable .hull", *ORDERS)
    faults += faults_on_each_screen(page, "point", subjects)
    assert not faults, "\n".join(faults)


def test_the_most_stones_and_a_talk_with_two_of_the_watch_are_in_view(page, server):
    strolling = {"at": (10, 30), "nonchalant": True, "no_trouble": True}
    models = {"A1": strolling, "W1": (10 + BASES, 30), "W2": (10 - BASES, 30)}
    table = scripted_table(server, Table(models, talk_stones=5).combat())
    open_decision(page, table)
    faults = faults_on_each_screen(page, "two-listeners", (".figure.in-talk", "#controls button"))
    assert not faults, "\n".join(faults)
    page.get_by_role("button", name="To W2").tap()
    expect(answer(page, "talk:W2:0")).to_contain_text("0 Erac, 6 Oran to W2. 99% to be let go")
    answer(page, "talk:W2:6").tap()
    events = table.wait_until(lambda it: it["moves"]) and table.read(after=0)["events"]
    assert events[0]["data"]["models"] == ["A1", "W2"]


def test_a_television_shows_the_whole_table_and_a_replay_the_move(page, new_page, server):
    game, states = crowded_positions()
    table = stored_table(server, game, states["throw"], ["human"] * MOST_PLAYERS)
    television = new_page(device(TELEVISION))
    television.goto(f"{server.url}/tables/{table.id}")
    television.wait_for_selector(".figure")
    camera_at_rest(television)
    assert out_of_view(television, ".tag", ".hull", ".crew bdi") == []
    assert window_on_map(television)[3] > 36
    keep_screenshot(television, "smugglers-spectator")

    table = stored_table(server, game, states["concede"], ["human"] * MOST_PLAYERS)
    open_decision(page, table, 1)
    expect(open_panel(page, "Crews")).to_contain_text("Wharf Runner")
    keep_screenshot(page, "smugglers-crews")
    assert audit(page) == []
    for seat in range(1, MOST_PLAYERS):
        table.play(seat, "agree")
    move = states["choose_stones"].moves_made
    page.goto(f"{server.url}/replays/{table.id}#move={move}&eyes=all")
    page.wait_for_selector(".figure.in-fight")
    for size in SCREENS.values():
        resize(page, size)
        keep_screenshot(page, "smugglers-replay")
        assert out_of_view(page, ".figure.in-fight", ".slider") == []
