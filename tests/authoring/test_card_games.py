"""What a `CardGame` gets without asking."""

import json
import random
import re
from pathlib import Path

import pytest

import backroom
from backroom.authoring import (
    Action,
    CardGame,
    Deck,
    Hand,
    Outcome,
    Pile,
    Question,
    Rules,
    Sealed,
    Sheet,
    Spaces,
    Tokens,
    Track,
    per_seat,
)
from backroom.bots import find_bot
from backroom.bots.learning.cache import lessons_for
from backroom.core.game_folders import game_in
from backroom.core.generator import seeded
from backroom.core.record import read_record
from backroom.core.replay import replay_steps
from backroom.core.state import ask_bot
from backroom.loading.library import prepare
from backroom.loading.rules_page import rules_markdown
from backroom.testing import ScriptedChance, check_game
from tests.authoring.high_card import BAZAAR, asking, high_card
from tests.support.own_games import EXAMPLES, example, game_of, names, rows

FIXTURES = Path(__file__).parents[1] / "fixtures"


def cloakroom(*draws, players=2):
    """Cards are dealt one at a time, and then the first seat draws."""
    game = example("cloakroom", players)
    return game.new(chance=ScriptedChance(game, draws=draws))


def hand_of(state, owner, eyes):
    return names(state.view(eyes)["players"][owner]["hands"])


def log(state, seat):
    return [event.sentence(["Ann", "Bob", "Cat"]) for event in state.events(seat)]


@pytest.mark.parametrize("players", [2, 4])
def test_the_examples_conform(players):
    check_game(example("cloakroom", players), games=3)
    check_game(prepare(BAZAAR, players, None, {}, {}), games=3)


def test_a_peek_is_remembered_until_the_card_is_played():
    state = cloakroom("Porter", "Diamond", "Porter", "Umbrella", "Mix-up", "Porter", "Inspector")
    state.apply(0, "Porter/seat 2")
    assert hand_of(state, 1, eyes=0) == ["Umbrella", "Diamond", None]
    assert hand_of(state, 1, eyes=None) == [None] * 3
    assert [card.get("seen_by") for card in state.view(1)["players"][1]["hands"]] == [
        None,
        [0],
        [0],
    ]
    assert log(state, 0)[-4:] == [
        "Ann plays Porter.",
        "Ann looks at Bob's hand.",
        "The cards are Umbrella and Diamond.",
        "Bob draws a card from the deck.",
    ]
    assert not re.search("Diamond|Umbrella|Mix-up", json.dumps([log(state, None), state.view()]))
    assert state.move_to_undo(0) is None
    state.apply(1, "Umbrella")
    assert hand_of(state, 1, eyes=0) == ["Diamond", None]


def test_after_a_swap_both_seats_know_both_hands_and_a_third_knows_neither():
    deal = ["Mix-up", "Diamond", "Porter", "Fur coat", "Umbrella", "Porter", "Inspector", "Porter"]
    state = cloakroom(*deal, players=3)
    state.apply(0, "Mix-up/seat 2")
    for eyes in (0, 1):
        assert hand_of(state, 0, eyes) == ["Umbrella", "Diamond"]
        assert {"Inspector", "Fur coat"} <= set(hand_of(state, 1, eyes))
    assert hand_of(state, 0, eyes=2) == [None, None]


def test_a_move_is_whole_only_after_its_steps():
    state = cloakroom("Inspector", "Diamond", "Umbrella", "Porter", "Umbrella")
    decision = state.decision(0)
    assert decision.prompt == "Play a card."
    assert len(decision.actions) == 7
    [action] = [it for it in decision.actions if it.id == "Inspector/seat 2/Diamond"]
    assert action.label == "Inspector, seat 2, Diamond"
    assert [(it["prompt"], it.get("pile"), it.get("seat")) for it in action.detail["steps"]] == [
        ("Play a card.", "hands.0", None),
        ("On whom?", None, 1),
        ("Which card do they hold?", None, None),
    ]
    with pytest.raises(backroom.IllegalAction):
        state.apply(0, "Inspector")


