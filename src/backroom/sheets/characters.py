"""Characters that have no place on a card.

They are looked for where cards come in. Stored tables, records and versions may already hold them.
"""

import re

from backroom.core.errors import quote

_CONTROL = re.compile(r"(?!\s)[\x00-\x1f\x7f-\x9f]")  # a tab or a line break is read as a space
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def control_character_in(text: str) -> str | None:
    """The problem in words, if there is one."""
    return _problem(_CONTROL, "an invisible control character", text)


def broken_character_in(text: str) -> str | None:
    """Half of a UTF-16 pair, which JSON can hold and UTF-8 cannot."""
    return _problem(_SURROGATE, "half of a character", text)


def _problem(pattern: re.Pattern[str], what: str, text: str) -> str | None:
    found = pattern.search(text)
    if found is None:
        return None
    return f"{quote(text)} has {what}, U+{ord(found[0]):04X}. Type the cell again."
