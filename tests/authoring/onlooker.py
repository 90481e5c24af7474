"""Two models of one person who watches cards being moved. They share no code with the pieces.

`Reasoner` lists every deal that fits what was seen. `Recaller` only follows cards by eye.
A card's back is its first letter. A pile's name begins with "hand" if it has no order.
"""

from collections import Counter
from itertools import permutations


def is_hand(pile):
    return pile.startswith("hand")


def glimpse(cards, is_seen):
    return [card if is_seen else card[0] for card in cards]


class Reasoner:
    def __init__(self, piles):
        self.piles = list(piles)
        self.deals = {tuple(map(tuple, piles.values()))}
        self.shuffle("deck")

    def _follow(self, change):
        """`change` gives the piles that a deal may turn into."""
        deals = [dict(zip(self.piles, deal, strict=True)) for deal in self.deals]
        self.deals = {
            tuple(tuple(sorted(it) if is_hand(pile) else it) for pile, it in (deal | new).items())
            for deal in deals
            for new in change(deal)
        }

    def shuffle(self, pile):
        self._follow(lambda deal: [{pile: order} for order in set(permutations(deal[pile]))])

    def move(self, source, place, to, is_under, card, is_seen):
        """`place` is None if nobody can tell where in the pile it was."""

        def change(deal):
            cards = deal[source]
            for at in range(len(cards)) if place is None else [place % len(cards)]:
                if glimpse([cards[at]], is_seen) == glimpse([card], is_seen):
                    left = {source: cards[:at] + cards[at + 1 :]}
                    there = (deal | left)[to]
                    yield left | {to: (cards[at], *there) if is_under else (*there, cards[at])}

        self._follow(change)

    def join(self, source, to):
        self._follow(lambda deal: [{source: (), to: deal[to] + deal[source]}])

    def exchange(self, one, other):
        self._follow(lambda deal: [{one: deal[other], other: deal[one]}])

    def see(self, pile, cards):
        """From the top down."""

        def fits(held):
            if is_hand(pile):
                return not Counter(cards) - Counter(held)
            return list(held[::-1][: len(cards)]) == cards

        self._follow(lambda deal: [{}] * fits(deal[pile]))

    def rule_out(self, pile, card):
        self._follow(lambda deal: [{}] * (card not in deal[pile]))


class Recaller:
    """A card that is not known is its back, or "?" if that is not known either."""

    def __init__(self, piles):
        self.piles = {pile: ["?"] * len(cards) for pile, cards in piles.items()}
        self.ever_seen = set()

    def known(self, pile):
        return [card if len(card) > 1 else None for card in self.piles[pile]]

    def shuffle(self, pile):
        if len(set(self.piles[pile])) > 1:
            self.piles[pile] = ["?"] * len(self.piles[pile])

    def move(self, source, place, to, is_under, card, is_seen):
        cards = self.piles[source]
        if place is None:
            alike = [at for at, it in enumerate(cards) if it[0] in (card[0], "?")]
            if is_seen:
                unknown = [at for at in alike if len(cards[at]) == 1]
                place = cards.index(card) if card in cards else unknown[0]
            else:
                if len({cards[at] for at in alike}) > 1:
                    for at in alike:
                        cards[at] = card[0]
                place = alike[0]
        taken = cards.pop(place)
        taken = card if is_seen or taken == card else card[0]
        self.piles[to].insert(0 if is_under else len(self.piles[to]), taken)
        self.ever_seen |= {taken} if is_seen else set()

    def join(self, source, to):
        self.piles[to] += self.piles[source]
        self.piles[source] = []

    def exchange(self, one, other):
        self.piles[one], self.piles[other] = self.piles[other], self.piles[one]

    def see(self, pile, cards):
        held = self.piles[pile]
        self.ever_seen |= set(cards)
        if is_hand(pile):
            for card in (Counter(cards) - Counter(held)).elements():
                held[held.index(card[0])] = card
        elif cards:
            held[-len(cards) :] = cards[::-1]

    def rule_out(self, pile, card):
        pass
