"""Stock text has blanks, such as {hero}, for the names and facts of the story in hand."""

import re
from typing import Final

from ..phrases import capitalised

Facts = dict[str, str]
_BLANK: Final = re.compile(r"\{([^{}]*)\}")
_SENTENCE_ENDS: Final = (". ", "? ", "! ", ".” ", "?” ")


def blanks_in(text: str) -> list[str]:
    return _BLANK.findall(text)


def filled(text: str, facts: Facts) -> str:
    """A fact gets a capital after a full stop. Braces in a fact are only text."""
    pieces = _BLANK.split(text)
    for place in range(1, len(pieces), 2):
        fact = facts[pieces[place]]
        pieces[place] = capitalised(fact) if pieces[place - 1].endswith(_SENTENCE_ENDS) else fact
    return "".join(pieces)


def told(text: str, facts: Facts) -> str:
    """For text that begins a sentence."""
    return capitalised(filled(text, facts))
