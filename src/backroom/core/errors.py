"""Faults in what a person asked for. Each message is fit to show them as it stands."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Final

from mypy_extensions import mypyc_attr

_LONGEST_QUOTE: Final = 60
_LONGEST_FAULT: Final = 300
_NOT_THEIRS: Final = ("backroom", "importlib")


@mypyc_attr(native_class=False)
class BackroomError(Exception):
    """Base of every error that Backroom raises on purpose."""


@mypyc_attr(native_class=False)
class IllegalAction(BackroomError):
    """The rules refuse an action. The game is as it was.

    If the fault is in one part of a free input's value, `field` has the keys and indexes that
    lead to it, such as `["characters", 1, "name"]`. Otherwise it is empty.
    """

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        self.field: list[str | int] = []


@mypyc_attr(native_class=False)
class SetupError(BackroomError):
    """An unknown game, preset, bot or option, or a value out of range."""


@mypyc_attr(native_class=False)
class ContentError(BackroomError):
    """Cards that cannot be read or played. The message has a line for each fault."""


@mypyc_attr(native_class=False)
class RecordError(BackroomError):
    """A record or saved state that is damaged, or that the rules do not reproduce."""


@mypyc_attr(native_class=False)
class RulesFault(BackroomError):
    """A mistake in the code of somebody's own game. Its words may hold the game's secrets."""


def quote(value: object) -> str:
    """A user's value for a message: on one line, and short."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """A sentence that refuses a name and points to the nearest one, or to all of them."""
    names = list(known)
    close = get_close_matches(str(name).lower(), names, n=1)
    if close:
        return f"Unknown {what} {quote(name)}. Did you mean {close[0]!r}?"
    if not names:
        return f"Unknown {what} {quote(name)}. There are none to choose from."
    return f"Unknown {what} {quote(name)}. Choose from: {', '.join(names)}."


def _place_in_their_code(fault: BaseException) -> str:
    if isinstance(fault, SyntaxError) and fault.filename:
        return ""  # its own words have it
    place = ""
    for frame, line in traceback.walk_tb(fault.__traceback__):
        file, package = frame.f_code.co_filename, frame.f_globals.get("__name__", "").split(".")[0]
        if not file.startswith("<") and package not in _NOT_THEIRS:
            place = f" ({Path(file).name}, line {line})"
    return place


def fault_in_words(fault: BaseException) -> str:
    """An error in somebody's own bot or game: on one line, with the last place in their code."""
    place = _place_in_their_code(fault)
    text = "".join([each if each.isprintable() else " " for each in str(fault)[:_LONGEST_FAULT]])
    return " ".join(f"{type(fault).__name__}: {text}".split()).rstrip(":.") + f"{place}."
