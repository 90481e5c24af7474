"""The whole position as plain data. The chapters of the rules are functions of it."""

from typing import Final

from mypy_extensions import i64

from backroom.core.chance import Chance
from backroom.core.data import NOBODY
from backroom.core.engine.position import StepPosition

from .cards import Card
from .config import Config
from .names import NO_AREA
from .pieces import Condition, Deck, Demand, Faction, Mission, ScoutedEnemy
from .vocabulary import CLOSURE

NO_SPOT: Final = -1


class Board(StepPosition):
    def __init__(self, config: Config, chance: Chance) -> None:
        super().__init__(chance)
        self.config = config
        self.factions: list[Faction] = []
        self.decks: list[Deck] = []
        self.spots = [NOBODY] * len(config.area_of_spot)
        """The seat on each spot. Unnumbered spots fill from the left: the order of placement."""
        self.track = config.track.length
        self.conditions: list[Condition] = []
        self.scouted: list[ScoutedEnemy] = []
        self.enemies_met: list[Card] = []
        """Those of the last mission to end. The list is replaced, never changed."""

        self.turn = 0
        self.start_player = 0
        self.next_to_place = 0
        self.area = NO_AREA
        """The area that is being resolved; none during Orders."""
        self.propagandists: list[int] = []
        """Seats on Propaganda that have yet to say whether they go ahead."""
        self.drawn: list[Card] = []
        self.drawn_by = NOBODY
        """The seat that holds `drawn`. A crackdown may ask others before it has kept its share."""
        self.keeps_left = 0
        self.mission: Mission | None = None
        self.looking_at = 0
        """How many of `scouted` the mission's owner is choosing among."""
        self.crackdowns_due = 0
        self.crackdown: Card | None = None
        self.must_comply: list[Demand] = []
        self.ended_by = NOBODY

        # For the lab. No rule reads these.
        self.missions_begun = 0
        self.press_on_choices = 0
        self.missions_abandoned = 0

    def turn_order(self) -> list[int]:
        players = self.config.players
        return [(self.start_player + offset) % players for offset in range(players)]

    def card(self, index: int) -> Card:
        return self.config.cards[index]

    def draw(self, deck: int, seen_by: int) -> Card:
        return self.card(self.decks[deck].draw(self.chance, seen_by))

    def discard_face_up(self, card: Card) -> None:
        self.decks[card.deck].discard(card.index)

    def current_mission(self) -> Mission:
        assert self.mission is not None
        return self.mission

    def may_play_a_card(self) -> bool:
        """On a failed roll of the mission under way."""
        return self.current_mission().cards_played < self.config.cards_per_mission

    # Cells

    def first_occupied(self, area: i64) -> int:
        """The spot of the cell that acts next in an area, or `NO_SPOT`."""
        first: i64 = self.config.first_spots[area]
        end: i64 = self.config.first_spots[area + 1]
        for spot in range(first, end):
            if self.spots[spot] != NOBODY:
                return spot
        return NO_SPOT

    def spot_of(self, area: int, seat: int) -> int:
        """The first that a faction holds in an area."""
        return self.spots.index(seat, self.config.first_spots[area])

    def cells_in(self, area: i64, seat: i64) -> i64:
        count: i64 = 0
        for spot in self.config.spots_of_area[area]:
            if self.spots[spot] == seat:
                count += 1
        return count

    def active_cells(self, seat: int) -> int:
        """A faction's full-strength cells, placed or not, when it has no mission under way."""
        count = self.factions[seat].ready
        for holder in self.spots:
            if holder == seat:
                count += 1
        return count

    def has_active_cell(self, seat: i64) -> bool:
        if self.factions[seat].ready > 0:
            return True
        for holder in self.spots:
            if holder == seat:
                return True
        return False

    def lift(self, spot: int) -> Faction:
        """Take the cell off a spot. The caller gives it back to the faction that is returned."""
        faction = self.factions[self.spots[spot]]
        self.spots[spot] = NOBODY
        return faction

    def send_home(self, spot: int) -> None:
        self.lift(spot).ready += 1

    # Conditions

    def is_closed(self, area: int) -> bool:
        for condition in self.conditions:
            for sentence in condition.card.sentences:
                if sentence.modifies == CLOSURE and sentence.area == area:
                    return True
        return False
