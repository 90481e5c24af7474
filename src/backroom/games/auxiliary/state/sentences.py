"""A sentence, which is one thing that a card, a faction's power or a location does."""

from backroom.core.content import Row

from .names import NO_AREA
from .vocabulary import ENEMY, FACTION, LOCATION, UNMODIFIED


class Sentence:
    """It never changes once the sheets are read. `sheets.py` explains each of its parts."""

    def __init__(self, source: str, when: str, whom: str, row: Row) -> None:
        self.source = source
        """The name of what it belongs to."""
        self.when = when
        self.whom = whom
        self.effect = str(row["does"])
        self.amount = int(row.get("amount", 0))
        self.for_each = str(row.get("for_each", ""))
        self.condition = str(row.get("if", ""))
        self.below = int(row.get("below", 0))
        self.at_least = int(row.get("at_least", 0)) or (0 if self.below else 1)
        self.against = str(row.get("against", "")).lower()
        self.only_at: int = NO_AREA
        self.area: int = NO_AREA

        self.index = 0
        """Among all the sentences of a game."""
        self.place: int | None = None
        """Among the rows of the `effects` sheet, unless it is from a card's own row."""
        self.modifies: int = UNMODIFIED
        self.sign = 1
        """Whether a modifier raises or lowers what it `modifies`."""
        self.pips = 0.0
        """For an item or a tactic: it is about as good as lowering any roll by so much."""

    def holds_at(self, location: int) -> bool:
        return self.only_at == NO_AREA or self.only_at == location

    def holds_against(self, enemy_type: str) -> bool:
        return not self.against or self.against == enemy_type


class Holder:
    """A row that sentences can belong to: a card, a faction or a location."""

    def __init__(self, sheet: str, place: int, role: str, row: Row) -> None:
        self.sheet = sheet
        self.place = place
        """Among the rows of its sheet."""
        self.role = role
        self.name = str(row["name"])
        self.image = str(row.get("image", ""))
        """The name of the designer's picture, if any."""
        self.sentences: list[Sentence] = []
        self.wording = str(row.get("wording", ""))
        """The designer's own words, if any."""
        self.written = ""
        """What its row and its sentences say."""
        self.text = self.wording
        """What is printed: the one, or else the other."""

    def has_a_rule_in_words_only(self) -> bool:
        """These are in play with or without sentences, so a wording alone is a rule for paper."""
        return self.role in (ENEMY, FACTION, LOCATION) and bool(self.wording) and not self.sentences
