"""Reads the values that players send. `what` names the value in a refusal: "A Status"."""

import unicodedata
from typing import Any

from backroom.core.errors import IllegalAction, quote, unknown


class InField:
    """Around the reading of one part of a value: a refusal gets that part's keys and indexes.

    These nest, and the outer one's come first.
    """

    def __init__(self, *path: str | int) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, fault: object, _traceback: object) -> None:
        if isinstance(fault, IllegalAction):
            fault.field = [*self._path, *fault.field]


def read_text(value: Any, what: str, longest: int, *, may_be_blank: bool = False) -> str:
    """The text is kept exactly, but for outer spaces and Windows line endings."""
    if not isinstance(value, str):
        raise IllegalAction(f"{what} must be text, not {quote(value)}.")
    text = value.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise IllegalAction(
            f"{what} may have at most {longest} characters, and this has {len(text)}."
        )
    if not text and not may_be_blank:
        raise IllegalAction(f"{what} cannot be blank.")
    if any(unicodedata.category(letter) == "Cc" and letter not in "\n\t" for letter in text):
        raise IllegalAction(f"{what} cannot hold control characters.")
    return text


def read_whole_number(value: Any, what: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise IllegalAction(
            f"{what} must be a whole number from {low} to {high}, not {quote(value)}."
        )
    return value


def read_seat(value: Any, what: str, seats: list[int]) -> int:
    if type(value) is not int or value not in seats:
        raise IllegalAction(f"{what} must be one of {seats}, not {quote(value)}.")
    return value


def read_choice(value: Any, what: str, choices: list[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise IllegalAction(unknown(what, value, choices))
    return value


def read_confirmation(value: Any, what: str) -> None:
    if value is not True:
        raise IllegalAction(f"For {what}, give the value true.")


def read_list(value: Any, what: str, fewest: int, most: int) -> list[Any]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        count = str(most) if fewest == most else f"{fewest} to {most}"
        raise IllegalAction(f"Give a list of {count} {what}.")
    return value


def read_fields(value: Any, what: str, names: list[str]) -> dict[str, Any]:
    """An object with none but these fields. Any of them may be missing."""
    if not isinstance(value, dict):
        raise IllegalAction(
            f"{what} must be an object with {', '.join(names)}, not {quote(value)}."
        )
    for name in value:
        read_choice(name, "field", names)
    return value
