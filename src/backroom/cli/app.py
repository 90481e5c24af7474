"""The commands, gathered. Each imports what it needs only when it runs, to keep `--help` quick."""

from typing import Annotated

import typer

from backroom import __version__
from backroom.cli.odds import PASS_EVERYTHING_ON, odds
from backroom.cli.replay import replay
from backroom.cli.rules import rules
from backroom.cli.serve import serve
from backroom.cli.sim import sim

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(serve)
app.command()(sim)
app.command()(replay)
app.command(context_settings=PASS_EVERYTHING_ON, add_help_option=False)(odds)
app.command()(rules)


@app.callback(invoke_without_command=True)
def backroom(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and stop.")] = False,
) -> None:
    """A table and a playtest lab for games of secrets.

    With no command, it serves the table and opens it in your browser.
    """
    if version:
        from backroom.lab.simulation import is_compiled

        print(f"backroom {__version__} ({'compiled' if is_compiled() else 'pure Python'})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()
