"""`backroom serve`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from backroom.cli.flags import Database, flag, read_settings
from backroom.core.errors import BackroomError
from backroom.core.game_folders import game_folders
from backroom.runtime.signals import noting_stop_signals

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8206
DEFAULT_NOTICE_DELAY = 5.0
LONGEST_NOTICE_DELAY = 120


def serve(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FOLDER]...", help="Games of your own, to offer as well."),
    ] = None,
    reload: Annotated[
        bool, typer.Option("--reload", help="Start again whenever one of those games is edited.")
    ] = False,
    host: Annotated[
        str,
        typer.Option(help="The address to listen on. 0.0.0.0 lets other devices in; :: adds IPv6."),
    ] = LOOPBACK,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")
    ] = DEFAULT_PORT,
    db: Database = None,
    public_url: Annotated[
        str | None, flag("URL", "The address of a proxy or tunnel in front of this server.")
    ] = None,
    limit: Annotated[
        list[str] | None,
        flag("NAME=NUMBER", "Change a limit, such as tables_per_hour. Repeatable."),
    ] = None,
    cards: Annotated[
        Path | None, flag("PATH", "Your own cards, for new tables to use in place of the usual.")
    ] = None,
    preset: Annotated[
        list[Path] | None, flag("FILE", "A preset from `tune`, to offer at tables. Repeatable.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        flag(
            "A,B",
            "Your own bots, each as package.module:Class, to offer at tables.",
            "--bots",
            "--bot",
        ),
    ] = None,
    push_services: Annotated[
        list[str] | None,
        flag(
            "A,B",
            "The only hosts that turn notices may be sent to, or none. "
            "`default` stands for the browser makers' own.",
            "--push-services",
        ),
    ] = None,
    notice_delay: Annotated[
        float,
        typer.Option(
            min=0,
            max=LONGEST_NOTICE_DELAY,
            metavar="SECONDS",
            help="How long a turn goes unseen before a notice is sent.",
        ),
    ] = DEFAULT_NOTICE_DELAY,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Serve the table, where people play in a browser."""
    with noting_stop_signals() as stop, ExitStack() as watchers:  # before the slow imports
        from backroom.cli.reloading import start_again, watching
        from backroom.table.devices.notices import NoticeSettings
        from backroom.table.devices.push_services import read_push_services
        from backroom.table.http.limits import read_limits
        from backroom.table.http.server import run_server

        if reload:
            watchers.enter_context(watching([*(folders or []), *game_folders()], stop))
        for folder in folders or []:
            _add_game(folder, may_be_mended=reload)
        site = run_server(
            host,
            port,
            db,
            read_limits(read_settings(limit, "--limit")),
            stop,
            notices=NoticeSettings(read_push_services(_listed(push_services)), notice_delay),
            cards=cards,
            presets=preset or [],
            bots=_listed(bots),
            public_url=public_url,
            open_browser=not no_browser,
        )
    if site is not None and stop.is_asked and stop.signal is None:
        start_again(site)


def _add_game(folder: Path, *, may_be_mended: bool) -> None:
    from backroom.loading.library import load

    try:
        load(folder)
    except BackroomError as fault:
        if not may_be_mended:
            raise
        print(f"Error: {fault}\nThe server will reload when that is mended.", file=sys.stderr)


def _listed(flags: list[str] | None) -> list[str]:
    return [name.strip() for names in flags or [] for name in names.split(",")]
