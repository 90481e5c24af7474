"""Everyone plays a card in secret, and the strongest takes them all. Change whatever you like."""

from backroom.authoring import (
    Card,
    CardGame,
    Column,
    Deck,
    Hand,
    Option,
    Outcome,
    Pile,
    Question,
    Sheet,
    Track,
    define,
    per_seat,
)


class Starter(CardGame):
    deck = Deck("cards")
    discards = Pile()
    hands = per_seat(Hand())
    played = per_seat(Pile(face_up=False, in_the_middle=True, title="card"))
    points = per_seat(Track())

    def begin(self) -> None:
        self.deck.deal(self.hands, int(self.options["hand_size"]))

    def to_act(self) -> list[int]:
        return [seat for seat in range(self.players) if not self.played[seat]]

    def task(self, seat: int) -> str:
        return "play a card"

    def question(self, seat: int) -> Question:
        return Question("Play a card, face down.", self.hands[seat], secret=True)

    def play(self, seat: int, card: Card) -> None:
        self.hands[seat].move(card, self.played[seat], verb="plays")
        if all(self.played):
            self.end_the_round()

    def end_the_round(self) -> None:
        cards = [pile.reveal()[0] for pile in self.played]
        strengths = [card.strength for card in cards]
        if strengths.count(max(strengths)) == 1:
            winner, prize = strengths.index(max(strengths)), sum(card.prize for card in cards)
            self.points[winner] += prize
            self.tell(winner, f" wins the round, and scores {prize}.")
        else:
            self.tell("It is a tie, and nobody scores.")
        self.discards.take_all(*self.played)

    def scores(self) -> list[int]:
        return self.points

    def outcome(self) -> Outcome | None:
        if all(hand or played for hand, played in zip(self.hands, self.played, strict=True)):
            return None
        return self.highest_wins(self.points, "The cards have run out.")


GAME = define(
    Starter,
    name="starter",
    title="A New Game",
    summary="Play a card in secret. The strongest takes the prizes.",
    credit="By you.",
    max_players=4,
    options=[Option("hand_size", 5, "How many cards each player is dealt.", low=1, high=6)],
    sheets=[
        Sheet(
            "cards",
            [
                Column("strength", "The strongest card wins the round.", high=20),
                Column("prize", "What it is worth to whoever wins it.", high=20),
            ],
            corner="strength",
        )
    ],
    # How much a quick bot likes a move. With this, a report plays many more games.
    rules_of_thumb=lambda game, seat, card: card.strength,
)
