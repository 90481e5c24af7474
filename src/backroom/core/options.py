"""Options: every ruling's switch and every number in a rulebook, declared once."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Final, SupportsIndex

from backroom.core.data import JsonObject
from backroom.core.errors import SetupError, quote, unknown

OptionValue = int | str
Options = dict[str, OptionValue]

ON_OFF: Final = ("on", "off")
_OTHER_SPELLINGS: Final = {"true": "on", "yes": "on", "false": "off", "no": "off"}
_WHOLE_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,18}")


def whole_number(value: object) -> int | None:
    """The value as an integer if it is one, or the digits of one. True and False are not."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):  # much quicker to tell than the protocol below
        return int(value)
    if isinstance(value, str):
        return int(value) if _WHOLE_NUMBER.fullmatch(value.strip()) else None
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    return None


class Option:
    """What a designer may change: a word from `choices`, a number in a range, or either.

    `since` is the first version of the game's rules that heeds it.
    """

    def __init__(
        self,
        name: str,
        default: OptionValue,
        help: str,
        *,
        choices: tuple[str, ...] = (),
        low: int = 0,
        high: int = 0,
        table_default: OptionValue | None = None,
        since: int = 1,
    ) -> None:
        self.name = name
        self.default = default
        self.help = help
        self.choices = choices
        self.low = low
        self.high = high
        self.table_default = default if table_default is None else table_default
        self.since = since

    def allowed(self) -> str:
        """The values that it takes, in words."""
        numbers = [f"a whole number from {self.low} to {self.high}"] if self.high else []
        return " or ".join([*self.choices, *numbers])

    def check(self, value: object) -> OptionValue:
        """The value in its stored form. A number may come as text, from a command line."""
        word = "".join(str(value).lower().split()).strip("()[]")
        if word not in self.choices:
            word = _OTHER_SPELLINGS.get(word, word)
        if word in self.choices:
            return word
        number = whole_number(value)
        if number is None or not self.high or not self.low <= number <= self.high:
            raise SetupError(f"Option {self.name} must be {self.allowed()}, not {quote(value)}.")
        return number

    def to_json(self) -> JsonObject:
        """The declaration as a set-up form needs it."""
        described: JsonObject = {
            "name": self.name,
            "default": self.table_default,
            "help": self.help,
        }
        if self.choices:
            numbers = range(self.low, self.high + 1) if self.high else range(0)
            described["choices"] = [*self.choices, *[str(number) for number in numbers]]
        else:
            described["low"] = self.low
            described["high"] = self.high
        return described


def resolve_options(declared: Sequence[Option], given: Mapping[str, object]) -> Options:
    """A checked value for every declared option."""
    names = [option.name for option in declared]
    for name in given:
        if name not in names:
            raise SetupError(unknown("option", name, names))
    return {
        option.name: option.check(given.get(option.name, option.default)) for option in declared
    }
