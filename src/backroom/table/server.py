"""Starts the server, once its port, database and cards are known to be good."""

import errno
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn

from backroom._library import prepare
from backroom.core.content import Content, keyword
from backroom.core.errors import BackroomError
from backroom.core.registry import find_game, game_names
from backroom.sheets.folder import csv_files, read_folder
from backroom.table.app import create_app
from backroom.table.database import describe, open_database
from backroom.table.house import House
from backroom.table.store import Store

_ANY_ADDRESS = ("0.0.0.0", "::")
_SECONDS_TO_SHUT_DOWN = 3


def run_server(
    host: str, port: int, database: str | None, cards: Path | None, *, open_browser: bool
) -> None:
    own_cards = {} if cards is None else _read_own_cards(cards)
    with _listen(host, port) as listener:
        engine = open_database(database)
        address = _address(host, listener.getsockname()[1])
        print(f"Backroom is at {address}")
        print(f"Games are kept in {describe(engine.url)}. Press Ctrl-C to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            create_app(House(Store(engine), own_cards)),
            log_level="warning",
            timeout_graceful_shutdown=_SECONDS_TO_SHUT_DOWN,
        )
        try:
            uvicorn.Server(config).run(sockets=[listener])
        finally:
            engine.dispose()


def _read_own_cards(folder: Path) -> dict[str, Content]:
    """The folder is for the game whose sheets its files are named after."""
    stems = {keyword(file.stem) for file in csv_files(folder)}
    definition = max(
        map(find_game, game_names()),
        key=lambda game: len(stems & {sheet.name for sheet in game.sheets}),
    )
    content = read_folder(folder, definition.sheets)
    prepare(definition, definition.min_players, None, content, {})
    return {definition.name: content}


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as fault:
        if isinstance(fault, OSError) and fault.errno == errno.EADDRINUSE:
            raise BackroomError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        cause = str(getattr(fault, "strerror", fault)).partition(" (while")[0]
        raise BackroomError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # Connections inherit this. Without it each small reply waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    name = "localhost" if host in _ANY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/"
