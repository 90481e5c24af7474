"""Reading stored JSON that may be damaged."""

from typing import Any, Final

from backroom.core.errors import RecordError

_KIND_NAMES: Final[dict[type, str]] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def is_kind(value: object, kind: type) -> bool:
    """Unlike `isinstance`, this does not take True for a number."""
    return type(value) is kind


def read_field(stored: object, name: str, kind: type) -> Any:
    """One field of a JSON object, which must be there and of that kind."""
    if not isinstance(stored, dict) or name not in stored:
        raise RecordError(f"{name!r} is missing")
    value = stored[name]
    if not is_kind(value, kind):
        raise RecordError(f"{name!r} is not {_KIND_NAMES[kind]}")
    return value
