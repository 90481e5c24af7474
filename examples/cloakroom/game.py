"""Cloakroom: a small card game of Backroom's own invention."""

from typing import Any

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
    define,
    per_seat,
)


class Cloakroom(CardGame):
    deck = Deck("cards")
    discards = Pile()
    hands = per_seat(Hand())
    seized = per_seat(Pile(spread=True, title="seized cards"))

    def begin(self) -> None:
        self.deck.deal(self.hands, int(self.options["hand_size"]))
        self.hands[self.turn].draw(self.deck)

    def question(
        self, seat: int, card: Any = None, rival: Any = None, named: Any = None
    ) -> Question | None:
        if card is None:
            return Question("Play a card.", self.hands[seat])
        if rival is None and card.effect:
            return Question("On whom?", seats=self.rivals(seat))
        if named is None and card.effect == "seize":
            return Question("Which card do they hold?", self.cards)
        return None

    def play(self, seat: int, card: Card, rival: int = 0, named: str = "") -> None:
        self.hands[seat].move(card, self.discards)
        if card.effect == "peek":
            self.hands[rival].peek(seat)
        elif card.effect == "swap":
            self.hands[seat].swap(self.hands[rival])
        elif card.effect == "seize" and named in self.hands[rival]:
            self.hands[rival].move(named, self.seized[seat], verb="loses")
            self.hands[rival].draw(self.deck)
        elif card.effect == "seize":
            self.hands[rival].show_none_of([named])
            self.tell(rival, f" has no {named}.")
        self.next_turn()
        if not self.hands[self.turn].draw(self.deck):
            self.close_the_cloakroom()

    def close_the_cloakroom(self) -> None:
        for hand, seized in zip(self.hands, self.seized, strict=True):
            seized.take_all(hand)

    def scores(self) -> list[int]:
        return [sum(card.value for card in seized) for seized in self.seized]

    def outcome(self) -> Outcome | None:
        if any(self.hands):
            return None
        return self.highest_wins(self.scores(), "The deck has run out.")


def rate(game: Cloakroom, seat: int, card: Card, rival: int = 0, named: Any = None) -> float:
    """Keep what is valuable, and seize what is known to be there."""
    is_sure = named in game.hands[rival].seen_by(seat)
    return float((named.value if is_sure else 0) - card.value)


COLUMNS = [
    Column("value", "What it scores, if you have it at the end.", high=20),
    Column("effect", "What playing it does, if anything.", choices=["peek", "swap", "seize"]),
]
GAME = define(
    Cloakroom,
    name="cloakroom",
    title="Cloakroom",
    summary="The party is ending. Leave with better things than you came with.",
    credit="Backroom's own invention, for its tutorial.",
    max_players=4,
    options=[Option("hand_size", 2, "How many cards each player holds.", low=1, high=5)],
    sheets=[Sheet("cards", COLUMNS, corner="value", colour="effect")],
    rules_of_thumb=rate,
)
