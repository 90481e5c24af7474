"""The phrases from which an effect writes a sentence's text."""

from ...state import vocabulary as words
from ...state.names import AREA_OF_DECKS, NO_AREA
from ...state.sentences import Holder, Sentence
from ...state.setting import Areas


class Wording:
    """`holder` is the card, faction or location that the sentence belongs to."""

    def __init__(self, sentence: Sentence, holder: Holder, areas: Areas) -> None:
        self.sentence = sentence
        self.role = role = holder.role
        earlier = holder.sentences[: holder.sentences.index(sentence)]
        self.is_repeat = any(it.effect == sentence.effect for it in earlier)
        self._areas = areas
        self.is_yours = sentence.whom == words.YOU
        self.own = "your" if self.is_yours else "its"
        is_everyones = sentence.whom == words.ALL_FACTIONS and not (
            sentence.condition or sentence.for_each
        )
        self.binds_all = is_everyones or (self.is_yours and role == words.LOCATION)

    def does(self, verb: str) -> str:
        """ "lose", or "each rival loses"."""
        return verb if self.is_yours else f"{self.subject()} {verb}s"

    def subject(self) -> str:
        subject = words.WHOM[self.sentence.whom]
        has_condition = bool(self.sentence.condition) and not self.is_yours
        return f"{subject} with {self.condition()}" if has_condition else subject

    def amount(self, one: str, many: str = "") -> str:
        """ "2 cards". `many` is the plural, if it is not made with an s."""
        amount = self.sentence.amount
        return f"{amount} {one if amount == 1 else many or one + 's'}"

    def each(self) -> str:
        """ " for each mission you have completed", or nothing."""
        if not self.sentence.for_each:
            return ""
        you_have = "you have" if self.is_yours else "it has"
        return " for each " + words.COUNTS[self.sentence.for_each].each.format(you_have=you_have)

    def condition(self) -> str:
        """ "3 or more active cells"."""
        least, below = self.sentence.at_least, self.sentence.below
        count = words.COUNTS[self.sentence.condition]
        if below == 1:
            return f"no {count.one}"
        if not below:
            return f"any {count.one}" if least == 1 else f"{least} or more {count.many}"
        if least == below - 1:
            return f"exactly {least} {count.one if least == 1 else count.many}"
        return (
            f"{least} to {below - 1} {count.many}" if least else f"fewer than {below} {count.many}"
        )

    def area(self) -> str:
        area = self.sentence.area
        return "that location" if area == NO_AREA else self._areas.in_words(area)

    def deck(self) -> str:
        """ "procurement card"."""
        return f"{AREA_OF_DECKS[self.sentence.area]} card"

    def at(self) -> str:
        """ " at the Airport", " here", or nothing for a sentence that holds everywhere."""
        if self.role == words.LOCATION:
            return " here"
        location = self.sentence.only_at
        return "" if location == NO_AREA else f" at {self._areas.in_words(location)}"

    def bounds(self) -> str:
        """ " against patrols at the Airport"."""
        return (f" against {self.sentence.against}" if self.sentence.against else "") + self.at()
