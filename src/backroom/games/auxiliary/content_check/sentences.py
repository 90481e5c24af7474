"""Reads a sentence, and says which of its parts the rules could not play."""

from typing import Final

from backroom.core.content import Row
from backroom.core.errors import unknown

from ..rules.effects.aids import pips_for
from ..rules.effects.catalogue import EFFECTS
from ..rules.effects.deeds import LoseSleepers, SleepACell, TakeMarkers
from ..rules.effects.effect import A_DECK, A_LOCATION, REQUIRED, UNUSED, Effect
from ..rules.effects.modifiers import Modifier
from ..state import vocabulary as words
from ..state.names import AREA_OF_DECKS, NO_AREA, is_location
from ..state.sentences import Holder, Sentence
from ..state.setting import Areas
from . import grammar
from .grammar import PLAYED_FROM_THE_HAND, moments_for

Problems = list[tuple[str, str]]
"""Each is a column, and what is wrong with it."""

_CELLS_TO_SPARE_ONE: Final = 2
_IN_WORDS: Final[dict[str, str]] = {
    words.ITEM: "An item",
    words.TACTIC: "A tactic",
    words.MISSION: "A mission",
    words.INFLUENCE: "An influence card",
    words.ENEMY: "An enemy",
    words.CRACKDOWN: "A crackdown",
    words.FACTION: "A faction's power",
    words.LOCATION: "A location",
}


def add_sentence(holder: Holder, row: Row, areas: Areas, place: int | None) -> Problems:
    """It is added only if it has no problems. `place` is its row's in the `effects` sheet."""
    effect = EFFECTS[str(row["does"])]
    when = str(row.get("when", "")) or _usual(holder, effect)
    whom = str(row.get("whom", "")) or grammar.whom_for(holder.role, effect, when)[0]
    sentence = Sentence(holder.name, when, whom, row)
    sentence.place = place
    if isinstance(effect, Modifier):
        sentence.modifies, sentence.sign = effect.MODIFIES, effect.SIGN
    problems = _when_problems(holder, sentence, effect) or [
        *_place_problems(holder, sentence, effect, row, areas),
        *_condition_problems(sentence, effect, row),
        *_whom_problems(holder, sentence, effect),
        *_amount_problems(sentence, effect),
        *_endless_play(sentence),
    ]
    if not problems:
        if holder.role in PLAYED_FROM_THE_HAND:
            sentence.pips = pips_for(effect, sentence)
        holder.sentences.append(sentence)
    return problems


def _usual(holder: Holder, effect: Effect) -> str:
    """For a sentence that names no moment."""
    if holder.role in PLAYED_FROM_THE_HAND and holder.sentences:
        return holder.sentences[0].when
    possible = moments_for(holder.role, effect)
    return possible[0] if len(possible) == 1 else words.USUAL_MOMENTS[holder.role]


def _when_problems(holder: Holder, sentence: Sentence, effect: Effect) -> Problems:
    possible = moments_for(holder.role, effect)
    who = _IN_WORDS[holder.role]
    if grammar.could_fetch_itself(holder.role, effect):
        return [("does", "It might never end: such cards could fetch each other for ever.")]
    if not grammar.can_have(holder.role, effect):
        return [("does", f"It could never apply. {who} cannot have the effect {sentence.effect}.")]
    if sentence.when not in possible:
        return [("when", f"{who} has the effect {sentence.effect} only at: {', '.join(possible)}.")]
    earlier = holder.sentences[0].when if holder.sentences else sentence.when
    if holder.role in PLAYED_FROM_THE_HAND and sentence.when != earlier:
        return [("when", f"A card is played at one moment, and this one's is {earlier}.")]
    return []


