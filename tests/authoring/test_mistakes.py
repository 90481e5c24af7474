"""What the author of a `CardGame` is told of a mistake, and never told of a sound game."""

import json
import re

import pytest

import backroom
from backroom.authoring import (
    CardGame,
    Column,
    Deck,
    Hand,
    Marker,
    Option,
    Outcome,
    Pile,
    Question,
    Rules,
    Sealed,
    Sheet,
    Spaces,
    Track,
    per_seat,
)
from backroom.lab.simulation import is_compiled
from backroom.testing import ConformanceError, check_game
from tests.authoring.high_card import HighCard, asking, high_card
from tests.support.own_games import game_of, rows

SEAT_FOR_A_LIST = (
    r"list object expected; got int \(test_mistakes.py, line"  # a compiled `Outcome` refuses it
    if is_compiled()
    else "a list of winning seats"
)


def seal_reveal_and_clear(self, seat):
    self.bids[seat].seal(self.roll(3, seen_by=seat), [1, 2, 3])
    if all(self.bids):
        self.tell(f"The bids add up to {sum(bid.reveal() for bid in self.bids)}.")
        for bid in self.bids:
            bid.clear()


def ask_for_a_glimpsed_card(self, seat):
    return Question("Which?", self.hands[1 - seat].seen_by(seat))


def glimpse(self, seat):
    self.hands[seat].peek(1 - seat, 1)


def take_the_glimpsed_card(self, seat, card):
    self.hands[1 - seat].move(card, self.discards)
    self.hands[1 - seat].draw(self.deck)
    glimpse(self, seat)
    self.next_turn()


def play_face_down_and_draw(self, seat, card):
    self.hands[seat].move(card, self.down[seat])
    self.hands[seat].draw(self.deck)
    if all(self.down):
        self.discards.take_all(*self.down)


def ask_for_a_card_and_a_claim(self, seat, card=None):
    if card is None:
        return Question("Which?", self.hands[seat], secret=True)
    return Question("What do you call it?", self.cards)


def bluff(self, seat, card, claim):
    self.hands[seat].move(card, self.down)
    self.hands[seat].draw(self.deck)
    self.tell(seat, f" says that it is {claim}.")
    self.claim = claim.name
    self.next_turn()


def ends_on_a_pair(self):
    pairs = [int(len(set(hand)) < len(hand)) for hand in self.hands]
    return self.highest_wins(pairs, "Done.") if any(pairs) or not self.deck else None


@pytest.mark.parametrize(
    "members",
    [
        {"bids": per_seat(Sealed()), "then": seal_reveal_and_clear},
        {
            "begin": lambda self: (HighCard.begin(self), glimpse(self, 1)),
            "question": ask_for_a_glimpsed_card,
            "play": take_the_glimpsed_card,
        },
        {
            "down": per_seat(Pile(face_up=False)),
            "to_act": lambda self: [seat for seat in (0, 1) if not self.down[seat]],
            "question": lambda self, seat: Question("Which?", self.hands[seat], secret=True),
            "play": play_face_down_and_draw,
        },
        {"down": Pile(face_up=False), "question": ask_for_a_card_and_a_claim, "play": bluff},
        {"outcome": ends_on_a_pair},
        {"view": lambda self, seat: {"last": self.discards.top}},
    ],
    ids=["cleared bids", "a partial peek", "any order", "a bluff", "a secret ending", "a view"],
)
def test_a_sound_game_is_not_failed(members):
    check_game(high_card(**members), games=6)


def remember(self, seat):
    self.last_seen = [card.name for card in self.hands[seat]]


def boast(self, seat):
    self.tell(seat, " holds ", *self.hands[seat])


def begin_and(deed):
    return lambda self: (HighCard.begin(self), deed(self, 0))


def hiding_a_card_and(deed=lambda *_: None, verb=""):
    """Its question forgets to say that it is secret."""

    def play(self, seat, card):
        self.hands[seat].move(card, self.down, verb=verb.format(card))
        self.hands[seat].draw(self.deck)
        deed(self, card)
        self.next_turn()

    return {"down": Pile(face_up=False), "play": play}


def bid_aloud(self, seat, amount):
    self.bids[seat].seal(amount, range(3))
    self.tell(seat, f" bids {amount}.")
    self.hands[seat].draw(self.deck)


def seal_a_held_card(self, seat):
    held = [card.name for card in self.hands[seat]]
    self.bids[seat].seal(held[0], among=held)


