"""A game's options as OpenSpiel parameters, each of which has one type and may hold no comma."""

import json

from backroom.adapters._episode import DEFAULT_MAX_MOVES
from backroom.core.data import JsonObject
from backroom.core.definition import GameDefinition, usual_players
from backroom.core.errors import SetupError
from backroom.core.options import Option

_NO_NUMBER = -1
_NO_WORD = ""
"""OpenSpiel fills in what is not given, and that must not overrule a preset."""


def _number_name(option: Option) -> str:
    return f"{option.name}_number" if option.choices else option.name


def usual_parameters(definition: GameDefinition) -> JsonObject:
    return {
        "players": usual_players(definition),
        "preset": _NO_WORD,
        "cards": _NO_WORD,
        "max_moves": DEFAULT_MAX_MOVES,
        **{option.name: _NO_WORD for option in definition.options if option.choices},
        **{_number_name(option): _NO_NUMBER for option in definition.options if option.high},
    }


def arguments_for(definition: GameDefinition, parameters: JsonObject) -> str:
    """What `numbered_game` takes."""
    arguments: JsonObject = {"name": definition.name}
    for name, value in (usual_parameters(definition) | parameters).items():
        if any(mark in str(value) for mark in ",=()"):
            raise SetupError(
                f"OpenSpiel cannot store {name}={value!r}. In an option, write a comma as _."
            )
        if value not in (_NO_NUMBER, _NO_WORD):
            arguments[name] = value
    for option in definition.options:
        words = {choice.replace(",", "_"): choice for choice in option.choices}
        if arguments.get(option.name) in words:
            arguments[option.name] = words[arguments[option.name]]
        if _number_name(option) in arguments:
            arguments[option.name] = arguments.pop(_number_name(option))
    return json.dumps(arguments)
