"""A game that has every kind of piece, and nothing else to recommend it."""

from backroom.authoring import (
    CardGame,
    Column,
    Deck,
    Hand,
    Marker,
    Option,
    Pile,
    Preset,
    Question,
    Sealed,
    Sheet,
    Spaces,
    Tokens,
    Track,
    define,
    per_seat,
)

BIDS = range(3)
STREETS = ["Gate", "Well", "Dyers' Lane", "Old Mosque", "Harbour"]


class Bazaar(CardGame):
    stock = Deck("goods")
    bag = Deck("favours")
    market = Pile(spread=True)
    streets = Spaces(STREETS, pawns=True)
    stalls = per_seat(Spaces(2, face_up=False))
    hands = per_seat(Hand())
    favours = per_seat(Pile(spread=True))
    bids = per_seat(Sealed(title="bid"))
    coins = Tokens(20, each=3)
    fame = per_seat(Track(high=12))
    day = Track(1, high="days")
    weather = Marker("sun")
    leads = per_seat(Marker(False))

    def begin(self):
        self.market.draw(self.stock, 3)
        self.stock.deal(self.hands, 2)
        self.is_bidding = True

    def to_act(self):
        bidders = [seat for seat in range(self.players) if not self.bids[seat]]
        return bidders if self.is_bidding else [self.turn]

    def question(self, seat, deed=None, thing=None, place=None):
        if self.is_bidding:
            return None if deed is not None else Question("Bid to lead.", BIDS, secret=True)
        if deed is None:
            return Question("What will you do?", ["Buy", "Stash", "Walk"])
        if thing is None:
            things = {"Buy": self.market, "Stash": self.hands[seat], "Walk": self.streets}
            return Question("Which?", things[deed], secret=deed == "Stash")
        return Question("Where?", self.stalls[seat]) if deed == "Stash" and place is None else None

    def play(self, seat, deed, thing=None, place=None):
        if self.is_bidding:
            self.bid(seat, deed)
            return
        if deed == "Buy":
            self.coins.pay(seat, thing.cost)
            self.market.move(thing, self.hands[seat], verb="buys")
            self.market.draw(self.stock)
            self.fame[seat] += thing.fame
        elif deed == "Stash":
            self.hands[seat].move(thing, place)
        else:
            self.streets.move_pawn(seat, thing)
            self.coins.take(seat)
            self.favours[seat].draw(self.bag)
        self.next_turn()
        if self.leads[self.turn]:
            self.day += 1
            self.is_bidding, self.weather = True, "rain"
            for bid in self.bids:
                bid.clear()

    def bid(self, seat, amount):
        self.bids[seat].seal(amount, BIDS)
        if all(self.bids):
            amounts = [bid.reveal() for bid in self.bids]
            self.turn, self.is_bidding = amounts.index(max(amounts)), False
            self.leads = [each == self.turn for each in range(self.players)]

    def scores(self):
        return self.fame

    def measures(self):
        return {"coins_left": self.coins.supply}

    def outcome(self):
        if self.day > self.options["days"]:
            return self.highest_wins(self.fame, "The bazaar has closed.")
        return None


GAME = define(
    Bazaar,
    name="bazaar",
    title="Bazaar",
    summary="Every kind of piece.",
    credit="For tests.",
    max_players=4,
    options=[Option("days", 3, "How long it lasts.", low=1, high=9)],
    sheets=[
        Sheet(
            "goods",
            [Column("cost", high=9), Column("fame", high=9), Column("Kind of good")],
            corner="cost",
            colour="kind of good",
        ),
        Sheet("favours", is_tokens=True),
    ],
    presets=[Preset("dear", "Dear", "Silk is scarce.", options={"days": 2}, cards="dear")],
    rules_of_thumb=lambda game, seat, deed, thing=None, _=None: thing.fame if deed == "Buy" else 0,
)
