"""Rules of thumb: what things are worth to one seat, in points of influence."""

from typing import Final

from ..rules.effects.aids import holds_at
from ..rules.effects.catalogue import AIDS
from ..rules.effects.deeds import Discredit, PlainInfluence, Recruit, Renown, Scout
from ..rules.special_operations import is_equipped_for, missing_items
from ..state.cards import INFLUENCE, MISSION, Card
from ..state.names import INTELLIGENCE_DECK, NO_AREA
from ..state.odds import HITS_PER_CELL, chance_below
from .knowledge import Knowledge

_TURNS_IN_A_GAME: Final = 16.0
_CELL_PER_TURN: Final[tuple[float, ...]] = (2.4, 1.6, 1.0, 0.6, 0.35)
"""What the first, second and later cells each earn in a turn."""
_RECRUIT_ACTION: Final = 1.6
WINNING: Final = 25.0
_TURNS_TO_USE_A_CARD: Final = 3.0

_PER_PIP: Final = 0.42
_TYPICAL_FAILING_FACES: Final = 6.5
_BOUND_TO_ENEMY_TYPE: Final = 0.45
_BOUND_TO_MY_LOCATION: Final = 0.85
_BOUND_TO_OTHER_LOCATION: Final = 0.45
_ANY_PREREQUISITE: Final = 0.5
_UNLOCKING_SHARE: Final = 0.7
_PER_MISSING_ITEM: Final = 0.6
_MISSION_IN_HAND: Final = 0.7
"""A mission is worth less than its prize until a cell has been spent on it."""
_PER_MISSION_WAITING: Final = 0.8
MARKER: Final = 0.7


