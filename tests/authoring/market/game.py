"""A game of many possible bids, no hands, and cards that are taken by choosing their space."""

from backroom.authoring import (
    CardGame,
    Column,
    Deck,
    Pile,
    Question,
    Sealed,
    Sheet,
    Spaces,
    Tokens,
    define,
    per_seat,
)

PURSE = 20


class Market(CardGame):
    deck = Deck("cards")
    stalls = Spaces(4)
    bought = per_seat(Pile(spread=True))
    coins = Tokens(2 * PURSE, each=PURSE)
    bids = per_seat(Sealed(title="bid"))

    def begin(self):
        self.deck.deal(self.stalls)

    def question(self, seat):
        if not self.bids[seat]:
            return Question("Bid.", range(PURSE + 1))
        return Question("Take a card.", [stall for stall in self.stalls if stall])

    def play(self, seat, answer):
        if not self.bids[seat]:
            self.bids[seat].seal(answer, range(PURSE + 1))
            self.bids[seat].reveal()
            return
        self.coins.pay(seat, self.bids[seat].value)
        self.bought[seat].draw(answer)
        self.next_turn()

    def outcome(self):
        if not all(self.bought):
            return None
        return self.highest_wins([pile.top.value for pile in self.bought], "All have bought.")


GAME = define(
    Market,
    name="market",
    title="Market",
    summary="A row of stalls.",
    credit="For tests.",
    sheets=[Sheet("cards", [Column("value", high=9)], corner="value")],
)
