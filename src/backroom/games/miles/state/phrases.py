"""Fits a person's words into a sentence, whatever capitals and full stops they were typed with."""

import re
from functools import lru_cache
from typing import Final

_CLOSERS: Final = "\"')]»”\N{RIGHT SINGLE QUOTATION MARK}"
_ENDINGS: Final = ".!?…。\N{FULLWIDTH EXCLAMATION MARK}\N{FULLWIDTH QUESTION MARK}"
_ARTICLES: Final = ("a", "an", "the", "my", "our", "his", "her", "their")
_PREPOSITION: Final = re.compile(
    "aboard|above|across|along|alongside|among|around|at|before|behind|below|beneath|beside|between"
    "|beyond|by|down|halfway|in|inside|near|off|on|outside|over|somewhere|under|up|upon|with|within"
)
_SMALL_WORD: Final = re.compile(
    f"{_PREPOSITION.pattern}|{'|'.join(_ARTICLES)}"
    "|to|whether|who|whom|whose|which|what|where|if|during|after"
)
_STATE: Final = re.compile(
    rf"\S+$|({_PREPOSITION.pattern}|an?) "
    rf"|\w+(ed|ing|less|ive)(,| ({_PREPOSITION.pattern}|to|into|of|for|from|and) )"
)
"""How a state begins: one word alone, "on the run", "a prisoner" or "wanted for murder"."""
TEXTS_CACHED: Final = 2048
"""More than the stock has, since a simulation meets the same texts in game after game."""


def _first_word(text: str) -> str:
    return text.partition(" ")[0].lower()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    """With a capital and a full stop. '' stays ''."""
    is_closed = not text or text.rstrip(_CLOSERS)[-1:] in _ENDINGS
    return capitalised(text if is_closed else f"{text.rstrip(',;: ')}.")


@lru_cache(maxsize=TEXTS_CACHED)
def as_phrase(text: str) -> str:
    """For the middle of a sentence: 'The Ship Inn.' is 'the Ship Inn'. 'Dover' stays."""
    text = text.rstrip(".,;: ")
    is_small = " " in text and _SMALL_WORD.fullmatch(_first_word(text))
    return text[0].lower() + text[1:] if is_small else text


def as_state(status: str) -> str:
    """To follow "is": Words that would not read so, such as 'broken arm', are quoted."""
    phrase = as_phrase(status)
    return phrase if _STATE.match(phrase.lower()) else f"“{phrase}”"


@lru_cache(maxsize=TEXTS_CACHED)
def as_known(thing: str) -> str:
    """For something that has been mentioned before: 'A crypt' is 'the crypt'."""
    phrase = as_phrase(thing)
    return f"the {phrase.partition(' ')[2]}" if phrase.startswith(("a ", "an ")) else phrase


@lru_cache(maxsize=TEXTS_CACHED)
def located(where: str) -> str:
    """A place that is known already: 'A crypt' is 'at the crypt', 'in a crypt' 'in the crypt'.

    One that is neither a name nor has an article, such as 'Back room', is quoted.
    """
    place = as_phrase(where)
    first, _, rest = place.partition(" ")
    if rest and _PREPOSITION.fullmatch(first):
        return f"{first} {as_known(rest)}"
    if not place:
        return ""
    is_a_name = all(word[:1].isupper() for word in place.split())
    return f"at {as_known(place)}" if is_a_name or first in _ARTICLES else f"at “{place}”"


def cut_to(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"
