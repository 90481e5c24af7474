"""Hearts, the traditional game: one deal, under the rules that OpenSpiel uses by default."""

from backroom.authoring import (
    Card,
    CardGame,
    Column,
    Deck,
    Hand,
    Marker,
    Outcome,
    Pile,
    Question,
    Sheet,
    Track,
    define,
    per_seat,
)

PLAYERS = 4
CARDS_PASSED = 3
DIRECTIONS = ("", "left", "across", "right")
"""By how many seats away the cards go."""
FIRST_LEAD = "Two of clubs"


class Hearts(CardGame):
    deck = Deck("cards")
    hands = per_seat(Hand())
    passed = per_seat(Hand(title="cards to pass"))
    played = per_seat(Pile(in_the_middle=True, title="card"))
    taken = per_seat(Pile(face_up=False))
    points = per_seat(Track())
    passing = Marker()
    hearts_broken = Marker(False)

    def begin(self) -> None:
        self.passing = DIRECTIONS[self.roll(len(DIRECTIONS)) - 1]
        self.deck.deal(self.hands, len(self.deck) // PLAYERS)
        self.suit_led = ""
        if not self.passing:
            self.find_the_leader()

    def to_act(self) -> list[int]:
        if self.passing:
            return [seat for seat in range(PLAYERS) if len(self.passed[seat]) < CARDS_PASSED]
        return [self.turn]

    def task(self, seat: int) -> str:
        return f"pass three cards {self.passing}" if self.passing else "play a card"

    def question(self, seat: int) -> Question:
        if self.passing:
            number = len(self.passed[seat]) + 1
            words = f"Choose card {number} of {CARDS_PASSED} to pass {self.passing}."
            return Question(words, self.hands[seat], secret=True)
        return Question("Play a card.", self.playable(list(self.hands[seat])))

    def playable(self, hand: list[Card]) -> list[Card]:
        is_first_trick = not any(self.taken)
        if not self.suit_led and is_first_trick:
            return [self.card(FIRST_LEAD)]
        if not self.suit_led:
            return [card for card in hand if card.suit != "hearts" or self.hearts_broken] or hand
        following = [card for card in hand if card.suit == self.suit_led]
        return following or [card for card in hand if is_first_trick and not card.points] or hand

    def play(self, seat: int, card: Card) -> None:
        if self.passing:
            self.pass_on(seat, card)
            return
        self.hands[seat].move(card, self.played[seat])
        self.suit_led = self.suit_led or card.suit
        if card.suit != self.suit_led:
            self.hands[seat].show_none_of(it for it in self.cards if it.suit == self.suit_led)
        self.hearts_broken = self.hearts_broken or card.points > 0
        self.next_turn()
        if self.played[self.turn]:
            self.take_the_trick()

    def pass_on(self, seat: int, card: Card) -> None:
        self.hands[seat].move(card, self.passed[seat], verb="sets aside")
        if not self.to_act():
            for giver, cards in enumerate(self.passed):
                self.hands[(giver + DIRECTIONS.index(self.passing)) % PLAYERS].take_all(cards)
            self.passing = ""
            self.find_the_leader()

    def find_the_leader(self) -> None:
        self.turn = next(seat for seat, hand in enumerate(self.hands) if FIRST_LEAD in hand)
        self.hands[self.turn].show(FIRST_LEAD)

    def take_the_trick(self) -> None:
        trick = [card for pile in self.played for card in pile]
        ranks = [card.rank if card.suit == self.suit_led else 0 for card in trick]
        self.turn, self.suit_led = ranks.index(max(ranks)), ""
        self.points[self.turn] += sum(card.points for card in trick)
        self.taken[self.turn].take_all(*self.played)

    def scores(self) -> list[int]:
        return [-points for points in self.points]

    def outcome(self) -> Outcome | None:
        if self.hands[self.turn]:
            return None
        total = sum(self.points)
        if total in self.points:
            return self.highest_wins(self.points, "One player has shot the moon.")
        scores = [total - points for points in self.points]
        return self.highest_wins(scores, f"Each scores {total}, less the points that they took.")


def rate(game: Hearts, seat: int, card: Card) -> float:
    """Be rid of high cards and points when that is safe, and otherwise play low."""
    led = [it.rank for pile in game.played for it in pile if it.suit == game.suit_led]
    is_safe = game.passing or (led and (card.suit != game.suit_led or card.rank < max(led)))
    return float(card.rank + card.points) * (1 if is_safe else -1)


SUITS = ["clubs", "diamonds", "spades", "hearts"]
COLUMNS = [
    Column("suit", choices=SUITS, required=True, is_printed=False),
    Column(
        "rank", "The highest of the suit led takes the trick.", low=1, high=20, is_printed=False
    ),
    Column("points", "What it costs whoever takes it.", high=26),
    Column("mark", "What its corner shows."),
    Column("ink", "Its colour.", is_printed=False),
]
GAME = define(
    Hearts,
    name="hearts",
    title="Hearts",
    summary="Take no hearts, and beware the queen of spades. Or else take them all.",
    credit="A traditional game.",
    min_players=PLAYERS,
    max_players=PLAYERS,
    plays_for="score",
    sheets=[Sheet("cards", COLUMNS, corner="mark", colour="ink")],
    rules_of_thumb=rate,
)