@pytest.mark.parametrize(
    ("members", "problem"),
    [
        ({"then": remember}, "The attribute `last_seen` holds a secret from a spectator"),
        ({"begin": begin_and(remember)}, "The attribute `last_seen` holds a secret"),
        ({"then": boast}, r"in the events of a spectator: .* holds"),
        ({"begin": begin_and(boast)}, r"in the events of a spectator: .* holds"),
        (hiding_a_card_and(lambda it, card: it.tell(f"Hid {card}.")), "in the events of .*Hid"),
        (hiding_a_card_and(lambda it, card: setattr(it, "hid", card.name)), "attribute `hid`"),
        (hiding_a_card_and(verb="hides {} as"), "in the events of .* hides"),
        (
            {"bids": per_seat(Sealed()), "play": bid_aloud} | asking(lambda it: range(3)),
            "in the events of .* bids",
        ),
        (
            {"bids": per_seat(Sealed()), "then": seal_a_held_card},
            "The `among` of `bids.[01]` holds",
        ),
    ],
)
def test_a_secret_that_is_copied_out_of_a_piece_is_found_and_named(members, problem):
    with pytest.raises(ConformanceError, match=problem):
        check_game(high_card(**members), games=4)


def test_an_attribute_that_depends_on_the_order_of_sealed_choices_is_named():
    def bid(self, seat, amount):
        self.bids[seat].seal(amount, range(2))
        self.latest = seat
        if all(self.bids):
            self.discards.take_all(self.deck)

    members = {
        "bids": per_seat(Sealed()),
        "to_act": lambda self: [seat for seat in (0, 1) if not self.bids[seat]],
        "question": lambda self, seat: Question("Bid.", range(2), secret=True),
    }
    with pytest.raises(ConformanceError, match="changed the result in `latest`"):
        check_game(high_card(play=bid, **members))


def test_a_plain_attribute_is_never_sent():
    assert "last_seen" not in json.dumps(high_card(begin=begin_and(remember)).new(1).view(1))


