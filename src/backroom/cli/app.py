"""The commands, gathered. Only one that is asked for is imported, to keep `--help` quick."""

from collections.abc import Collection
from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from backroom import __version__

COMMANDS = {
    "serve": ("serve", "Serve the table, where people play in a browser."),
    "new": ("new", "Begin a card game of your own."),
    "test": ("conformance", "Look for leaked secrets and dead ends in a game."),
    "sim": ("sim", "Play many games among bots, and sum them up."),
    "report": ("report", "Write a page on what is wrong with a game's rules."),
    "compare": ("compare", "Say what a change of rules or cards would do."),
    "tune": ("tune", "Search for the options that meet your targets."),
    "cards": ("cards", "Export a game's cards to a spreadsheet, and check them."),
    "print": ("print_kit", "Make a kit to cut out and play."),
    "rules": ("rules", "Print a game's rules and options."),
    "odds": ("odds", "Work out the exact odds of a roll."),
    "replay": ("replay", "Print a recorded game, and check it."),
    "tables": ("tables", "List, delete and expire a server's tables."),
    "backup": ("backup", "Copy a server's games to a file."),
    "restore": ("backup", "Bring a backup's games back."),
    "check": ("backup", "Look for damage in a server's database."),
}
"""Each has the module that holds it, and its line in the list."""
HELP = ["--help", "-h"]
plain_app = partial(
    typer.Typer, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def build_app(wanted: Collection[str]) -> typer.Typer:
    """The commands that are not `wanted` are only listed."""
    app = plain_app(context_settings={"help_option_names": HELP, "max_content_width": 100})
    app.callback(invoke_without_command=True)(backroom)
    for name, (module_name, summary) in COMMANDS.items():
        if name not in wanted:
            app.command(name, short_help=summary)(lambda: None)
            continue
        module = import_module(f"backroom.cli.{module_name}")
        command = getattr(module, name, None) or getattr(module, module_name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, callback=_help_if_alone, invoke_without_command=True)
        else:
            app.command(name, **getattr(module, "COMMAND_SETTINGS", {}))(command)
    return app


def _help_if_alone(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def backroom(
    version: Annotated[bool, typer.Option("--version", help="Show the version and stop.")] = False,
) -> None:
    """A table and a playtest lab for games of secrets.

    With no command, it serves the table and opens it in your browser.
    """
    if version:
        from backroom.lab.simulation import is_compiled

        print(f"backroom {__version__} ({'compiled' if is_compiled() else 'pure Python'})")
        raise typer.Exit