def test_a_card_that_is_put_back_stays_on_top_and_only_its_player_knows_it():
    def then(self, seat):
        self.hands[seat].move(next(iter(self.hands[seat])), self.deck)

    game = high_card(then=then)
    state = game.new(chance=ScriptedChance(game, draws=["A", "B", "C", "D", "E"]))
    state.apply(0, "A")
    assert [names(state.view(eyes)["table"]["deck"])[-1] for eyes in (0, 1)] == ["C", None]
    for seed in range(10):
        world = state.resample(0, seed)
        told = world.apply(1, world.actions(1)[0]).events_for(1)
        assert told[2].words == ["The card is C."]


def test_a_sealed_choice_is_known_only_to_its_owner():
    state = prepare(BAZAAR, 2, None, {}, {}).new(seed=1)
    state.apply(0, "2")
    assert state.move_to_undo(0) is None
    assert [state.view(eyes)["players"][0]["bids"] for eyes in (0, 1)] == [
        {"value": 2},
        {"value": None},
    ]
    assert {state.resample(1, it).view(0)["players"][0]["bids"]["value"] for it in range(30)} == {
        0,
        1,
        2,
    }


def test_a_move_in_the_open_can_be_taken_back():
    class Walk(CardGame):
        path = Spaces(4, pawns=True)
        coins = Tokens(3, each=1)

        def begin(self):
            pass

        def question(self, seat):
            return Question("Where?", self.path)

        def play(self, seat, space):
            self.path.move_pawn(seat, space)
            self.coins.take(seat, 5)
            self.tell(f"Pawns: {self.path.pawn(0).name} and {self.path.pawn(1).name}.")
            self.coins.pay(seat, to=1)

        def outcome(self):
            return None

    state = game_of(Walk).new()
    state.apply(0, "path.2")
    assert state.view()["table"]["path"]["pawns"] == [2, 0]
    assert state.view()["table"]["coins"] == {"supply": 0, "held": [1, 2]}
    assert log(state, None)[:2] == ["Ann moves to space 3 of the path.", "Ann takes 1 coin."]
    assert log(state, None)[2] == "Pawns: 3 and 1."
    state.undo(0)
    assert state.view()["table"]["coins"] == {"supply": 1, "held": [1, 1]}


def test_an_ending_that_turns_on_a_hidden_card_cannot_be_probed_by_undoing():
    def outcome(self):
        return Outcome([0], [1, 0], "Found.") if self.points[0] and self.deck.top == "F" else None

    def play(self, seat, answer):
        self.points[seat] += 1

    game = high_card(**asking(lambda _: ["Dig"]), play=play, outcome=outcome)
    state = game.new(chance=ScriptedChance(game, draws=["A", "A", "B", "B", "C"]))
    state.apply(0, "Dig")
    assert state.move_to_undo(0) is None
    assert not any(state.resample(0, seed).is_over for seed in range(30))


def test_bots_remember_what_a_hand_lacked_and_what_was_shuffled_into_the_deck():
    def begin(self):
        self.deck.deal(self.hands, 2)
        self.hands[1].show_none_of(list("CDEF"))
        self.hands[1].draw(self.deck)
        self.hands[1].move("B", self.down)
        self.discards.draw(self.deck)
        self.deck.take_all(self.discards)
        self.deck.shuffle()

    game = high_card(begin=begin, down=Pile(face_up=False))
    state = game.new(chance=ScriptedChance(game, draws=["A", "B", "C", "B", "D", "F"]))
    assert state.view()["lost_from_sight"] == [{"name": "F", "piles": ["deck"]}]
    hands = {"".join(hand_of(state.resample(None, seed), 1, eyes=1)) for seed in range(200)}
    assert {"AA", "AC", "BE"} <= hands
    assert not [hand for hand in hands if "F" in hand or hand[0] in "CDE"]


