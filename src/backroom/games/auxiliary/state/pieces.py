"""What lies on the table: factions, decks, a mission under way, and conditions in force."""

from mypy_extensions import i64

from backroom.core.chance import Chance
from backroom.core.data import EVERYONE

from .cards import Card
from .names import FIRST_LOCATION, NO_AREA
from .sentences import Sentence


class Faction:
    """One player's cells, cards and score. Cells on the board or on a mission are counted there."""

    def __init__(self, colour: int, ready: int, spare: int, markers: list[int]) -> None:
        self.colour = colour
        """Its place among the rows of the `factions` sheet."""
        self.ready = ready
        """Active cells in front of the player."""
        self.sleepers = 0
        self.spare = spare
        self.hand: list[Card] = []
        self.shown: list[Card] = []
        """Those cards of the hand that everyone has seen."""
        self.markers = markers
        """By area."""
        self.areas_held: i64 = 0
        """A bit for each area to which it has sent a cell this turn. Loading reads the spots."""
        self.influence = 0
        self.propaganda_influence = 0
        self.missions_completed = 0

    def occupy(self, area: i64) -> None:
        self.areas_held |= 1 << area

    def occupies(self, area: i64) -> bool:
        return self.areas_held & (1 << area) != 0

    def occupies_a_location(self) -> bool:
        return self.areas_held >> FIRST_LOCATION != 0

    def cards_from(self, deck: int) -> int:
        """How many cards of a deck it holds. Anyone can count their backs."""
        count = 0
        for card in self.hand:
            if card.deck == deck:
                count += 1
        return count

    def give_up(self, card: Card) -> None:
        """Take a card from the hand. A shown copy goes first, or a second would be betrayed."""
        self.hand.remove(card)
        if card in self.shown:
            self.shown.remove(card)

    def take_back(self, cards: list[Card]) -> None:
        """Cards that everyone has seen."""
        self.hand.extend(cards)
        self.shown.extend(cards)

    def clone(self) -> "Faction":
        twin = Faction(self.colour, self.ready, self.spare, self.markers.copy())
        twin.sleepers = self.sleepers
        twin.hand = self.hand.copy()
        twin.shown = self.shown.copy()
        twin.areas_held = self.areas_held
        twin.influence = self.influence
        twin.propaganda_influence = self.propaganda_influence
        twin.missions_completed = self.missions_completed
        return twin


class Deck:
    """An unordered pile that is drawn from at random, and its discards. Cards are indexes."""

    def __init__(self, stream: int, pile: list[int]) -> None:
        self.stream = stream
        self.pile = pile
        self.discards: list[int] = []
        self.discards_seen_by: list[int] = []
        """For each discard, the one seat that saw it, or `EVERYONE`."""

    def available(self) -> int:
        """How many cards could be drawn, with a refill."""
        return len(self.pile) + len(self.discards)

    def draw(self, chance: Chance, seen_by: int) -> int:
        if not self.pile:
            self.pile = self.discards
            self.discards = []
            self.discards_seen_by = []
        return chance.draw(self.stream, self.pile, seen_by)

    def discard(self, index: int, seen_by: int = EVERYONE) -> None:
        self.discards.append(index)
        self.discards_seen_by.append(seen_by)

    def clone(self) -> "Deck":
        twin = Deck(self.stream, self.pile.copy())
        twin.discards = self.discards.copy()
        twin.discards_seen_by = self.discards_seen_by.copy()
        return twin


class Mission:
    """A mission from its reveal to its end."""

    def __init__(self, card: Card, seat: int, unhurt: int, strength: int) -> None:
        self.card = card
        self.seat = seat
        self.strength = strength
        self.unhurt = unhurt
        self.wounded = 0
        self.still_needs = card.needs.copy()
        """Kinds of item that are yet to be revealed."""
        self.prerequisites: list[Card] = []
        """Items that were revealed, and are not yet used."""
        self.beaten: list[Card] = []
        """For show: these are among the discards already."""
        self.enemy: Card | None = None
        self.roll = 0
        """The latest roll against `enemy`, with whatever has lowered it."""
        self.cards_played = 0
        """On failed rolls."""

    def cells(self) -> int:
        return self.unhurt + self.wounded

    def facing(self) -> Card:
        assert self.enemy is not None
        return self.enemy

    def clone(self) -> "Mission":
        twin = Mission(self.card, self.seat, self.unhurt, self.strength)
        twin.wounded = self.wounded
        twin.still_needs = self.still_needs.copy()
        twin.prerequisites = self.prerequisites.copy()
        twin.beaten = self.beaten.copy()
        twin.enemy = self.enemy
        twin.roll = self.roll
        twin.cards_played = self.cards_played
        return twin


class ScoutedEnemy:
    """A card on top of the enemy deck that some seats have looked at. It never changes."""

    def __init__(self, card: Card, seen_by: list[int]) -> None:
        self.card = card
        self.seen_by = seen_by


class Condition:
    """A card that stays in force to the end of `last_turn`. It never changes."""

    def __init__(self, card: Card, last_turn: int, played_by: int) -> None:
        self.card = card
        self.last_turn = last_turn
        self.played_by = played_by
        """`NOBODY`, for a crackdown."""


class Demand:
    """A cell or a card that a faction must give up, of its own choice. It never changes."""

    def __init__(self, seat: int, sentence: Sentence) -> None:
        self.seat = seat
        self.sentence = sentence

    def is_for_a_cell(self) -> bool:
        """A demand for a card names a deck."""
        return self.sentence.area == NO_AREA
