"""Which words of a game's moves were written by its players, so that they can be struck."""

from typing import Any

from backroom.core.history import Entry


class Written:
    """One piece of text in a move's value. Anyone at the table may read it.

    `field` leads to it through keys and places in lists, as in "characters.0.name"; it is '' if
    the value is the text. `what` names it for a player. Pieces with the same `slot` and the same
    text are one piece that was sent again, such as a name on a sheet that has been reworded.
    """

    def __init__(self, entry: Entry, field: str, what: str, slot: str) -> None:
        self.move = entry.number
        self.seat = entry.seat
        self.field = field
        self.what = what
        self.slot = slot
        self.text = _text_at(entry.value, field)


def _text_at(value: Any, field: str) -> str:
    """A field that was left out is blank."""
    for key in field.split(".") if field else []:
        value = value[int(key)] if isinstance(value, list) else value.get(key, "")
    return str(value).strip()


def with_text_at(value: Any, field: str, text: str) -> Any:
    """A copy of a move's value, with other text in one field."""
    if not field:
        return text
    key, _, rest = field.partition(".")
    if isinstance(value, list):
        place = int(key)
        return [*value[:place], with_text_at(value[place], rest, text), *value[place + 1 :]]
    return {**value, key: with_text_at(value[key], rest, text)}
