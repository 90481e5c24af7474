"""Finds why a sentence that makes sense could still never apply, in this version."""

from collections.abc import Iterator

from backroom.core.errors import unknown

from ..rules.effects.deeds import Discard, Sweep, TakeCards, TakeMarkers
from ..rules.effects.modifiers import MoreEnemies
from ..state import names
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.config import Config
from ..state.sentences import Holder, Sentence

_MOST_RIVALS = 3
_JUST_EARNED = (
    (words.MISSION_COMPLETED, words.COMPLETED_MISSIONS),
    (words.MISSION_COMPLETED, words.ENEMIES_PASSED),
    (words.RECONNOITRED, words.MARKERS),
)
_GIVEN_BY = {
    words.MARKERS: TakeMarkers.NAME,
    words.ITEMS: TakeCards.NAME,
    words.TACTICS: TakeCards.NAME,
    words.MISSIONS_IN_HAND: TakeCards.NAME,
    words.COMPLETED_MISSIONS: "",
}
"""The counts that are 0 as a game begins, and the effect that could raise each by then."""


def places_of_missions(cards: list[Card]) -> set[int]:
    return {card.area for card in cards if card.role == words.MISSION}


def reasons_it_is_idle(
    holder: Holder, sentence: Sentence, cards: list[Card], config: Config
) -> Iterator[tuple[str, str]]:
    """Each with the column that is at fault."""
    types = sorted({card.enemy_type for card in cards if card.role == words.ENEMY})
    if sentence.against and sentence.against not in types:
        yield "against", unknown("enemy type", sentence.against, types)
    yield from _missing_missions(holder, sentence, cards)
    yield from _impossible_counts(holder, sentence, config)
    if sentence.effect == Sweep.NAME and sentence.area < _earliest_area(holder, sentence):
        yield "area", "Every cell there has acted by then."
    if sentence.effect == Discard.NAME and _is_before_any(TakeCards.NAME, sentence, config):
        yield "when", "Nobody has a card yet."
    if sentence.effect in (TakeCards.NAME, Discard.NAME):
        deck = names.deck_of(sentence.area)
        if not any(card.deck == deck and card.role != words.INFLUENCE for card in cards):
            yield "area", "That deck has no card that can be held."
    has_crackdowns = config.track.red_lines and config.full_decks[names.CRACKDOWN_DECK]
    is_a_power = holder.role == words.FACTION
    if is_a_power and sentence.when == words.RED_LINE_CROSSED and not has_crackdowns:
        yield "when", "There are no crackdowns."


def _missing_missions(
    holder: Holder, sentence: Sentence, cards: list[Card]
) -> Iterator[tuple[str, str]]:
    places = places_of_missions(cards)
    if sentence.when == words.RECONNOITRED or holder.role == words.CRACKDOWN:
        return
    if sentence.only_at not in (names.NO_AREA, *places):
        yield "only_at", "No mission is there."
    elif holder.role == words.LOCATION and holder.place + names.FIRST_LOCATION not in places:
        yield "belongs_to", "No mission is there."


def _impossible_counts(
    holder: Holder, sentence: Sentence, config: Config
) -> Iterator[tuple[str, str]]:
    if count := sentence.condition:
        many, least = words.COUNTS[count].many, _least(count, sentence)
        if sentence.at_least > _most(count, holder, sentence, config):
            yield "if", f"No faction can then have {sentence.at_least} or more {many}."
        elif 0 < sentence.below <= least:
            yield "below", f"By then the faction has at least {least} {words.COUNTS[count].one}."
    if sentence.for_each and _most(sentence.for_each, holder, sentence, config) == 0:
        yield "for_each", f"No faction can then have any {words.COUNTS[sentence.for_each].many}."


def _least(count: str, sentence: Sentence) -> int:
    """What a count is sure to be at a sentence's moment."""
    if sentence.whom == words.RIVALS_BEHIND:
        return int(count == words.FACTIONS_AHEAD)
    return int(sentence.whom == words.YOU and (sentence.when, count) in _JUST_EARNED)


def _is_before_any(effect: str, sentence: Sentence, config: Config) -> bool:
    """Whether it is at the start of the game, when nothing has had this effect."""
    given = [it for it in config.sentences if it.when == words.GAME_BEGINS and it.effect == effect]
    return sentence.when == words.GAME_BEGINS and not given


def _most(count: str, holder: Holder, sentence: Sentence, config: Config) -> int:
    """The most that a count could ever be at a sentence's moment."""
    if count in _GIVEN_BY and _is_before_any(_GIVEN_BY[count], sentence, config):
        return 0
    if count == words.WOUNDED_CELLS:
        recovers = sentence.when == words.MISSION_COMPLETED and config.wounded_victor_recovers
        has_none = recovers or sentence.when == words.MISSION_FAILED
        return 0 if has_none else names.MOST_CELLS_AT_A_LOCATION
    if count == words.ENEMIES_PASSED:
        return _most_enemies(holder, config)
    cells = max(sum(config.cells_of(faction)) for faction in config.factions)
    procurement, intelligence, training = (len(config.full_decks[it]) for it in names.HAND_DECKS)
    return {
        words.ACTIVE_CELLS: cells,
        words.SLEEPERS: cells,
        words.ITEMS: procurement,
        words.TACTICS: training,
        words.MISSIONS_IN_HAND: intelligence,
        words.FACTIONS_AHEAD: _MOST_RIVALS - (sentence.whom == words.RIVALS_AHEAD),
    }.get(count, words.LARGEST_AMOUNT)


def _most_enemies(holder: Holder, config: Config) -> int:
    missions = [card for card in config.cards if card is holder and card.strength] or config.cards
    more = [it for it in config.sentences if it.effect == MoreEnemies.NAME]
    added = sum(words.LARGEST_AMOUNT if it.for_each else it.amount for it in more)
    return max(card.strength for card in missions) + added


def _earliest_area(holder: Holder, sentence: Sentence) -> int:
    """That can still have a cell on it, when a sentence is carried out."""
    has_used_its_own = sentence.whom == words.YOU
    if sentence.when == words.KEPT:
        return names.OPERATION_IDS.index(holder.sheet) + has_used_its_own
    if sentence.when == words.RECRUITED:
        return names.RECRUITMENT + has_used_its_own
    if holder.role == words.LOCATION:
        return names.FIRST_LOCATION + holder.place
    if isinstance(holder, Card) and holder.role == words.MISSION:
        return holder.area
    if sentence.when in words.AT_A_LOCATION:
        return max(names.FIRST_LOCATION, sentence.only_at)
    return names.FIRST_LOCATION if sentence.when == words.PROPAGANDA_HEARD else names.RECRUITMENT