def test_rules_of_thumb_make_a_bot_and_cannot_look_at_a_rivals_hand():
    def choice(rate):
        game = high_card({"rules_of_thumb": rate})
        state = game.new(chance=ScriptedChance(game, draws=["B", "A", "E", "F"]))
        return ask_bot(state, find_bot(game.definition, "heuristic")(seeded(0, "bot")), 0).id

    assert choice(lambda game, seat, card: 1000 * ord(card)) == "E"
    assert choice(lambda game, seat, card: -ord(card) / 1000) == "B"
    with pytest.raises(backroom.BackroomError, match=r"reads hands\.1"):
        choice(lambda game, seat, card: card in game.hands[1])
    with pytest.raises(backroom.BackroomError, match="must give a number, not None"):
        choice(lambda game, seat, card: None)


class Kuhn(CardGame):
    """Its bets are a plain attribute, which is in no view."""

    deck = Deck()
    hands = per_seat(Hand())

    def begin(self):
        self.deck.deal(self.hands)
        self.bets = ""

    def question(self, seat):
        return Question("Bet?", ["p", "b"])

    def play(self, seat, bet):
        self.bets += bet
        self.next_turn()

    def outcome(self):
        if self.bets in ("", "p", "b", "pb"):
            return None
        cards = [next(iter(hand)) for hand in self.hands]
        winner = self.turn if self.bets.endswith("bp") else cards.index(max(cards))
        stake = 2 if self.bets.endswith("bb") else 1
        return self.highest_wins([stake if it == winner else -stake for it in (0, 1)], "Done.")


def test_a_small_game_is_solved_for_all_that_a_seat_knows():
    game = game_of(Kuhn, {"cards": rows(A=1, B=1, C=1)}, sheets=[Sheet("cards")], plays_for="score")
    assert len(lessons_for(game).mixes) == 12


def test_plain_rules_keep_every_name_that_a_card_game_takes():
    class Old(Rules):
        def begin(self):
            self.cards, self.turn, self.question, self.play = ["a"], 5, "why", [1]

        def to_act(self):
            return [0]

        def task(self, seat):
            return "wait"

        def actions(self, seat):
            return [Action("wait", "Wait")]

        def apply(self, seat, action_id):
            self.cards.append("b")

        def view(self, seat):
            return {"cards": self.cards}

        def outcome(self):
            return None

    game = game_of(Old)
    state = game.restore(game.new().save())
    state.apply(0, "wait")
    assert state.view() == {"cards": ["a", "b"]}


def test_decks_may_share_a_sheet_and_each_seat_may_have_its_own():
    game = high_card(
        deck=Deck(only=lambda card: card < "C"), own=per_seat(Deck(only=lambda card: card == "F"))
    )
    assert game.new(1).components() == {"A": 2, "B": 2, "F": 2}


def test_a_stored_card_game_still_replays_and_plays_on():
    definition = game_in(EXAMPLES / "cloakroom")
    stored = json.loads((FIXTURES / "card-game-1.json").read_text(encoding="utf-8"))
    *_, replayed = replay_steps(read_record(stored["record"]), definition)
    state = prepare(definition, 3, None, stored["record"]["content"], {}).restore(stored["state"])
    assert [state.view(it) for it in range(3)] == [replayed.view(it) for it in range(3)]
    assert state.view(0) == stored["view"]
    dice = random.Random(0)
    while not state.is_over:
        state.apply(state.to_act()[0], dice.choice(state.actions(state.to_act()[0])))
    assert state.outcome().winners


def test_a_saved_game_is_refused_by_rules_with_other_pieces():
    saved = high_card().new(1).save()
    for piece in (Pile(), Track(), Sealed()):
        with pytest.raises(backroom.BackroomError, match="begun with other pieces"):
            high_card(more=piece).restore(saved)


def test_a_move_that_reads_only_a_revealed_bid_can_be_taken_back():
    state = prepare(game_in(BAZAAR.folder.with_name("market")), 2, None, {}, {}).new(seed=1)
    state.apply(0, "3")
    assert state.move_to_undo(0) is None
    state.apply(0, "stalls.0")
    assert state.move_to_undo(0) == 2


def test_a_rules_page_that_begins_with_the_games_title_does_not_repeat_it():
    market = prepare(game_in(BAZAAR.folder.with_name("market")), 2, None, {}, {})
    assert rules_markdown(market).startswith("# Market\n\nBid, and then")
