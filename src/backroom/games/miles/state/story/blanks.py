"""Stock text has blanks, such as {hero}, for the names and facts of the story in hand."""

import re
from functools import lru_cache
from typing import Final

from ..phrases import TEXTS_CACHED, capitalised

Facts = dict[str, str]
_BLANK: Final = re.compile(r"\{([^{}]*)\}")
_SENTENCE_ENDS: Final = (". ", "? ", "! ", ".” ", "?” ")

_PAIR: Final = ["hero", "foe", "us", "them"]
_LEADER: Final = ["hero", "us"]
BLANKS_OF_LINES: Final[dict[str, list[str]]] = {
    "introduction": [*_LEADER, "traits", "asset"],
    "agenda": [*_LEADER, "aim"],
    "portrait": ["hero", "us", "traits", "role"],
    "arrival": _LEADER,
    "call": ["hero", "us", "them", "reason"],
    "asset": [*_PAIR, "asset"],
    "relief": [*_PAIR, "asset"],
    "climax": _PAIR,
    "rally": _PAIR,
    "accomplice": ["us"],
    "betrayal": ["helper", "hero", "rival"],
    "help": ["helper", "friend", "foe"],
    "motive": ["them", "then"],
    "stakes": ["hero", "rival", "goal"],
    "won": ["hero", "rival", "goal"],
    "lost": ["hero", "rival", "goal"],
    "victory": _PAIR,
    "answer": [*_PAIR, "stakes"],
    "fate": [*_PAIR, "status"],
    "spared": _PAIR,
    "recall": [*_LEADER, "them", "then", "goal", "comrade"],
    "witness": [*_LEADER, "witness"],
    "ending": [*_LEADER, "status"],
    "role": [],
}
"""Each kind of line, and the blanks that it may have."""


def blanks_in(text: str) -> list[str]:
    return _BLANK.findall(text)


class _Blank:
    def __init__(self, before: str, name: str, after: str) -> None:
        self.name = name
        self.after = after
        self.begins_sentence = before.endswith(_SENTENCE_ENDS)
        self.ends_sentence = after.startswith(".")


@lru_cache(maxsize=TEXTS_CACHED)
def _parsed(text: str) -> tuple[str, list[_Blank]]:
    """The words before the first blank, and the blanks."""
    pieces = _BLANK.split(text)
    places = range(1, len(pieces), 2)
    return pieces[0], [_Blank(pieces[at - 1], pieces[at], pieces[at + 1]) for at in places]


def filled(text: str, facts: Facts) -> str:
    """A fact gets a capital after a full stop. Braces in a fact are only text."""
    words, blanks = _parsed(text)
    for blank in blanks:
        fact = facts[blank.name].rstrip(".") if blank.ends_sentence else facts[blank.name]
        words += (capitalised(fact) if blank.begins_sentence else fact) + blank.after
    return words


def told(text: str, facts: Facts) -> str:
    """For text that begins a sentence."""
    return capitalised(filled(text, facts))


def shows_through(text: str, words: str) -> bool:
    """Whether these words could be this text, filled in and perhaps added to."""
    pieces = [piece.strip(" .,").lower() for piece in _BLANK.split(text)[::2]]
    return any(pieces) and all(piece in words.lower() for piece in pieces)
