"""Finds what can be played, but cannot work as the designer meant."""

import re
from collections import Counter
from collections.abc import Iterator

from backroom.core.content import fault_at, keyword
from backroom.core.errors import quote, unknown
from backroom.core.wording import counted, listed

from ..content_check.cards import fault_of
from ..rules.effects.deeds import Discard, LowerTrack, Sweep, TakeCards
from ..state import names
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.config import Config
from ..state.sentences import Holder, Sentence
from ..state.shorthands import CUSTOM

_MOST_RIVALS = 3
_NUMBERS_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_EARLIEST_AREAS = {words.RECRUITED: names.RECRUITMENT, words.PROPAGANDA_HEARD: names.FIRST_LOCATION}
_NONE_AT_FIRST = (words.COMPLETED_MISSIONS,)
_COLUMNS_OF_A_CARD = {"against": "enemy_type", "only_at": "location", "if": "amount"}


def warnings_for(config: Config) -> list[str]:
    cards = [card for card in config.cards if card.copies]
    holders = [*cards, *config.factions, *config.areas.locations]
    found = [
        *_unmet_needs(cards),
        *_idle_cards(cards, config),
        *_idle_sentences(holders, cards, config),
        *_left_out(config),
        *_stale_wordings(holders),
    ]
    for deck, name in enumerate(names.DECK_IDS):
        if not config.full_decks[deck] and (deck != names.CRACKDOWN_DECK or config.track.red_lines):
            found.append(f"{name}: The deck has no cards.")
    if not config.propaganda_steps and not _can_lower_the_track(holders, cards, config):
        found.append("track: Nothing lowers the track, so no game can end.")
    return found


def _shortages(mission: Card, cards: list[Card]) -> Iterator[str]:
    kinds = Counter(card.kind for card in cards if card.kind for _ in range(card.copies))
    for kind, count in Counter(mission.needs).items():
        if kind not in kinds:
            hint = unknown("kind of item", kind, sorted(kinds))
            yield f"can never begin, as no card provides what it needs. {hint}"
        elif count > kinds[kind]:
            have = counted(kinds[kind], "such item")
            yield f"can never begin: it needs {count}, and the deck has {have}."


def _unmet_needs(cards: list[Card]) -> Iterator[str]:
    for card in cards:
        for problem in _shortages(card, cards) if card.needs else ():
            yield fault_of(card, "needs", f"{card.name} {problem}")


def _places_of_missions(cards: list[Card]) -> set[int]:
    return {card.area for card in cards if card.role == words.MISSION}


def _idle_cards(cards: list[Card], config: Config) -> Iterator[str]:
    places = _places_of_missions(cards)
    for card in cards:
        if card.deck != names.CRACKDOWN_DECK and card.area not in (names.NO_AREA, *places):
            yield fault_of(card, "location", f"{card.name} is of no use, as no mission is there.")
        if card.number > config.mission_die:
            problem = f"Every roll of a d{config.mission_die} beats {card.name}."
            yield fault_of(card, "number", problem)
        if card.effect == CUSTOM and not card.sentences:
            problem = f"{card.name} does nothing yet. Give it a sentence in effects."
            yield fault_of(card, "effect", problem)
    for area, location in enumerate(config.areas.locations, names.FIRST_LOCATION):
        if area not in places and location.id not in names.RULEBOOK_LOCATIONS:
            problem = f"No mission is for {config.areas.in_words(area)} yet."
            yield fault_of(location, "name", f"{problem} Give it some in intelligence.")


def _idle_sentences(holders: list[Holder], cards: list[Card], config: Config) -> Iterator[str]:
    for holder in holders:
        for sentence in holder.sentences:
            for column, reason in _reasons_it_is_idle(holder, sentence, cards, config):
                if sentence.place is not None:
                    yield fault_at("effects", sentence.place, column, f"It never applies. {reason}")
                elif column != "only_at":  # `_idle_cards` says that
                    problem = f"{holder.name} can never be played. {reason}"
                    yield fault_of(holder, _COLUMNS_OF_A_CARD.get(column, column), problem)


