"""Finds what can be played, but cannot work as the designer meant."""

import re
from collections import Counter
from collections.abc import Iterator

from backroom.core.content import fault_at, keyword
from backroom.core.errors import quote, unknown
from backroom.core.wording import counted, listed

from ..content_check.cards import fault_of
from ..rules.effects.deeds import LowerTrack
from ..state import names
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.config import Config
from ..state.sentences import Holder
from ..state.shorthands import CUSTOM
from .idle_sentences import places_of_missions, reasons_it_is_idle

_NUMBERS_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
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
    return found + ([] if config.propaganda_steps else _endless_games(holders, cards, config))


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


def _idle_cards(cards: list[Card], config: Config) -> Iterator[str]:
    places = places_of_missions(cards)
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
            for column, reason in reasons_it_is_idle(holder, sentence, cards, config):
                if sentence.place is not None:
                    yield fault_at("effects", sentence.place, column, f"It never applies. {reason}")
                elif column != "only_at":  # `_idle_cards` says that
                    problem = f"{holder.name} can never be played. {reason}"
                    yield fault_of(holder, _COLUMNS_OF_A_CARD.get(column, column), problem)


def _endless_games(holders: list[Holder], cards: list[Card], config: Config) -> list[str]:
    """Where propaganda does not lower the track, something else must in every game."""
    barred = [card for card in cards if card.needs and any(_shortages(card, cards))]
    if any(card.role == words.MISSION and card.steps for card in cards if card not in barred):
        return []
    lowering = [
        (holder, sentence)
        for holder in holders
        for sentence in holder.sentences
        if sentence.effect == LowerTrack.NAME and holder not in barred
        if not any(reasons_it_is_idle(holder, sentence, cards, config))
    ]
    if not lowering:
        return ["track: Nothing lowers the track, so no game can end."]
    sure = {
        holder for holder, sentence in lowering if not (sentence.condition or sentence.for_each)
    }
    lacking = [faction for faction in config.factions if faction not in sure]
    if any(holder.role != words.FACTION for holder in sure) or len(lacking) < config.players:
        return []
    problem = (
        "A game might never end. Only this and sentences like it lower the track, and they "
        "depend on a count, or on which factions are dealt."
    )
    return [fault_at("effects", lowering[0][1].place or 0, "does", problem)]


def _left_out(config: Config) -> Iterator[str]:
    design = config.design
    for holder in design.only_words():
        what = (
            "This wording has no sentence, so it"
            if holder.has_a_rule_in_words_only()
            else "This card"
        )
        problem = f"{what} is only words. It is printed, but the table and the lab leave it out."
        yield fault_of(holder, "wording", f"{holder.name}: {problem}")
    for location in names.RULEBOOK_LOCATIONS:
        gone = [it.name for it in config.cards if it.is_off_the_board and it.area_id == location]
        if gone:
            title = location.replace("_", " ").title()
            yield f"locations: There is no {title}, so these are left out: {listed(gone)}."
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
