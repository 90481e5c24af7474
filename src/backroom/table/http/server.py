"""Starts the server, once its port, database and cards are known to be good."""

import io
import json
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import segno
import uvicorn
from starlette.types import ASGIApp

from backroom import __version__
from backroom.core.content import Content
from backroom.core.data import JsonObject
from backroom.core.definition import Preset
from backroom.core.errors import BackroomError, ContentError
from backroom.core.registry import find_game, working_games
from backroom.loading.library import examine_for_any_number, prepare
from backroom.loading.own_pictures import own_pictures
from backroom.loading.presets import read_preset
from backroom.runtime.scratch import scratch_folder
from backroom.runtime.signals import StopRequest
from backroom.sheets.pictures import add_pictures
from backroom.sheets.reading import read_path
from backroom.table.devices.notices import NO_NOTICES, NoticeSettings
from backroom.table.http.app import create_app
from backroom.table.http.connections import http_protocol, socket_protocol
from backroom.table.http.limits import Limits
from backroom.table.http.listeners import listening
from backroom.table.http.site import Site, checked_public_url, site_for
from backroom.table.live.game_cache import GameCache
from backroom.table.live.rooms import Rooms
from backroom.table.live.uploads import uploaded_table
from backroom.table.logs import is_journal, keeping_a_log
from backroom.table.storage.database import describe, opened
from backroom.table.storage.pictures import keep_picture
from backroom.table.storage.store import Store
from backroom.table.workers.custom_bots import CustomBots

_SECONDS_TO_SHUT_DOWN = 3
_SECONDS_BETWEEN_PINGS = 45
"""nginx and others drop a socket that has been silent for a minute."""
_LONGEST_SOCKET_MESSAGE = 4096
_OPEN_FILES_WANTED = 10_240
_SECONDS_PER_THREAD_SWITCH = 0.0005

_log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """uvicorn would raise the signal again, and so end the process with the database open."""
        return nullcontext()


def run_server(
    host: str,
    port: int,
    database: str | None,
    limits: Limits,
    stop: StopRequest,
    *,
    notices: NoticeSettings = NO_NOTICES,
    cards: Path | None = None,
    presets: Sequence[Path] = (),
    bots: Sequence[str] = (),
    record: JsonObject | None = None,
    public_url: str | None = None,
    open_browser: bool = True,
) -> Site | None:
    """Gives where it was, once it has stopped; or None if it was stopped before it began."""
    own_cards, pictures = ({}, {}) if cards is None else _read_own_cards(cards)
    games = GameCache(own_cards, _read_own_presets(presets))
    custom_bots = CustomBots(bots)
    public_url = None if public_url is None else checked_public_url(public_url)
    if stop.signal is not None:
        return None
    with keeping_a_log():
        with (
            listening(host, port) as listeners,
            opened(database) as engine,
            scratch_folder() as scratch,
        ):
            bound_address, bound_port, *_ = listeners[0].getsockname()
            site = site_for(host, bound_address, bound_port, public_url)
            store = Store(engine)
            for picture_id, data in (_pictures_of_games() | pictures).items():
                keep_picture(store, picture_id, data)
            rooms = Rooms(store, games, custom_bots, limits.record_bytes)
            server = _server_for(create_app(rooms, site, limits, notices, scratch), limits)
            _prepare_for_many_sockets()
            _announce(site, store, record, open_browser=open_browser)
            with store.write_ahead_log.tending():
                _serve_until(stop, server, listeners)
        cause = "" if stop.signal is None else f" by {stop.signal.name}"
        _log.info("Stopped%s. The database is closed.", cause)
    return site


def _server_for(app: ASGIApp, limits: Limits) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http=http_protocol(limits),
        ws=socket_protocol(limits),
        log_config=None,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_SHUT_DOWN,
        ws_ping_interval=_SECONDS_BETWEEN_PINGS,
        ws_max_size=_LONGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # it would cost each socket more memory than its table
    )
    return _Server(config)


def _announce(site: Site, store: Store, record: JsonObject | None, *, open_browser: bool) -> None:
    page, database = site.own_address, describe(store.engine.url)
    _log.info("Backroom %s is serving %s from %s", __version__, page, database)
    if not is_journal(sys.stdout):
        print(greeting(site, database), flush=True)
    elif site.workshop_key is not None and not site.has_hosts_key:
        _log.info("The workshop is locked. To use it, set BACKROOM_WORKSHOP_KEY.")
    if record is not None:
        packed = uploaded_table(json.dumps(record).encode())
        store.create(packed)
        page = f"{page.rstrip('/')}/replays/{packed.table.id}"
        print(f"The replay is at {page}", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()


def _serve_until(stop: StopRequest, server: uvicorn.Server, listeners: list[socket.socket]) -> None:
    def ask_to_exit() -> None:
        server.should_exit = True

    stop.on_arrival = ask_to_exit
    if not stop.is_asked:
        server.run(sockets=listeners)


def greeting(site: Site, database: str) -> str:
    lines = [f"Backroom is at {site.own_address}"]
    if site.shared_addresses:
        lines.append(f"Other devices open {' or '.join(site.shared_addresses)}")
        code = io.StringIO()
        can_draw_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(site.shared_addresses[0]).terminal(code, compact=can_draw_blocks, border=2)
        lines.append(code.getvalue().rstrip("\n"))
    elif not site.is_loopback:
        lines.append("This computer is on no network yet, so other devices cannot reach it.")
    if site.has_hosts_key:
        lines.append("The workshop's key is the one in BACKROOM_WORKSHOP_KEY.")
    elif site.workshop_key is not None:
        lines.append(f"The workshop's key is {site.workshop_key}")
    return "\n".join([*lines, f"Games are kept in {database}. Press Ctrl-C to stop."])


def _prepare_for_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = (
            _OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES_WANTED)
        )
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    # A thread that writes a move waits this long for each of its turns while the loop is busy.
    sys.setswitchinterval(_SECONDS_PER_THREAD_SWITCH)


def _pictures_of_games() -> dict[str, bytes]:
    """A game whose sheets are faulty says so when a table is set up."""
    pictures: dict[str, bytes] = {}
    for definition in working_games().values():
        with suppress(ContentError):
            pictures |= own_pictures(definition).files
    return pictures


def _read_own_cards(path: Path) -> tuple[dict[str, Content], dict[str, bytes]]:
    """With their pictures. They are for the game that has the most of their sheets."""
    games = [game for game in working_games().values() if game.sheets]
    drafts = [(read_path(path, game.sheets), game) for game in games]
    draft, definition = max(
        drafts, key=lambda pair: len(pair[0].sheets) + sum(bool(it.sheet) for it in pair[0].faults)
    )
    add_pictures(draft, path)
    examined = examine_for_any_number(definition, None, draft, {})
    examined.sound_game()
    examined.warn()
    return {definition.name: examined.content}, draft.pictures


def _read_own_presets(files: Sequence[Path]) -> dict[str, list[Preset]]:
    presets: dict[str, list[Preset]] = {}
    for file in files:
        name, preset = read_preset(file)
        definition = find_game(name)
        prepare(definition, definition.min_players, preset, {}, {})
        if preset.name in [each.name for each in (*definition.presets, *presets.get(name, []))]:
            raise BackroomError(f"There is already a preset named {preset.name!r}. Rename {file}.")
        presets.setdefault(name, []).append(preset)
    return presets
