"""`backroom serve`."""

from pathlib import Path
from typing import Annotated

import typer

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8206


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other devices in.")
    ] = LOOPBACK,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")
    ] = DEFAULT_PORT,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Where games are kept: sqlite:///FILE or postgresql://… "
            "By default, a file in your data folder.",
        ),
    ] = None,
    cards: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="CSV files that new tables use in place of the usual."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Serve the table, where people play in a browser."""
    from backroom.table.server import run_server

    run_server(host, port, db, cards, open_browser=not no_browser)
