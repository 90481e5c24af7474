"""Reads --vary and --target."""

import math
import re
from typing import TYPE_CHECKING

from backroom.core.definition import GameDefinition
from backroom.core.errors import SetupError, quote, unknown
from backroom.core.options import Option, OptionValue, whole_number

if TYPE_CHECKING:
    from backroom.lab.tuning import Target

_RANGE = ".."
_MOST_VALUES = 1000


def split_values(text: str) -> list[str]:
    """At commas, but not those in brackets: (2,1),(1,2). A range such as 1..4 gives each number."""
    values = []
    for part in re.split(r",(?![^(]*\))", text):
        low, is_range, high = part.partition(_RANGE)
        first, last = whole_number(low), whole_number(high)
        if not is_range or first is None or last is None:
            values.append(part.strip())
        elif 0 <= last - first < _MOST_VALUES:
            values += map(str, range(first, last + 1))
        else:
            raise SetupError(f"The range {quote(part)} must hold 1 to {_MOST_VALUES} numbers.")
    return values


def read_variations(given: list[str]) -> dict[str, list[str]]:
    """A name with no values gets an empty list."""
    variations: dict[str, list[str]] = {}
    for each in given:
        name, equals, values = each.partition("=")
        if name.strip() in variations:
            raise SetupError(f"--vary names {quote(name)} twice.")
        variations[name.strip()] = split_values(values) if equals else []
    return variations


def knob(definition: GameDefinition, name: str, values: list[str]) -> list[OptionValue]:
    """With no values, all that the option allows."""
    options = {option.name: option for option in definition.options}
    if name not in options:
        raise SetupError(unknown("option", name, options))
    return [options[name].check(value) for value in values] or _all_values(options[name])


def _all_values(option: Option) -> list[OptionValue]:
    numbers = range(option.low, option.high + 1) if option.high else range(0)
    if len(numbers) > _MOST_VALUES:
        raise SetupError(
            f"Say which values of {option.name} to try: --vary {option.name}=LOW..HIGH"
        )
    return [*option.choices, *numbers]


def read_target(text: str) -> "Target":
    from backroom.lab.figures import is_share
    from backroom.lab.tuning import Target

    name, _, bounds = text.partition("=")
    low, is_range, high = bounds.partition(_RANGE)
    try:
        target = Target(name.strip(), _number(low), _number(high if is_range else low))
    except ValueError:
        raise SetupError(
            f"--target takes FIGURE=LOW..HIGH or FIGURE=VALUE, not {quote(text)}."
        ) from None
    if target.low > target.high:
        raise SetupError(f"In --target {quote(text)}, the lower end must come first.")
    if is_share(target.figure) and not 0 <= target.low <= target.high <= 1:
        raise SetupError(f"{target.figure} is a share: give it as in 0.5..0.6 or 50%..60%.")
    return target


def _number(text: str) -> float:
    text = text.strip()
    number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not math.isfinite(number):
        raise ValueError(text)
    return number
