"""Rules of thumb: a score for each move."""

from typing import Final

from ..rules.crackdowns import Comply
from ..rules.effects.aids import LookAhead
from ..rules.effects.catalogue import ROLL_AIDS
from ..rules.mission_start import Approach, AvoidEnemies, RevealItem
from ..rules.missions import AssignHit, ModifyRoll, PressOn
from ..rules.operations import KeepCard, Operate, SpreadPropaganda
from ..rules.orders import PlaceCell
from ..rules.special_operations import ActAtLocation, cells_sent, mission_of
from ..state import moves, names
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.odds import HITS_PER_CELL, chance_below
from .knowledge import Knowledge
from .valuation import MARKER, Valuation

WHIM: Final = 0.2
"""A little noise on each score breaks ties, and varies its play."""
_NEVER: Final = -100.0
_INTELLIGENCE_DRAW: Final = 4.0
_PER_MISSION_HELD: Final = 0.7
_PROCUREMENT_DRAW: Final = 2.2
_FOR_A_BLOCKED_MISSION: Final = 1.4
_TRAINING_DRAW: Final = 2.0
_PER_TACTIC_HELD: Final = 0.85
_INFLUENCE_CARD_DRAW: Final = 1.2
_MISSION_CAN_WAIT: Final = 0.4
"""Locations rarely fill up, so with cells to spare it takes the scarce spots first."""
_WORTH_AVOIDING_BELOW: Final = 0.7
_MISSION_WORTH_PREPARING: Final = 5
_RECONNAISSANCE_FOR_NOTHING: Final = 0.05


def scores_of(knows: Knowledge, open_moves: list[int]) -> list[float]:
    """The commonest decision needs no judge."""
    if knows.step == Operate.NAME:
        return [_operating(move) for move in open_moves]
    return Judge(knows).scores(open_moves)


def _operating(move: int) -> float:
    return _NEVER if move == moves.DECLINE else 0.0