@pytest.mark.parametrize(
    ("members", "problem"),
    [
        (asking(lambda it: it.hands[1]), r"reads hands.1, .* what seat 0 has seen \(high_card.py"),
        (asking(lambda it: [it.deck.top]), "reads deck, which would leak"),
        (asking(lambda it: it.hands[0].seen_by(1)), "what seat 1 has seen"),
        (asking(lambda it: it.hands[0].draw(it.deck)), "only in begin and in play"),
        (asking(lambda it: []), "leaves seat 0 with no move"),
        (asking(lambda it: [1.5]), "an answer is a card"),
        (asking(lambda it: range(3000)), "more than 2,000 moves"),
        ({"question": lambda self, seat, *_: Question("More?", [1])}, "more than 12 steps"),
        ({"question": lambda self, seat: None}, "must give a Question, not None"),
        ({"to_act": lambda self: [int("A" in self.hands[0])]}, "what everyone has seen"),
        ({"to_act": lambda self: 0}, "must give seats, not 0"),
        ({"scores": lambda self: list(map(len, map(set, self.hands)))}, "reads hands.0"),
        ({"view": lambda self, seat: {"top": self.deck.top}}, "reads deck"),
        ({"outcome": lambda self: False}, "must give an Outcome or None"),
        ({"then": lambda self, seat: self.deck.move("G", self.discards)}, "Unknown card 'G'"),
        ({"then": lambda self, seat: self.hands[0].draw(self.hands)}, "needs another pile"),
        ({"then": lambda self, seat: self.hands[0].peek(2)}, "a seat is from 0 to 1, not 2"),
        ({"then": lambda self, seat: self.discards.shuffle()}, "only a face-down pile"),
        ({"then": lambda self, seat: self.discards.top.rank}, "no attribute 'rank'"),
        ({"then": lambda self, seat: setattr(self, "deck", [])}, "deck is a piece"),
        (
            {"then": lambda self, seat: setattr(self, "up", self.discards.top)},
            "Keep cards in piles",
        ),
        ({"then": lambda self, seat: setattr(self, "points", 0)}, "points must stay a list"),
        ({"begin": lambda self: setattr(self, "more", Pile())}, "Declare it in the class"),
        ({"then": lambda self, seat: self.hands.shuffle()}, r"Say whose: self.hands\[seat\]"),
        ({"then": lambda self, seat: self.deck.deal(2, self.hands)}, "a list of piles, and then"),
        ({"then": lambda self, seat: self.options["goal"]}, "Unknown option 'goal'"),
        ({"scores": lambda self: (len(set(it)) for it in self.hands)}, "reads hands.0"),
        ({"scores": lambda self: (1 // it for it in self.points)}, r"ZeroDivision.* line \d+"),
        ({"scores": lambda self: [0.5, 1]}, "whole scores"),
        ({"to_act": lambda self: [] if self.discards else [0]}, "gives nobody, though"),
        ({"then": lambda self, seat: self.tell("Psst.", only=[0, 1])}, "only must be one seat"),
        ({"then": lambda self, seat: self.roll(0)}, "at least one side"),
        (
            {"bid": Sealed(), "then": lambda self, seat: self.bid.seal("A", self.hands[0])},
            "move it to a second Hand",
        ),
        ({"scores": lambda self: None}, "a number for each seat, not None"),
        ({"measures": lambda self: {"mood": "good"}}, "a dict of numbers"),
        ({"measures": lambda self: {"top": ord(self.deck.top)}}, "read only in a move"),
        ({"outcome": lambda self: Outcome(0, [1, 2], "Done.")}, SEAT_FOR_A_LIST),
        ({"outcome": lambda self: Outcome([2], [1, 2], "Done.")}, "winners who are seats"),
        ({"out": []}, "Every game would share Changed.out"),
        ({"hands": [Hand(), Hand()]}, "cannot be a list of pieces"),
        ({"row": Spaces(2.5)}, "a whole number or an option's name"),
        ({"hands": Hand()}, r"hands = per_seat\(Hand\(\)\)"),
        ({"cards": Pile()}, "CardGame already has cards"),
        ({"deck": Deck("card")}, "Unknown sheet 'card'. Did you mean 'cards'?"),
        ({"goal": Track(high="gaol")}, "Unknown option 'gaol'"),
        ({"play": CardGame.play}, "still needs these methods: play"),
    ],
)
def test_a_mistake_is_named_and_leaks_nothing(members, problem):
    def play():
        state = high_card(**members).new(seed=1)
        state.scores()
        state.measures()
        state.view(0)
        state.apply(0, state.actions(0)[0])
        state.view(0)

    with pytest.raises(backroom.BackroomError, match=problem):
        play()


@pytest.mark.parametrize(
    ("members", "problem"),
    [
        ({"then": lambda self, seat: self.discards.take_all(self.hands[1])}, "no move to make"),
        ({"to_act": lambda self: [] if self.discards else [0]}, "gives nobody"),
        ({"view": lambda self, seat: {"odds": 1 / (1 - len(self.discards))}}, "ZeroDivision"),
        ({"scores": lambda self: [1 // (1 - len(self.discards)), 0]}, "ZeroDivision"),
    ],
)
def test_a_move_that_leads_to_a_fault_is_refused_whole(members, problem):
    state = high_card(**members).new(seed=1)
    before = state.save()
    with pytest.raises(backroom.BackroomError, match=f"After seat 0 chose .* {problem}"):
        state.apply(0, state.actions(0)[0])
    assert state.save() == before


@pytest.mark.parametrize(
    ("declare", "problem"),
    [
        (lambda: Column("text"), "every card already has"),
        (lambda: Column("cost", low=1), "a high of at least 1"),
        (lambda: Column("suit", choices="red"), "a list of words"),
        (lambda: Sheet("cards", [Column("a"), Column("A")]), "the same name"),
        (lambda: Sheet("cards", [Column("cost")], corner="cots"), "Did you mean 'cost'?"),
        (lambda: Sheet("cards", ["cost"]), "each is Column(...)"),
        (lambda: game_of(HighCard, sheets=Sheet("cards")), "sheets must be a list"),
        (lambda: game_of(HighCard, min_players=5), "from 1 to max_players"),
        (lambda: game_of(HighCard, options=[Option("goal", 3, "")]), "needs choices, or a low"),
        (lambda: game_of(HighCard()), "your class itself"),
        (lambda: game_of(HighCard, sheets=[Sheet("rulebook")]), "'rulebook' is taken"),
        (lambda: game_of(type("Plain", (Rules,), {"on": Marker()})), "must be a CardGame"),
        (lambda: game_of(HighCard, {"cards": rows(A=1) * 2}, sheets=[Sheet("cards")]), "row 2"),
    ],
)
def test_a_faulty_declaration_is_refused(declare, problem):
    with pytest.raises(backroom.BackroomError, match=re.escape(problem)):
        declare()
