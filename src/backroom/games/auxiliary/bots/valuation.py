"""Rules of thumb: what things are worth to one seat, in points of influence."""

from typing import Final

from ..rules.effects.aids import INFLUENCE_PER_PIP
from ..rules.effects.catalogue import EFFECTS
from ..rules.effects.deeds import GainInfluence, LowerTrack, Recruit, TakeMarkers
from ..rules.special_operations import is_equipped_for, missing_items
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.config import NO_LIMIT
from ..state.names import INTELLIGENCE_DECK, NO_AREA
from ..state.odds import HITS_PER_CELL, chance_below
from ..state.sentences import Sentence
from .knowledge import Knowledge

_TURNS_IN_A_GAME: Final = 16.0
_CELL_PER_TURN: Final[tuple[float, ...]] = (2.4, 1.6, 1.0, 0.6, 0.35)
"""What the first, second and later cells each earn in a turn."""
_RECRUIT_ACTION: Final = 1.6
WINNING: Final = 25.0
_TURNS_TO_USE_A_CARD: Final = 3.0

_PIPS_OF_A_GOOD_CARD: Final = 4.5
_TYPICAL_FAILING_FACES: Final = 6.5
_BOUND_TO_MY_LOCATION: Final = 0.85
_BOUND_TO_OTHER_LOCATION: Final = 0.45
_ANY_PREREQUISITE: Final = 0.5
_UNLOCKING_SHARE: Final = 0.7
_PER_MISSING_ITEM: Final = 0.6
_MISSION_IN_HAND: Final = 0.7
"""A mission is worth less than its prize until a cell has been spent on it."""
_SECOND_TRY: Final = 0.6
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

    def sentences(self, sentences: list[Sentence], influence: int, steps: int) -> float:
        """Carrying these out now, beside a reward."""
        rivals = self._knows.config.players - 1
        extra = 0.0
        for sentence in sentences:
            own, others = self._knows.amounts(sentence)
            worth = EFFECTS[sentence.effect].WORTH
            if sentence.effect == GainInfluence.NAME:
                influence += own
            elif sentence.effect == LowerTrack.NAME:
                steps += own
            elif sentence.effect == Recruit.NAME:
                extra += own * min(self._next_recruit(), _RECRUIT_ACTION)
            elif sentence.effect == TakeMarkers.NAME:
                extra += MARKER * own * self._chance_of_going_to(sentence.area)
            else:
                extra += worth * own
            extra -= worth * others / rivals
        return self.prize(influence, steps) + extra

    def reward(
        self, moment: str, influence: int, steps: int, area: int = NO_AREA, card: Card | None = None
    ) -> float:
        """What an action pays, with all that it sets off."""
        if not self._knows.config.has_triggers:
            return self.prize(influence, steps)
        return self.sentences(self._knows.set_off_by(moment, area, card), influence, steps)

    # Cells

    def cell(self, rank: int) -> float:
        """The first, second or later active cell, for the rest of the game."""
        per_turn = _CELL_PER_TURN[min(max(rank, 1), len(_CELL_PER_TURN)) - 1]
        return per_turn * max(0.0, self.turns_left - 1)

    def recruiting(self) -> float:
        return self._next_recruit() + self.reward(words.RECRUITED, 0, 0)

    def _next_recruit(self) -> float:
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
        paid = self.reward(
            words.MISSION_COMPLETED, mission.influence, mission.steps, mission.area, mission
        )
        return through * paid - hits * self.harm(1)

    def mission(self, card: Card, cells: int = 1) -> float:
        enemies = self._knows.enemies_ahead(card.area, self._knows.strength_of(card))
        return self.attempt(card, enemies, HITS_PER_CELL * cells, self.aid_at(card.area))

    def second_try(self, mission: Card) -> float:
        """Taking a mission back into the hand."""
        return max(0.0, self.mission(mission) * _SECOND_TRY * self.time_to_use_cards)

    def aid_at(self, location: int) -> float:
        """Roughly how many pips the hand and the markers are good for at a location."""
        config = self._knows.config
        markers = self._me.markers[location] * config.recon_value
        return markers + usable(pips_at(location, self._me.hand), config.cards_per_mission)

    def aid_left(self) -> float:
        """The same, on the mission under way."""
        mission, config = self._knows.mission(), self._knows.config
        location = mission.card.area
        revealed = pips_at(location, mission.prerequisites)
        if config.cards_per_mission == NO_LIMIT:
            return self.aid_at(location) + revealed
        pips, cards = pips_at(location, self._me.hand) + revealed, config.cards_per_mission
        markers = self._me.markers[location] * config.recon_value
        return markers + usable(pips, cards - mission.cards_played)

    # Cards

    def card(self, card: Card) -> float:
        """A card that could be kept."""
        if card.role == words.INFLUENCE:
            return self.sentences(card.sentences, 0, 0)
        if card.role == words.MISSION:
            missing = len(missing_items(card, self._me.hand))
            discount = _PER_MISSING_ITEM**missing * _PER_MISSION_WAITING ** len(self.missions)
            return self.mission(card) * _MISSION_IN_HAND * discount * self.time_to_use_cards
        return (self.aid(card) + self._as_prerequisite(card)) * self.time_to_use_cards

    def aid(self, card: Card) -> float:
        """An item or tactic for its effect alone."""
        worth = 0.0
        for sentence in card.sentences:
            is_bound = sentence.only_at != NO_AREA
            share = self._chance_of_going_to(sentence.only_at) if is_bound else 1.0
            worth += INFLUENCE_PER_PIP * sentence.pips * share
        return worth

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


def usable(pips: float, cards: int) -> float:
    """Of a hand's pips, if only so many cards may be played."""
    return min(pips, cards * _PIPS_OF_A_GOOD_CARD)


def pips_at(location: int, cards: list[Card]) -> float:
    pips = 0.0
    for card in cards:
        for sentence in card.sentences:
            if sentence.holds_at(location):
                pips += sentence.pips
    return pips


def pips_of(card: Card) -> float:
    """An item or a tactic, as if it lowered a roll by so much against any enemy."""
    pips = 0.0
    for sentence in card.sentences:
        pips += sentence.pips
    return pips


def is_undescribed(card: Card) -> bool:
    """Whether it is played at once, with an effect that `Valuation` counts as nothing."""
    return card.role == words.INFLUENCE and any(
        EFFECTS[it.effect].WORTH == 0 and it.effect != LowerTrack.NAME for it in card.sentences
    )
