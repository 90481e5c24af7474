"""Cheap, typed answers about what one seat knows. Rules of thumb read nothing else."""

from ..state import odds
from ..state.board import Board
from ..state.cards import Card
from ..state.pieces import Faction, Mission


class Knowledge:
    """What it returns is the position's own data: read it, and never change it."""

    def __init__(self, board: Board, seat: int) -> None:
        self._board = board
        self._seat = seat
        self.config = board.config
        self.me: Faction = board.factions[seat]
        self.step = board.step
        self.area = board.area
        self.track = board.track
        self.crackdown = board.crackdown
        self._typical_unseen = 0

    def mission(self) -> Mission:
        """The mission under way, all of which is public."""
        return self._board.current_mission()

    def rival_influence(self) -> list[int]:
        factions = self._board.factions
        return [faction.influence for seat, faction in enumerate(factions) if seat != self._seat]

    def lead(self) -> int:
        """In influence, over the best of the rivals."""
        best = 0
        for faction in self._board.factions:
            if faction is not self.me:
                best = max(best, faction.influence)
        return self.me.influence - best

    def rivals_cells_to_place(self) -> int:
        return sum([faction.ready for faction in self._board.factions]) - self.me.ready

    def place_in_turn(self) -> int:
        return (self._seat - self._board.start_player) % self.config.players

    def active_cells(self) -> int:
        return self._board.active_cells(self._seat)

    def my_cells_in(self, area: int) -> int:
        return self._board.cells_in(area, self._seat)

    def cards_available(self, deck: int) -> int:
        return self._board.decks[deck].available()

    def strength_of(self, mission: Card) -> int:
        return self._board.strength_of(mission)

    def number_to_beat(self, enemy: Card) -> int:
        """At the location that is being resolved."""
        return self._board.number_to_beat(enemy, self.area)

    def enemies_ahead(self, location: int, count: int) -> list[int]:
        """The typical number of each."""
        if not self._typical_unseen:
            self._typical_unseen = odds.typical_unseen(self._board, self._seat)
        return odds.typical_numbers(self._board, self._seat, location, count, self._typical_unseen)

    def enemies_left(self) -> list[int]:
        """The same, on this seat's own mission."""
        mission = self.mission()
        assert mission.seat == self._seat
        facing = [] if mission.enemy is None else [self.number_to_beat(mission.enemy)]
        to_come = mission.strength - len(mission.beaten) - len(facing)
        return facing + self.enemies_ahead(mission.card.area, to_come)

    def scouted_enemy(self, place: int) -> Card | None:
        """The card at that place from the top of the enemy deck, if this seat has seen it."""
        scouted = self._board.scouted
        is_seen = place < len(scouted) and self._seat in scouted[place].seen_by
        return scouted[place].card if is_seen else None
