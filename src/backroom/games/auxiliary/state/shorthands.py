"""The words of a card's own `effect` column. Each is short for a sentence of the vocabulary."""

from typing import Final

from backroom.core.content import Row

from . import vocabulary as words
from .cards import WORDS_ONLY
from .vocabulary import Names

CUSTOM: Final = "custom"
"""The `effect` of a card that does only what the `effects` sheet says."""
REWARD: Final[Names] = ("influence", "steps")


class Shorthand:
    """`requires` and `allows` take each of the card's columns to its part of the `sentence`."""

    def __init__(
        self, sentence: Row, requires: dict[str, str], allows: dict[str, str] | None = None
    ) -> None:
        self.sentence = sentence
        self.requires = requires
        self.allows = allows or {}

    def for_card(self, card: Row) -> Row:
        parts = self.requires | self.allows
        return self.sentence | {part: card[column] for column, part in parts.items() if part}


_AMOUNT: Final = {"amount": "amount"}
_AREA: Final = {"area": "area"}
_AT: Final = {"location": "only_at"}
_BOUNDS: Final = _AT | {"enemy_type": "against"}
_PER_MISSION: Final[Row] = {"for_each": words.COMPLETED_MISSIONS}

ROLL_SHORTHANDS: Final[dict[str, Shorthand]] = {
    "lower": Shorthand({"does": "lower_roll"}, _AMOUNT, _BOUNDS),
    "roll_again": Shorthand({"does": "roll_again"}, {}, _AMOUNT | _BOUNDS),
    "shrug_off": Shorthand({"does": "shrug_off"}, {}, _BOUNDS),
}
TACTIC_SHORTHANDS: Final[dict[str, Shorthand]] = ROLL_SHORTHANDS | {
    "look_ahead": Shorthand({"does": "look_ahead", "when": words.MISSION_BEGINS}, _AMOUNT, _AT),
}
INFLUENCE_SHORTHANDS: Final[dict[str, Shorthand]] = {
    "influence": Shorthand({}, {"influence": ""}),
    "recruit": Shorthand({"does": "recruit"}, {}),
    "scout": Shorthand({"does": "take_markers"}, _AMOUNT | {"location": "area"}),
    "discredit": Shorthand({"does": "lose_influence", "whom": words.RIVALS_AHEAD}, _AMOUNT),
    "renown": Shorthand(_PER_MISSION | {"does": "gain_influence"}, _AMOUNT),
}
"""Any influence card then pays its `REWARD`."""
CRACKDOWN_SHORTHANDS: Final[dict[str, Shorthand]] = {
    "close": Shorthand({"does": "close"}, _AREA),
    "alert": Shorthand({"does": "harder_enemies"}, _AMOUNT, {"area": "only_at"}),
    "reinforce": Shorthand({"does": "more_enemies"}, _AMOUNT, {"area": "only_at"}),
    "shortage": Shorthand({"does": "draw_fewer"}, _AMOUNT, _AREA),
    "sweep": Shorthand({"does": "sweep"}, _AREA),
    "arrest": Shorthand({"does": "lose_sleepers"}, _AMOUNT),
    "reprisal": Shorthand(_PER_MISSION | {"does": "lose_influence"}, _AMOUNT),
    "new_routines": Shorthand({"does": "lose_markers"}, {}),
    "expose": Shorthand({"does": "show_missions"}, {}),
    "confiscate": Shorthand({"does": "discard"}, _AMOUNT | _AREA),
    "raid": Shorthand({"does": "sleep_a_cell", "if": words.ACTIVE_CELLS}, {"amount": "at_least"}),
}
SHORTHANDS: Final[dict[str, Shorthand]] = {
    **TACTIC_SHORTHANDS,
    words.MISSION: Shorthand({}, {"location": "", "strength": ""}, {"needs": ""}),
    **INFLUENCE_SHORTHANDS,
    **CRACKDOWN_SHORTHANDS,
    CUSTOM: Shorthand({}, {}),
    WORDS_ONLY: Shorthand({}, {"wording": ""}),
}