def _place_problems(
    holder: Holder, sentence: Sentence, effect: Effect, row: Row, areas: Areas
) -> Problems:
    """Also finds the sentence's areas."""
    problems: Problems = []
    only_at, area = str(row.get("only_at", "")), str(row.get("area", ""))
    locations = [location.id for location in areas.locations]
    if only_at and holder.role in grammar.HAVE_A_LOCATION:
        problems.append(("only_at", f"{_IN_WORDS[holder.role]} is at one location already."))
    elif only_at and not grammar.is_at_a_location(effect, sentence.when):
        problems.append(("only_at", f"At {sentence.when}, nothing is happening at a location."))
    elif only_at and only_at not in locations:
        hint = unknown("location", only_at, locations)
        problems.append(("only_at", "It takes a location." if only_at in areas.ids else hint))
    elif only_at:
        sentence.only_at = areas.ids.index(only_at)
    has_an_enemy = grammar.has_an_enemy(effect, sentence.when)
    if sentence.against and (not has_an_enemy or holder.role == words.ENEMY):
        problems.append(("against", "This sentence has no use for a type of enemy."))
    if area and area not in areas.ids:
        return [*problems, ("area", unknown("area", area, areas.ids))]
    sentence.area = areas.ids.index(area) if area else NO_AREA
    return problems + _area_problems(sentence, effect)


def _area_problems(sentence: Sentence, effect: Effect) -> Problems:
    name, area = sentence.effect, sentence.area
    if area == NO_AREA:
        is_nowhere = name == TakeMarkers.NAME and sentence.when not in words.AT_A_LOCATION
        is_needed = effect.AREA == REQUIRED or is_nowhere
        return [("area", f"The effect {name} needs {effect.AREAS} here.")] if is_needed else []
    if effect.AREA == UNUSED:
        return [("area", f"The effect {name} has no use for this.")]
    is_wrong = (effect.AREAS == A_DECK and area not in AREA_OF_DECKS) or (
        effect.AREAS == A_LOCATION and not is_location(area)
    )
    return [("area", f"The effect takes {effect.AREAS}.")] if is_wrong else []


def _condition_problems(sentence: Sentence, effect: Effect, row: Row) -> Problems:
    problems: Problems = []
    if not sentence.condition and (row.get("at_least") or sentence.below):
        problems.append(("if", "Say what the condition counts, or clear at_least and below."))
    if 0 < sentence.below <= sentence.at_least:
        both = f"at least {sentence.at_least} and below {sentence.below}"
        problems.append(("below", f"It could never apply: no number is {both}."))
    if sentence.condition and sentence.modifies == words.CLOSURE:
        problems.append(("if", "An area is closed to all factions alike."))
    is_own_mission = sentence.whom in (words.YOU, words.ALL_FACTIONS) or isinstance(
        effect, Modifier
    )
    is_known = is_own_mission and grammar.knows_the_mission(effect, sentence.when)
    for column, count in (("if", sentence.condition), ("for_each", sentence.for_each)):
        if count in words.COUNTS_OF_A_MISSION and not is_known:
            problem = f"It could never apply: {count} counts only on a faction's own mission"
            problems.append((column, f"{problem}, once that has met an enemy."))
    return problems


def _whom_problems(holder: Holder, sentence: Sentence, effect: Effect) -> Problems:
    allowed = grammar.whom_for(holder.role, effect, sentence.when)
    if sentence.whom in allowed:
        return []
    return [("whom", f"This sentence can affect only: {', '.join(allowed)}.")]


def _amount_problems(sentence: Sentence, effect: Effect) -> Problems:
    name = sentence.effect
    problems: Problems = []
    if effect.AMOUNT == REQUIRED and not sentence.amount:
        problems.append(("amount", f"The effect {name} needs a value here."))
    if effect.AMOUNT == UNUSED and sentence.amount:
        problems.append(("amount", f"The effect {name} has no use for this."))
    if sentence.for_each and not (effect.AMOUNT == REQUIRED and effect.CAN_COUNT):
        problems.append(("for_each", f"The effect {name} has no use for this."))
    return problems


def _endless_play(sentence: Sentence) -> Problems:
    takes_a_cell = sentence.effect in (SleepACell.NAME, LoseSleepers.NAME)
    has_cells_to_spare = (
        sentence.condition == words.ACTIVE_CELLS and sentence.at_least >= _CELLS_TO_SPARE_ONE
    )
    if sentence.when == words.TURN_BEGINS and takes_a_cell and not has_cells_to_spare:
        problem = "It might never end: a faction that loses a cell every turn may never act again."
        return [("if", f"{problem} Choose active_cells here, with at_least {_CELLS_TO_SPARE_ONE}.")]
    return []
