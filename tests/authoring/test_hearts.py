"""The second example, beside OpenSpiel's own Hearts."""

import random

import pyspiel
import pytest

from backroom.testing import ScriptedChance, check_game
from tests.support.own_games import example, names

RANKS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
SUITS = ["clubs", "diamonds", "hearts", "spades"]
NAMES = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]
"""By OpenSpiel's action."""
GAMES_IN_A_BATCH = 50
HEARTS = example("hearts", 4)


def dealt_alike(dice):
    theirs = pyspiel.load_game("hearts").new_initial_state()
    while theirs.is_chance_node():
        theirs.apply_action(dice.choice(theirs.legal_actions()))
    direction, *deal = theirs.history()
    script = ScriptedChance(HEARTS, dice=[direction + 1], draws=[NAMES[card] for card in deal])
    return HEARTS.new(chance=script), theirs


def play_alike(seed, choose=random.Random.choice):
    dice = random.Random(seed)
    ours, theirs = dealt_alike(dice)
    while not theirs.is_terminal():
        seat, legal = theirs.current_player(), theirs.legal_actions()
        assert ours.to_act()[0] == seat, seed
        assert sorted(it.id for it in ours.actions(seat)) == sorted(NAMES[it] for it in legal), seed
        card = choose(dice, legal)
        ours.apply(seat, NAMES[card])
        theirs.apply_action(card)
    assert ours.outcome().scores == theirs.returns(), seed
    return ours.outcome()


@pytest.mark.parametrize(
    "batch", [0, *(pytest.param(it, marks=pytest.mark.statistics) for it in range(1, 20))]
)
def test_it_agrees_with_openspiel_on_legal_moves_and_scores_over_a_thousand_games(batch):
    for number in range(GAMES_IN_A_BATCH):
        play_alike(batch * GAMES_IN_A_BATCH + number)


def test_it_agrees_when_someone_shoots_the_moon():
    outcomes = (play_alike(seed, lambda _, legal: max(legal)) for seed in range(500))
    shot = next(outcome for outcome in outcomes if "moon" in outcome.reason)
    assert sorted(shot.scores) == [0, 0, 0, 26]


def test_it_conforms():
    check_game(HEARTS, games=1)


def test_a_seat_remembers_what_it_passed_and_bots_respect_a_suit_that_was_not_followed():
    state, _ = dealt_alike(random.Random(1))
    assert state.view()["table"]["passing"] == "left"
    passed = [action.id for action in state.actions(0)[-3:]]
    for card in passed:
        state.apply(0, card)
    while state.view()["table"]["passing"]:
        state.apply(state.to_act()[0], state.actions(state.to_act()[0])[0])
    assert set(passed) <= set(names(state.view(0)["players"][1]["hands"]))
    assert not set(passed) & set(names(state.view(2)["players"][1]["hands"]))

    suits = []
    while len(set(suits)) < 2:
        suits, seat = suits * (len(suits) < 4), state.to_act()[0]
        suits.append(state.apply(seat, state.actions(seat)[0]).action.split()[-1])
    for seed in range(20):
        hand = names(state.resample((seat + 1) % 4, seed).view(seat)["players"][seat]["hands"])
        assert hand
        assert not [card for card in hand if card.endswith(suits[0])]
