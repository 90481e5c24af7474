"""What the rules, the guide and the hints say."""

import random
import re

import pytest

import backroom
from backroom.bots import policy_for
from backroom.bots.guide import suggestion
from backroom.bots.hints import hint
from backroom.core.generator import seeded
from backroom.core.state import bare_position, seat_handle
from backroom.loading.rules_page import rules_markdown
from tests.games.miles.scripted import EAST, HEADS, NORTH, SOUTH, TAILS, WEST, doubt, story
from tests.support.games import reference_markdown, under_rules

ONLY_FOR_MORE_PLAYERS = re.compile(r"\b(debts?|owe[sd]?|ally|allies|join|sides?)\b", re.IGNORECASE)


def last_told(table, kind):
    [*_, event] = [event for event in table.events if event.kind == kind]
    return "".join(word if isinstance(word, str) else f"Seat {word}" for word in event.words)


def fought(table, caller, north, east, **results):
    table.do(caller, "contest", value="").do(1 - caller, "pass")
    return table.do(EAST, f"bid:{east}").do(NORTH, f"bid:{north}", **results)


def all_that_is_put_to(seat, game, state):
    """Ready-made words are the story's, and may speak of anything."""
    policy, generator = policy_for(game.definition), seeded(state.moves_made, "hint")
    hinted = hint(bare_position(state), seat_handle(state, seat), policy, generator, 0.0)
    yield re.sub("“.*?”", "", hinted["reason"])
    yield suggestion(game, state, seat)["reason"]
    yield state.decision(seat).prompt
    yield from (free.label for each in range(2) for free in state.side_inputs(each))
    yield from (it.detail.get("note", "") for it in state.actions(seat) if not it.fills)


@pytest.mark.parametrize("rules_version", [1, 2])
def test_nothing_speaks_to_two_players_of_debts_allies_or_sides(rules_version):
    game = under_rules(rules_version, backroom.load("miles", 2))
    state, said = game.new(1), {reference_markdown(game).replace("winning side", "")}
    while not state.is_over:
        seat = state.to_act()[0]
        said |= set(all_that_is_put_to(seat, game, state))
        state.apply(seat, suggestion(game, state, seat)["action"])
    assert [text for text in said if ONLY_FOR_MORE_PLAYERS.search(text)] == []


@pytest.mark.parametrize(
    ("coin", "winner", "face"),
    [(HEADS, NORTH, "heads, for the Framer"), (TAILS, EAST, "tails, for the Target")],
)
def test_a_tied_contest_says_whose_the_coin_is(coin, winner, face):
    assert last_told(fought(story(2).frame(), EAST, 2, 2, coin=[coin]), "result") == (
        f"Seat {winner} wins the Contest on the toss of a coin: "
        f"it is tied at 2, and the coin shows {face}."
    )


def test_a_scene_of_several_contests_says_why_it_is_won():
    table = fought(fought(story(2).frame(), EAST, 2, 1), NORTH, 1, 2)
    assert last_told(table.everyone("pass"), "victory") == (
        "Seat 1 gains a Victory: each has won 1 Contest, so the last one decides."
    )
    table = fought(fought(fought(story(2).frame(), EAST, 2, 1), NORTH, 1, 0), EAST, 0, 1)
    assert last_told(table.everyone("pass"), "victory") == (
        "Seat 0 gains a Victory, having won 2 of the 3 Contests."
    )


@pytest.mark.parametrize(
    ("coin", "words"),
    [(HEADS, "heads, so the objection fails"), (TAILS, "tails, so the objection is upheld")],
)
def test_a_coin_that_settles_an_objection_is_told(coin, words):
    table = doubt(story(2).frame(), EAST, "attributes").do(NORTH, "insist", coin=[coin])
    assert f"a coin is tossed. It shows {words}." in last_told(table, "ruling")


@pytest.mark.parametrize(
    ("statuses", "label", "words"),
    [
        ([], "Let Leader 0 go", "Leader 0 gets away."),
        (["captive"], "Give Leader 0 no new Status", "Leader 0 is left as before."),
    ],
)
def test_a_captive_who_is_spared_does_not_get_away(statuses, label, words):
    table = story(statuses={(NORTH, 0): statuses}).frame().contest()
    assert table.state.actions(EAST)[-1].label == label
    assert last_told(table.do(EAST, "pass"), "spared") == words


@pytest.mark.parametrize("page", [rules_markdown, reference_markdown])
def test_each_table_shows_the_rules_of_its_own_version(page):
    old, new = (page(under_rules(version, backroom.load("miles", 4))) for version in (1, 2))
    assert ("everyone is ready" in old, "everyone is ready" in new) == (False, True)


@pytest.mark.parametrize(
    ("position", "is_warned"),
    [
        ({}, True),
        ({"played": 1}, False),
        ({"statuses": {}}, False),
        ({"statuses": {(SOUTH, 0): ["wanted"], (NORTH, 0): ["wanted"]}}, False),
        ({"victories": {SOUTH: 9}}, False),
        ({"status_ending": "after_two_rounds"}, False),
    ],
)
def test_the_winner_is_warned_just_when_a_status_would_end_the_story(position, is_warned):
    def won():
        usual = {"played": 2, "statuses": {(SOUTH, 0): ["wanted"]}}
        return story(3, **usual | position).frame().contest()

    given, spared = (won().reward(it).view()["between_scenes"] for it in ("captive", None))
    assert bool(given["ending"] and not spared["ending"]) == is_warned
    state = won().state
    notes = [it.detail.get("note", "") for it in state.actions(EAST) if it.fills]
    said = [state.decision(EAST).prompt, state.view(EAST)["status_warning"], *notes]
    assert {"A Status ends the story." in text for text in said} == {is_warned}


def with_full_stops(value):
    if isinstance(value, dict):
        return {key: it if key == "port" else with_full_stops(it) for key, it in value.items()}
    if isinstance(value, list):
        return [with_full_stops(it) for it in value]
    return f"{value.rstrip('.')}." if isinstance(value, str) else value


@pytest.mark.parametrize("players", [2, 3, 4])
def test_typed_full_stops_are_never_doubled(players):
    said = set()
    for seed in range(4):
        state, dice = backroom.load("miles", players).new(seed), random.Random(seed)
        while not state.is_over:
            seat = state.to_act()[0]
            actions = state.actions(seat)
            said |= {text for it in actions for text in (it.label, it.detail.get("note", ""))}
            action = dice.choice(actions)
            move = (action.fills, with_full_stops(action.value)) if action.fills else (action,)
            said |= {it.sentence(["Host"] * players) for it in state.apply(seat, *move).events}
    assert [text for text in said if ".." in text] == []


def test_a_typed_status_is_fitted_to_its_sentence():
    table = story().frame().contest().reward("Has Got The Squits.")
    assert last_told(table, "status") == "Leader 0 is now “Has Got The Squits”."


def test_no_more_debts_are_spoken_of_only_after_a_call():
    table = story(debts=[(SOUTH, NORTH, "small"), (WEST, NORTH, "small")])
    table.do(NORTH, "target:1", "character:0").do(NORTH, "setting", value={"port": "dover"})
    assert table.state.actions(NORTH)[-1].label == "Call in no debts"
    assert table.do(NORTH, "call:2:small").state.actions(NORTH)[-1].label == "Call in no more"
