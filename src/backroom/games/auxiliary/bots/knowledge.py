"""Cheap, typed answers about what one seat knows. Rules of thumb read nothing else."""

from ..rules import crackdowns, executor, missions
from ..state import odds, reckoning
from ..state.board import Board
from ..state.cards import Card
from ..state.pieces import Faction, Mission
from ..state.sentences import Sentence
from ..state.vocabulary import ROLL_FAILS, YOU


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
        return reckoning.strength_of(self._board, self._seat, mission)

    def number_to_beat(self, enemy: Card) -> int:
        """At the location that is being resolved."""
        return reckoning.number_to_beat(self._board, self._seat, enemy, self.area)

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

    def is_giving_up_a_cell(self) -> bool:
        return crackdowns.is_giving_up_a_cell(self._board)

    # Sentences

    def amounts(self, sentence: Sentence) -> tuple[int, int]:
        """How much of it would fall on this seat, and on all its rivals together."""
        board, seat = self._board, self._seat
        own = reckoning.amount_for(board, sentence, seat, seat, board.mission)
        others = 0
        for rival in range(0 if sentence.whom == YOU else self.config.players):
            if rival != seat:
                others += reckoning.amount_for(board, sentence, seat, rival, board.mission)
        return own, others

    def set_off_by(self, moment: str, area: int, mission: Card | None) -> list[Sentence]:
        """The sentences that an action of this seat would set off."""
        return [
            sentence
            for holder in executor.holders_for(self._board, self._seat, area, mission)
            for sentence in holder.sentences
            if sentence.when == moment and sentence.holds_at(area)
        ]

    def aids_for_roll(self) -> list[Card]:
        """On this seat's own mission, like the three that follow."""
        return missions.aids_for_roll(self._board, self.mission())

    def certain_lowering(self, card: Card) -> int:
        return executor.certain_lowering(self._board, self.mission(), card)

    def other_roll_aid(self, card: Card) -> Sentence | None:
        return executor.other_roll_aid(self._board, self.mission(), card)

    def applies_to_roll(self, sentence: Sentence) -> bool:
        return executor.amount_on_mission(self._board, self.mission(), sentence, ROLL_FAILS) > 0
