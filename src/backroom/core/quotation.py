"""Finds where some words are quoted in other text."""

import re
import unicodedata
from typing import Final

from backroom.core.everyday_words import LITTLE_WORDS
from backroom.core.history import STRUCK_MARK

_ARTICLE: Final = r"(?:an?|the)\s+"
_CLOSING_PUNCTUATION: Final = ".,;:!?… "
_FEWEST_WORDS_BEYOND_CHANCE: Final = 4
_SHORTEST_EXCERPT: Final = 40
"""A quotation that has been cut short is known by so many of its first characters."""


class Quotation:
    """Only whole words count. Their case, articles and closing punctuation may differ.

    Words such as "captive" are not `is_distinctive`, since anyone may use them without quoting.
    Words such as "a" are also `is_trivial`: they are in most sentences.
    """

    def __init__(self, text: str, everyday: set[str]) -> None:
        trimmed = text.rstrip(_CLOSING_PUNCTUATION) or text
        self._core = re.sub(f"^{_ARTICLE}", "", trimmed, flags=re.IGNORECASE)
        words = [word.lower() for word in re.findall(r"\w+", self._core)]
        telling = [word for word in words if len(word) > 1 and word not in LITTLE_WORDS]
        is_long = len(words) >= _FEWEST_WORDS_BEYOND_CHANCE
        has_inner_capital = any(letter.isupper() for letter in self._core[1:])
        self.is_trivial = self._core.isascii() and not telling and not is_long
        self.is_distinctive = not self.is_trivial and (
            is_long or has_inner_capital or not telling or not everyday.issuperset(telling)
        )
        last = self._core[-1]
        self._trace = last.upper() if last.islower() and len(self._core) > 1 else ""
        article = "" if self._core == trimmed else f"(?:{_ARTICLE})?"
        start = (r"(?<!\w)" if _joins_its_neighbours(self._core[0]) else "") + article
        end = r"(?!\w|['\u2019]t\b)" if _joins_its_neighbours(last) else ""
        ways = [f"(?P<mark>{STRUCK_MARK})", f"{start}{_as_pattern(self._core)}{end}"]
        opening = self._core[:_SHORTEST_EXCERPT].rstrip()
        self._rest = self._core[len(opening) :]
        if self._rest:
            ways.append(f"{start}(?P<excerpt>{_as_pattern(opening)})")
        self._pattern = re.compile("|".join(ways), re.IGNORECASE)

    def is_in(self, text: str) -> bool:
        return any(found.lastgroup != "mark" for found in self._pattern.finditer(text))

    def traced(self, text: str, mark: str) -> str:
        """The text with each quotation made recognisable: as "captivE", or else as `mark`."""
        if not self._trace:
            return self.replaced(text, mark)
        return self._pattern.sub(self._with_trace, text)

    def _with_trace(self, found: re.Match[str]) -> str:
        return found[0] if found.lastgroup else found[0][:-1] + self._trace

    def without_traced(self, text: str, mark: str) -> str:
        """The text with `mark` for each quotation that is recognisable."""
        return self._replaced(text, mark, self._trace) if self._trace else text

    def replaced(self, text: str, mark: str) -> str:
        """The text with `mark` for each quotation."""
        return self._replaced(text, mark, "")

    def _replaced(self, text: str, mark: str, ending: str) -> str:
        pieces: list[str] = []
        done = 0
        for found in self._pattern.finditer(text):
            if found.lastgroup != "mark" and found.start() >= done and found[0].endswith(ending):
                pieces += [text[done : found.start()], mark]
                done = found.end()
                if found.lastgroup == "excerpt":
                    done += _length_in_common(text[done:], self._rest)
        return "".join(pieces) + text[done:]

    def fills(self, gapped: str, mark: str, text: str) -> bool:
        """Whether `text` is `gapped` with a quotation in place of each `mark`."""
        closing = f"[{re.escape(_CLOSING_PUNCTUATION)}]*"
        quoted = f"(?:{_ARTICLE})?{_as_pattern(self._core)}{closing}"
        pattern = quoted.join([re.escape(part) for part in gapped.split(mark)])
        return re.fullmatch(pattern, text, re.IGNORECASE) is not None


def _as_pattern(words: str) -> str:
    *first, last = words.split()
    parts = [
        _ARTICLE if re.fullmatch(_ARTICLE, f"{word.lower()} ") else rf"{re.escape(word)}\s+"
        for word in first
    ]
    return "".join(parts) + re.escape(last)


def _joins_its_neighbours(letter: str) -> bool:
    """Punctuation does not, nor does a script that puts no spaces between its words."""
    return letter.isalnum() and unicodedata.east_asian_width(letter) != "W"


def _length_in_common(first: str, second: str) -> int:
    length = 0
    while length < min(len(first), len(second)) and first[length] == second[length]:
        length += 1
    return length