def _reasons_it_is_idle(
    holder: Holder, sentence: Sentence, cards: list[Card], config: Config
) -> Iterator[tuple[str, str]]:
    """Each with the column that is at fault."""
    types = sorted({card.enemy_type for card in cards if card.role == words.ENEMY})
    if sentence.against and sentence.against not in types:
        yield "against", unknown("enemy type", sentence.against, types)
    yield from _missing_missions(holder, sentence, cards)
    if sentence.condition and sentence.at_least > _most(sentence.condition, sentence, config):
        yield "if", f"No faction can then have {sentence.at_least} {_many(sentence.condition)}."
    if sentence.for_each and _most(sentence.for_each, sentence, config) == 0:
        yield "for_each", f"No faction can then have any {_many(sentence.for_each)}."
    if sentence.effect == Sweep.NAME and sentence.area < _earliest_area(holder, sentence):
        yield "area", "Every cell there has acted by then."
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
    places = _places_of_missions(cards)
    if sentence.when == words.RECONNOITRED or holder.role == words.CRACKDOWN:
        return
    if sentence.only_at not in (names.NO_AREA, *places):
        yield "only_at", "No mission is there."
    elif holder.role == words.LOCATION and holder.place + names.FIRST_LOCATION not in places:
        yield "belongs_to", "No mission is there."


def _many(count: str) -> str:
    return words.COUNTS[count].many


def _most(count: str, sentence: Sentence, config: Config) -> int:
    """The most that a count could ever be at a sentence's moment."""
    if sentence.when == words.GAME_BEGINS and count in _NONE_AT_FIRST:
        return 0
    if sentence.when == words.MISSION_FAILED and count == words.WOUNDED_CELLS:
        return 0
    cells = max(sum(config.cells_of(faction)) for faction in config.factions)
    procurement, intelligence, training = (len(config.full_decks[it]) for it in names.HAND_DECKS)
    return {
        words.ACTIVE_CELLS: cells,
        words.SLEEPERS: cells,
        words.ITEMS: procurement,
        words.TACTICS: training,
        words.MISSIONS_IN_HAND: intelligence,
        words.FACTIONS_AHEAD: _MOST_RIVALS,
        words.WOUNDED_CELLS: names.MOST_CELLS_AT_A_LOCATION,
    }.get(count, words.LARGEST_AMOUNT)


def _earliest_area(holder: Holder, sentence: Sentence) -> int:
    """That can still have a cell on it, when a sentence is carried out."""
    if sentence.when == words.KEPT:
        return names.OPERATION_IDS.index(holder.sheet)
    if holder.role == words.LOCATION:
        return names.FIRST_LOCATION + holder.place
    if isinstance(holder, Card) and holder.role == words.MISSION:
        return holder.area
    if sentence.when in words.AT_A_LOCATION:
        return max(names.FIRST_LOCATION, sentence.only_at)
    return _EARLIEST_AREAS.get(sentence.when, names.RECRUITMENT)


def _can_lower_the_track(holders: list[Holder], cards: list[Card], config: Config) -> bool:
    for holder in holders:
        if isinstance(holder, Card) and holder.role == words.MISSION:
            if any(_shortages(holder, cards)):
                continue
            if holder.steps:
                return True
        for sentence in holder.sentences:
            is_idle = any(_reasons_it_is_idle(holder, sentence, cards, config))
            if sentence.effect == LowerTrack.NAME and not is_idle:
                return True
    return False


def _left_out(config: Config) -> Iterator[str]:
    design = config.design
    for holder in design.only_words():
        what = "This card" if isinstance(holder, Card) else "This wording has no sentence, so it"
        problem = f"{what} is only words. It is printed, but the table and the lab leave it out."
        yield fault_of(holder, "wording", f"{holder.name}: {problem}")
    for location in names.RULEBOOK_LOCATIONS:
        gone = [it.name for it in config.cards if it.is_off_the_board and it.area_id == location]
        if gone:
            yield f"locations: There is no {location}, so these are left out: {listed(gone)}."
    known = {keyword(holder.name) for holder in design.holders}
    for place, name in design.strays:
        reason = f"{quote(name)} is not in play."
        if keyword(name) not in known:
            reason = f"No card, faction or location is named {quote(name)}."
        yield fault_at("effects", place, "belongs_to", f"It never applies. {reason}")


def _stale_wordings(holders: list[Holder]) -> Iterator[str]:
    """A designer may change an amount, and forget the words."""
    for holder in holders:
        said = set(re.findall(r"\d+|[a-z]+", holder.wording.lower()))
        said |= {str(number) for number, word in enumerate(_NUMBERS_IN_WORDS, 1) if word in said}
        missing = [str(it.amount) for it in holder.sentences if it.amount > 1]
        missing = [amount for amount in dict.fromkeys(missing) if amount not in said]
        if holder.wording and missing:
            problem = f"The wording of {holder.name} does not mention {listed(missing)}."
            yield fault_of(holder, "wording", f"{problem} What is played is: {holder.written}")