class Judge:
    """Scores the moves of one decision, in points of influence."""

    def __init__(self, knows: Knowledge) -> None:
        self._knows = knows
        self._me = knows.me
        self._config = knows.config
        self.worth = Valuation(knows)

    def scores(self, open_moves: list[int]) -> list[float]:
        if self._knows.step != PlaceCell.NAME:
            return [self.score(move) for move in open_moves]
        propaganda = self._propaganda()
        areas = self._config.area_of_spot
        return [
            propaganda if areas[spot] == names.PROPAGANDA else self._placing(areas[spot])
            for spot in open_moves
        ]

    def score(self, move: int) -> float:
        at = self._knows.step
        if at == Operate.NAME:
            return _operating(move)
        if at == PlaceCell.NAME:
            return self._placing(self._config.area_of_spot[move])
        if at == KeepCard.NAME:
            return self.worth.card(self._card(move))
        if at == SpreadPropaganda.NAME:
            return self._propaganda() + 1 if move == moves.GO_AHEAD else 0.0
        if at == ActAtLocation.NAME:
            return self._at_location(move)
        if at == Comply.NAME:
            return self._complying(move)
        return self._on_mission(at, move)

    def _card(self, move: int) -> Card:
        return self._config.cards[move]

    # Orders

    def _placing(self, area: int) -> float:
        if area == names.RECRUITMENT:
            return self.worth.recruiting()
        if area == names.PROPAGANDA:
            return self._propaganda()
        if not names.is_location(area):
            return self._drawing(area)
        worth = self._sending_to(area)
        has_cells_to_spare = self._me.ready > 1 and self.worth.time_to_use_cards == 1
        return worth * _MISSION_CAN_WAIT if has_cells_to_spare and worth > 1 else worth

    def _propaganda(self) -> float:
        config = self._config
        influence, steps = config.propaganda_influence, config.propaganda_steps
        return self.worth.reward(words.PROPAGANDA_HEARD, influence, steps) / config.propaganda_spots

    def _drawing(self, area: int) -> float:
        worth = self.worth
        if self._knows.cards_available(names.deck_of(area)) == 0:
            return 0.0
        if area == names.INTELLIGENCE:
            draw = _INTELLIGENCE_DRAW * _PER_MISSION_HELD ** len(worth.missions)
        elif area == names.PROCUREMENT:
            is_blocked = len(worth.ready) < len(worth.missions)
            draw = _PROCUREMENT_DRAW + (_FOR_A_BLOCKED_MISSION if is_blocked else 0.0)
        else:
            tactics = self._me.cards_from(names.TRAINING_DECK)
            return _TRAINING_DRAW * _PER_TACTIC_HELD**tactics * worth.time_to_use_cards
        return max(_INFLUENCE_CARD_DRAW, draw * worth.time_to_use_cards)

    def _sending_to(self, location: int) -> float:
        """What one more cell would add there: a mission, help with one, or reconnaissance."""
        worth = self.worth
        if not any(card.area == location for card in worth.ready):
            return 0.0 if self._would_shut_out_a_mission() else self._reconnoitring(location)
        missions = [card for card in worth.ready if card.area == location]
        alone = [worth.mission(card) for card in missions]
        alone.sort()
        already = self._knows.my_cells_in(location)
        best = self._reconnoitring(location)
        if already < len(alone):
            best = max(best, alone[-1 - already])
        if already > 0:
            for card in missions:
                best = max(best, worth.mission(card, 2) - alone[-1])
        return best

    def _would_shut_out_a_mission(self) -> bool:
        """By going first to a location for which it has none."""
        if not self._config.one_location or not self.worth.ready:
            return False
        return not self._me.occupies_a_location()

    def _reconnoitring(self, location: int) -> float:
        worth = self.worth
        safe = chance_below(self._config.recon_number, self._config.mission_die)
        has_use = any(card.area == location for card in worth.missions)
        marker = MARKER * self._config.recon_value / 2 if has_use else _RECONNAISSANCE_FOR_NOTHING
        gain = safe * marker * worth.time_to_use_cards - (1 - safe) * worth.harm(1)
        if self._config.has_triggers:
            gain += safe * worth.reward(words.RECONNOITRED, 0, 0, location)
        return gain

    # Special operations

    def _at_location(self, move: int) -> float:
        """With two cells here, a move is scored with the best thing left for the second."""
        worth = self.worth
        location = self._knows.area
        has_two = self._knows.my_cells_in(location) > 1
        if move == moves.DECLINE:
            return -WHIM
        if move == moves.RECONNOITRE:
            later = self._best_mission_here(None) if has_two else 0.0
            return self._reconnoitring(location) + later
        card = self._card(mission_of(move))
        if has_two and cells_sent(move) == 1:
            return worth.mission(card) + self._best_mission_here(card)
        return worth.mission(card, cells_sent(move))

    def _best_mission_here(self, other_than: Card | None) -> float:
        best = 0.0
        for card in self.worth.ready:
            if card.area == self._knows.area and card is not other_than:
                best = max(best, self.worth.mission(card))
        return best

    def _on_mission(self, at: str, move: int) -> float:
        """A step that it knows nothing of has its moves scored alike."""
        if at == RevealItem.NAME:
            return -self.worth.aid(self._card(move))
        if at == Approach.NAME:
            return 0.0 if move == moves.GO_AHEAD else self._preparing(self._card(move))
        if at == AvoidEnemies.NAME:
            return 0.0 if move == moves.GO_AHEAD else self._avoiding(move)
        if at == AssignHit.NAME:
            return 1.0 if move == moves.HIT_UNHURT else 0.0
        if at == PressOn.NAME:
            return self._abandoning() if move == moves.ABANDON else self._going_on(0, 0)
        return self._modifying(move) if at == ModifyRoll.NAME else 0.0

    def _preparing(self, card: Card) -> float:
        has_looked = self._knows.scouted_enemy(0) is not None
        if not any(sentence.effect == LookAhead.NAME for sentence in card.sentences):
            return self.worth.sentences(card.sentences, 0, 0)
        is_valuable = self._knows.mission().card.influence >= _MISSION_WORTH_PREPARING
        return 1.0 if is_valuable and not has_looked else -1.0

    def _abandoning(self) -> float:
        card = self._knows.mission().card
        kept = self.worth.second_try(card) if self._config.abandoned_mission_is_kept else 0.0
        return kept + self.worth.reward(words.MISSION_ABANDONED, 0, 0, card.area, card)

    def _avoiding(self, place: int) -> float:
        enemy = self._knows.scouted_enemy(place)
        assert enemy is not None
        chance = chance_below(self._knows.number_to_beat(enemy), self._config.mission_die)
        return 1.0 if chance < _WORTH_AVOIDING_BELOW else -1.0

    def _going_on(self, enemies_passed: int, hits: int) -> float:
        """The rest of the mission, after passing some enemies or taking some hits."""
        mission = self._knows.mission()
        endurance = HITS_PER_CELL * mission.unhurt + mission.wounded - hits
        if endurance == 0:
            return 0.0
        enemies = self._knows.enemies_left()[enemies_passed:]
        return self.worth.attempt(mission.card, enemies, endurance, self.worth.aid_left())

    def _modifying(self, move: int) -> float:
        worth = self.worth
        mission = self._knows.mission()
        can_get_out = mission.unhurt > 0 or mission.wounded > 1
        way_out = self._abandoning() if can_get_out else 0.0
        hit = max(way_out, self._going_on(0, 1)) - worth.harm(1)
        if move == moves.TAKE_THE_HIT:
            return hit
        passed = self._going_on(1, 0)
        if move == moves.SPEND_MARKER:
            return self._lowering(self._config.recon_value, passed, False) - MARKER
        card = self._card(move)
        cost = worth.aid(card) * worth.time_to_use_cards
        if len(card.sentences) > 1 or card.sentences[0].effect not in ROLL_AIDS:
            cost -= self._side_effects(card)
        amount, other = self._knows.certain_lowering(card), self._knows.other_roll_aid(card)
        number = self._knows.number_to_beat(mission.facing())
        if other is not None and mission.roll - amount >= number:
            chance = ROLL_AIDS[other.effect].chance_past(other, number, self._config.mission_die)
            return chance * passed + (1 - chance) * hit - cost
        return (self._lowering(amount, passed, True) if amount > 0 else hit + WHIM) - cost

    def _side_effects(self, card: Card) -> float:
        """What a card does besides helping the roll."""
        applying = [it for it in card.sentences if self._knows.applies_to_roll(it)]
        return self.worth.sentences([it for it in applying if it.effect not in ROLL_AIDS], 0, 0)

    def _lowering(self, amount: int, passed: float, is_a_card: bool) -> float:
        """Lowering is wasted unless this, with whatever else could follow, is enough."""
        mission = self._knows.mission()
        location = mission.card.area
        needed = mission.roll - self._knows.number_to_beat(mission.facing()) + 1
        available = self._me.markers[location] * self._config.recon_value
        lowerings = [self._knows.certain_lowering(card) for card in self._knows.aids_for_roll()]
        cards = self._config.cards_per_mission - mission.cards_played
        if cards < len(lowerings):
            lowerings.sort(reverse=True)
            if is_a_card:
                lowerings.remove(amount)
                lowerings.insert(0, amount)
        available += sum(lowerings[:cards])
        if available < needed:
            return _NEVER
        return passed - MARKER * max(0, needed - amount) / self._config.recon_value

    # Crackdowns

    def _complying(self, move: int) -> float:
        if self._knows.is_giving_up_a_cell():
            if move == moves.READY_CELL:
                return 1.0
            return -1.0 if names.is_location(self._config.area_of_spot[move]) else 0.0
        card = self._card(move)
        is_needed = any(card.kind in mission.needs for mission in self.worth.missions)
        if card.role != words.MISSION and is_needed:
            return -self.worth.aid(card) - _FOR_A_BLOCKED_MISSION
        return -self.worth.card(card)
