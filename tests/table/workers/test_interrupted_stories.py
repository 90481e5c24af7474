"""Reviews and advice where 20.6 Miles waits for an answer that is for people to give."""

import pytest

import backroom
from backroom.core.state import ask_bot
from tests.support.games import bot, rules_versions, under_rules
from tests.support.server import Table, stored_table

PLAYERS = 3
NO_EARLY_END = {"end_condition": 5}
INTERRUPTIONS = {"propose_ending": "agree", "pause": "resume", "object": "withdraw"}
"""Each side input that holds the story up, and what a bot answers to it."""


def interrupted_by(input_id, version):
    """A story in which someone has just used that side input, once everyone has framed a scene."""
    game = under_rules(version, backroom.load("miles", PLAYERS, **NO_EARLY_END))
    state, player = game.new(seed=1), bot(game, "heuristic")
    while True:
        for seat in range(PLAYERS) if state.measures()["scenes"] >= PLAYERS else ():
            if input_id in [free.id for free in state.side_inputs(seat)]:
                value = state.view(seat)["claims"][0]["id"] if input_id == "object" else True
                state.apply(seat, input_id, value)
                return game, state
        seat = state.to_act()[0]
        state.apply(seat, ask_bot(state, player, seat))


def agree(state):
    while not state.is_over:
        seat = state.to_act()[0]
        ids = [action.id for action in state.actions(seat)]
        state.apply(seat, "agree" if "agree" in ids else ids[0])


def refuse(state):
    state.apply(state.to_act()[0], "play_on")
    resign(state)


def resign(state):
    for seat in range(PLAYERS - 1):
        state.resign(seat)


@pytest.mark.statistics
@pytest.mark.parametrize(
    ("input_id", "then"),
    [
        ("propose_ending", agree),
        ("propose_ending", refuse),
        *[(input_id, resign) for input_id in INTERRUPTIONS],
    ],
)
def test_a_story_that_was_interrupted_is_reviewed(server, input_id, then):
    _, state = interrupted_by(input_id, rules_versions("miles")[-1])
    interrupted_at = state.moves_made
    then(state)
    table = Table(server, server.http.post("/api/records", json=state.record()).json()["id"])
    review = table.review()
    charted = [point["move"] for point in review["chart"]]
    assert charted[-1] == state.moves_made
    assert all(sum(point["chances"]) == pytest.approx(1) for point in review["chart"])
    assert (interrupted_at in charted) == (then is resign), "A mere proposal moves no chances."


@pytest.mark.parametrize("version", rules_versions("miles"))
@pytest.mark.parametrize(("input_id", "answer"), INTERRUPTIONS.items())
def test_a_hint_leaves_an_interruption_to_the_players(server, input_id, answer, version):
    game, state = interrupted_by(input_id, version)
    table, seat = stored_table(server, game, state, ["human"] * PLAYERS), state.to_act()[0]
    hint = table.post("/hints", seat, decision=state.decision_id(seat)).json()
    assert hint["action"] == answer
    assert ("whenever you are ready" if answer == "resume" else "to settle") in hint["reason"]
