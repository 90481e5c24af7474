"""`serve --reload`: starts the server again whenever a game's files change and are sound."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import watchfiles

from backroom.core.errors import SetupError
from backroom.core.game_folders import RULES_FILE, VARIABLE, is_game_folder
from backroom.runtime.signals import StopRequest
from backroom.sheets.pictures import PICTURE_SUFFIXES
from backroom.sheets.reading import SUFFIXES
from backroom.table.http.site import Site

_WATCHED = (".py", ".md", ".js", ".css", ".typ", ".svg", *SUFFIXES, *PICTURE_SUFFIXES)
_SECONDS_TO_LOAD = 60


class _GameFiles(watchfiles.DefaultFilter):
    """Not a report, a kit or a database that is written beside them, nor an editor's lock file."""

    def __call__(self, change: watchfiles.Change, path: str) -> bool:
        name = Path(path).name.lower()
        is_ours = name.endswith(_WATCHED) and not name.startswith((".", "~"))
        return is_ours and super().__call__(change, path)


@contextmanager
def watching(given: Sequence[Path], stop: StopRequest) -> Iterator[None]:
    """It asks the server to stop."""
    folders = list(dict.fromkeys(folder.resolve() for folder in given))
    if not folders or not all(map(is_game_folder, folders)):
        raise SetupError(
            f"--reload needs a folder with a {RULES_FILE}, as in: serve cloakroom --reload"
        )
    is_over = threading.Event()

    def watch() -> None:
        for _ in watchfiles.watch(*folders, watch_filter=_GameFiles(), stop_event=is_over):
            if faults := "".join(map(_faults_in, folders)):
                _say(f"{faults}The server goes on with the game as it was.")
                continue
            _say("Reloading. Open tables keep their cards, and go on unless the pieces changed.")
            stop.ask()
            return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()


def start_again(site: Site) -> NoReturn:
    """In this same process, with the same port and key, so that open pages go on."""
    if site.workshop_key is not None:
        os.environ["BACKROOM_WORKSHOP_KEY"] = site.workshop_key
    port = urlsplit(site.own_address).port
    flags = [f"--port={port}", "--no-browser"]
    given = [each for each in sys.orig_argv[1:] if each not in flags]
    os.execv(sys.executable, [sys.executable, *given, *flags])


def _faults_in(folder: Path) -> str:
    """In a new process, since this one has the old code."""
    command = [sys.executable, "-P", "-m", "backroom", "rules", str(folder)]
    try:
        done = subprocess.run(
            command,
            env=os.environ | {VARIABLE: ""},
            capture_output=True,
            text=True,
            timeout=_SECONDS_TO_LOAD,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"Error: The game in {folder} did not load in {_SECONDS_TO_LOAD} seconds.\n"
    return done.stderr if done.returncode else ""


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
