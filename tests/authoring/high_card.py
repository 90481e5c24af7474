"""The smallest card game, for tests to vary, and the largest."""

from pathlib import Path

from backroom.authoring import (
    CardGame,
    Deck,
    Hand,
    Pile,
    Question,
    Sheet,
    Track,
    per_seat,
)
from backroom.core.game_folders import game_in
from tests.support.own_games import game_of, rows

BAZAAR = game_in(Path(__file__).parent / "bazaar")


class HighCard(CardGame):
    deck = Deck("cards")
    discards = Pile()
    hands = per_seat(Hand())
    points = per_seat(Track())

    def begin(self):
        self.deck.deal(self.hands, 2)

    def question(self, seat):
        return Question("Play a card.", self.hands[seat])

    def play(self, seat, card):
        self.hands[seat].move(card, self.discards)
        self.points[seat] += "ABCDEF".index(card)
        self.hands[seat].draw(self.deck)
        self.then(seat)
        self.next_turn()

    def then(self, seat):
        pass

    def outcome(self):
        return None if self.deck else self.highest_wins(self.points, "The deck is empty.")


def high_card(about=None, **members):
    rules = type("Changed", (HighCard,), members)
    content = {"cards": rows(A=2, B=2, C=1, D=1, E=1, F=1)}
    return game_of(rules, content, sheets=[Sheet("cards")], **about or {})


def asking(answers):
    return {"question": lambda self, seat: Question("Which?", answers(self))}
