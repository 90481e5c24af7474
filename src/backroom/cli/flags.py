"""The flags that several commands share, and the game that they describe."""

from pathlib import Path
from typing import Annotated

import typer

from backroom._library import prepare
from backroom.core.errors import SetupError, quote
from backroom.core.game import Game
from backroom.core.registry import find_game, game_names
from backroom.sheets.folder import read_folder

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(game_names())}.")
]
Players = Annotated[int | None, typer.Option(metavar="N", help="How many play. Two by default.")]
PresetName = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help="A named set of options and cards.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change an option; may be repeated. `backroom rules GAME` lists them.",
    ),
]
Cards = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="CSV files to use in place of the game's own cards."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]


def game_from_flags(
    name: str, players: int, preset: str | None, settings: list[str] | None, cards: Path | None
) -> Game:
    definition = find_game(name)
    options: dict[str, object] = {}
    for setting in settings or []:
        option, equals, value = setting.partition("=")
        if not equals:
            raise SetupError(f"--set takes NAME=VALUE, not {quote(setting)}.")
        options[option.strip()] = value
    own_cards = {} if cards is None else read_folder(cards, definition.sheets)
    return prepare(definition, players, preset, own_cards, options)
