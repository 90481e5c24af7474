"""`backroom odds GAME QUESTION`. Its subcommands are built from the games' own declarations."""

import inspect
import json
from collections.abc import Callable
from typing import Annotated, Any

import typer

from backroom.cli.flags import AsJson
from backroom.core.definition import OddsQuestion
from backroom.core.errors import SetupError, unknown
from backroom.core.registry import game_names, working_games

COMMAND_SETTINGS = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "add_help_option": False,
}
"""Everything after `odds` is passed on."""


def odds(context: typer.Context) -> None:
    """Work out exact odds for a moment in a game."""
    games = typer.Typer(
        add_completion=False,
        help=odds.__doc__,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    questions_by_game = {}
    for name, definition in working_games().items():
        questions = typer.Typer(help=f"Odds in {definition.title}.")
        for question in definition.odds:
            questions.command(question.name, help=question.help)(_command_for(question))
        if definition.odds:
            games.add_typer(questions, name=name)
            questions_by_game[name] = [question.name for question in definition.odds]
    _check_names(context.args, questions_by_game)
    games(
        context.args,
        prog_name="backroom odds",
        standalone_mode=False,
        help_option_names=["--help", "-h"],
    )


def _check_names(arguments: list[str], questions_by_game: dict[str, list[str]]) -> None:
    if "--help" in arguments or "-h" in arguments:
        return
    if not arguments:
        raise SetupError(f"Name a game. Choose from: {', '.join(questions_by_game)}.")
    if arguments[0] not in questions_by_game:
        if arguments[0] in game_names():
            raise SetupError(f"The game {arguments[0]} has no questions of odds.")
        raise SetupError(unknown("game", arguments[0], questions_by_game))
    questions = questions_by_game[arguments[0]]
    if len(arguments) == 1:
        raise SetupError(f"Name a question. Choose from: {', '.join(questions)}.")
    if arguments[1] not in questions:
        raise SetupError(unknown("question", arguments[1], questions))


def _command_for(question: OddsQuestion) -> Callable[..., None]:
    def command(as_json: bool, **values: Any) -> None:
        chances = question.answer(**values)
        if as_json:
            print(json.dumps(chances))
            return
        width = max(len(name) for name in chances)
        for name, chance in chances.items():
            print(f"{name.replace('_', ' '):<{width}}  {chance:8.3%}")

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter(
            flag.name,
            keyword,
            default=False if flag.kind is bool else inspect.Parameter.empty,
            annotation=Annotated[flag.kind, typer.Option(_dashed(flag.name), help=flag.help)],
        )
        for flag in question.flags
    ]
    parameters.append(inspect.Parameter("as_json", keyword, default=False, annotation=AsJson))
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _dashed(name: str) -> str:
    return "--" + name.replace("_", "-")
