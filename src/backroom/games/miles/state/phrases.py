"""Fits a person's words into a sentence, whatever capitals and full stops they were typed with."""

from typing import Final

_CLOSERS: Final = "\"')]»”\N{RIGHT SINGLE QUOTATION MARK}"
_ENDINGS: Final = ".!?…。\N{FULLWIDTH EXCLAMATION MARK}\N{FULLWIDTH QUESTION MARK}"
_ARTICLES: Final = ("a", "an", "the")
_PREPOSITIONS: Final = frozenset(
    [
        "aboard",
        "above",
        "across",
        "along",
        "among",
        "around",
        "at",
        "behind",
        "below",
        "beneath",
        "beside",
        "between",
        "beyond",
        "by",
        "down",
        "halfway",
        "in",
        "inside",
        "near",
        "off",
        "on",
        "outside",
        "over",
        "somewhere",
        "under",
        "up",
        "upon",
        "within",
    ]
)
_SMALL_WORDS: Final = _PREPOSITIONS | frozenset(
    [*_ARTICLES, "to", "whether", "who", "whose", "which", "what", "if", "during", "after"]
)


def _first_word(text: str) -> str:
    return text.partition(" ")[0].lower()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    """With a capital and a full stop. '' stays ''."""
    is_closed = not text or text.rstrip(_CLOSERS)[-1:] in _ENDINGS
    return capitalised(text if is_closed else f"{text.rstrip(',;: ')}.")


def as_phrase(text: str) -> str:
    """For the middle of a sentence: 'The Ship Inn.' is 'the Ship Inn'. 'Dover' stays."""
    text = text.rstrip(".,;: ")
    is_small = " " in text and _first_word(text) in _SMALL_WORDS
    return text[0].lower() + text[1:] if is_small else text


def located(where: str) -> str:
    """A place that is known already: 'A crypt' is 'at the crypt', 'in a crypt' 'in the crypt'."""
    place = as_phrase(where)
    preposition = "at"
    if _first_word(place) in _PREPOSITIONS and " " in place:
        preposition, _, place = place.partition(" ")
    if place.startswith(("a ", "an ")):
        place = f"the {place.partition(' ')[2]}"
    return f"{preposition} {place}" if place else ""
