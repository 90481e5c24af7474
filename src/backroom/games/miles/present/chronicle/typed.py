"""The words that a player typed into a move."""

from typing import Any

from backroom.core.history import is_struck

from ...state.phrases import as_sentence, as_state

STRUCK_STATUS = "in trouble"


def standing(words: Any) -> str:
    """'' for words that were left blank, or that have been struck."""
    text = words.strip() if isinstance(words, str) else ""
    return "" if is_struck(text) else text


def status_in_words(status: str) -> str:
    """To follow "is"."""
    return as_state(status) if standing(status) else STRUCK_STATUS


def closed(words: str) -> str:
    """With a full stop, and in the case in which they were typed."""
    return as_sentence(f" {words}").lstrip() if words else ""
