"""Faults in what a person asked for. Each message is fit to show them as it stands."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

from mypy_extensions import mypyc_attr

_LONGEST_QUOTE: Final = 60


@mypyc_attr(native_class=False)
class BackroomError(Exception):
    """Base of every error that Backroom raises on purpose."""


@mypyc_attr(native_class=False)
class IllegalAction(BackroomError):
    """The rules refuse an action. The game is as it was."""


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