class Valuation:
    """Made for one decision."""

    def __init__(self, knows: Knowledge) -> None:
        self._knows = knows
        self._me = knows.me
        self.turns_left = _TURNS_IN_A_GAME * knows.track / knows.config.track.length
        self.time_to_use_cards = min(1.0, self.turns_left / _TURNS_TO_USE_A_CARD)
        self._missions: list[Card] | None = None
        self._ready: list[Card] | None = None

    @property
    def missions(self) -> list[Card]:
        """Those in the hand. Only they stay there from the Intelligence deck."""
        if self._missions is None:
            self._missions = [card for card in self._me.hand if card.deck == INTELLIGENCE_DECK]
        return self._missions

    @property
    def ready(self) -> list[Card]:
        """The missions that it has the items for."""
        if self._ready is None:
            self._ready = [card for card in self.missions if self.is_equipped_for(card)]
        return self._ready

    def is_equipped_for(self, mission: Card) -> bool:
        return is_equipped_for(mission, self._me.hand)

    def is_lacking(self, kind: str) -> bool:
        """Whether a mission in the hand waits for an item of this kind."""
        for mission in self.missions:
            if kind in mission.needs and kind in missing_items(mission, self._me.hand):
                return True
        return False

    def prize(self, influence: int, steps: int) -> float:
        """A reward, with the win or the loss if it would end the game."""
        knows = self._knows
        if steps < knows.track:
            return float(influence)
        lead = knows.lead() + influence + knows.config.end_bonus
        if lead == 0:
            return float(influence)
        return WINNING if lead > 0 else -WINNING

    # Cells

    def cell(self, rank: int) -> float:
        """The first, second or later active cell, for the rest of the game."""
        per_turn = _CELL_PER_TURN[min(max(rank, 1), len(_CELL_PER_TURN)) - 1]
        return per_turn * max(0.0, self.turns_left - 1)

    def recruiting(self) -> float:
        worth = self.cell(self._knows.active_cells() + 1)
        if self._me.sleepers > 0:
            return worth / 2
        return max(0.0, worth / 2 - _RECRUIT_ACTION / 2) if self._me.spare > 0 else 0.0

    def harm(self, hits: int) -> float:
        """What it costs to make good some hits: a recruit action each, if there is time."""
        return hits * _RECRUIT_ACTION * self.time_to_use_cards

    # Missions

    def attempt(self, mission: Card, enemies: list[int], endurance: int, aid: float) -> float:
        """Going through these enemies with `aid` pips to lower rolls.

        `endurance` is the number of hits that would end it, which is from 1 to 4.
        """
        sides = self._knows.config.mission_die
        saving = aid / (aid + _TYPICAL_FAILING_FACES * (1 + len(enemies)) / 3)
        unhurt = 1.0
        # The chances of getting through with one, two and three hits, as multiples of `unhurt`.
        one = two = three = 0.0
        for number in enemies:
            bare = chance_below(number, sides)
            failing = (1 - bare) * (1 - saving)
            unhurt *= 1 - failing
            one += failing
            two += failing * one
            three += failing * two
        one = unhurt * one if endurance > 1 else 0.0
        two = unhurt * two if endurance > 2 else 0.0
        three = unhurt * three if endurance > 3 else 0.0
        through = unhurt + one + two + three
        hits = one + 2 * two + 3 * three + endurance * (1 - through)
        return through * self.prize(mission.influence, mission.steps) - hits * self.harm(1)

    def mission(self, card: Card, cells: int = 1) -> float:
        enemies = self._knows.enemies_ahead(card.area, self._knows.strength_of(card))
        return self.attempt(card, enemies, HITS_PER_CELL * cells, self.aid_at(card.area))

    def aid_at(self, location: int) -> float:
        """Roughly how many pips the hand and the markers are good for at a location."""
        markers = self._me.markers[location] * self._knows.config.recon_value
        return markers + pips_at(location, self._me.hand)

    # Cards

    def card(self, card: Card) -> float:
        """A card that could be kept."""
        if card.role == INFLUENCE:
            return self._influence_card(card)
        if card.role == MISSION:
            missing = len(missing_items(card, self._me.hand))
            discount = _PER_MISSING_ITEM**missing * _PER_MISSION_WAITING ** len(self.missions)
            return self.mission(card) * _MISSION_IN_HAND * discount * self.time_to_use_cards
        return (self.aid(card) + self._as_prerequisite(card)) * self.time_to_use_cards

    def aid(self, card: Card) -> float:
        """An item or tactic for its effect alone."""
        worth = _PER_PIP * pips_of(card)
        if card.area == NO_AREA:
            return worth
        return worth * self._chance_of_going_to(card.area)

    def _chance_of_going_to(self, location: int) -> float:
        has_mission = any(mission.area == location for mission in self.missions)
        return _BOUND_TO_MY_LOCATION if has_mission else _BOUND_TO_OTHER_LOCATION

    def _as_prerequisite(self, item: Card) -> float:
        if not item.kind:
            return 0.0
        is_first = all(card.kind != item.kind for card in self._me.hand)
        best = _ANY_PREREQUISITE if is_first else 0.0
        for mission in self.missions:
            if item.kind not in mission.needs:
                continue
            missing = missing_items(mission, self._me.hand)
            if item.kind in missing:
                best = max(best, self.mission(mission) * _UNLOCKING_SHARE / len(missing))
        return best

    def _influence_card(self, card: Card) -> float:
        influence = card.influence
        extra = 0.0
        if card.effect == Renown.NAME:
            influence += card.amount * self._me.missions_completed
        elif card.effect == Recruit.NAME:
            extra = min(self.recruiting(), _RECRUIT_ACTION)
        elif card.effect == Scout.NAME:
            extra = MARKER * card.amount * self._chance_of_going_to(card.area)
        elif card.effect == Discredit.NAME:
            rivals = self._knows.rival_influence()
            ahead = len([score for score in rivals if score > self._me.influence])
            extra = card.amount * ahead / len(rivals)
        return self.prize(influence, card.steps) + extra


def pips_at(location: int, cards: list[Card]) -> float:
    pips = 0.0
    for card in cards:
        if card.deck != INTELLIGENCE_DECK and holds_at(card, location):
            pips += pips_of(card)
    return pips


def pips_of(card: Card) -> float:
    """A card's effect as if it lowered a roll by so much against any enemy."""
    aid = AIDS.get(card.effect)
    pips = 0.0 if aid is None else aid.worth(card)
    return pips * _BOUND_TO_ENEMY_TYPE if card.enemy_type else pips


def is_undescribed(card: Card) -> bool:
    """Whether it is played at once, with an effect that `Valuation` counts as nothing."""
    described = (PlainInfluence.NAME, Renown.NAME, Recruit.NAME, Scout.NAME, Discredit.NAME)
    return card.role == INFLUENCE and card.effect not in described
