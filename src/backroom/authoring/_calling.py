"""Calls an author's code, and turns any error in it into one line that names their own."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from backroom.core.errors import BackroomError, RulesFault, fault_in_words, quote

_Result = TypeVar("_Result")


def call(method: Callable[..., _Result], *arguments: object) -> _Result:
    """A generator is run here too, and comes back as a list."""
    try:
        result: Any = method(*arguments)
        return cast(_Result, list(result) if hasattr(result, "__next__") else result)
    except BackroomError:
        raise
    except Exception as fault:
        raise RulesFault(f"{written(method, *arguments)} raised {fault_in_words(fault)}") from fault


def written(method: Callable[..., object], *arguments: object) -> str:
    name = getattr(method, "__qualname__", "a function")
    return f"{name}({', '.join(map(quote, arguments))})"
